# The service. Agents run in an image of their own, which a worker builds from docker/agent.Dockerfile.
ARG BASE_IMAGE=node:24-bookworm-slim

FROM ${BASE_IMAGE} AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY tsconfig.json ./
COPY scripts/build.js scripts/
COPY src src
# The service never uses the simulator, or the packages that only the simulator needs.
RUN npm run build \
  && rm -r dist/playground dist/cli/demo.* dist/cli/playground.* \
  && npm uninstall --omit=dev --ignore-scripts --no-audit --no-fund @octokit/graphql-schema js-redis-server log-update

FROM ${BASE_IMAGE}
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates git tini \
  && rm -rf /var/lib/apt/lists/* \
  && useradd --uid 10002 --create-home armature \
  && install --directory --mode 700 --owner armature --group armature /data

WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY package.json app.yml ./
COPY docker docker
RUN ln -s /app/dist/cli/main.js /usr/local/bin/armature

USER 10002
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 ARMATURE_DATA_DIR=/data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=10m \
  CMD ["node", "--eval", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["tini", "--", "armature"]
CMD ["serve"]
