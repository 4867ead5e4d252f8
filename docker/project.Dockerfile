# A project's own image, with Armature's relay and agents on top. It is built with no network.
ARG AGENT_IMAGE
ARG PROJECT_IMAGE
FROM ${AGENT_IMAGE} AS armature

FROM ${PROJECT_IMAGE}
USER root
COPY --from=armature /usr/local/bin /opt/armature/bin
COPY --from=armature /opt/armature/relay.mjs /opt/armature/
COPY adapt.sh /opt/armature/
RUN ["sh", "-e", "/opt/armature/adapt.sh"]
COPY --from=armature /usr/local/lib/node_modules /opt/armature/lib/node_modules

# Last, so that the project's own Node is the one that its commands get.
ENV PATH=${PATH}:/opt/armature/bin
ENV LANG=${LANG:-C.UTF-8}
HEALTHCHECK NONE
USER 10001:10001
WORKDIR /workspace
