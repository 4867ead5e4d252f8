# The image that agents and verify commands run in. Armature builds it on first use.
ARG BASE_IMAGE=node:24-bookworm-slim
FROM ${BASE_IMAGE}

RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates git procps \
  && rm -rf /var/lib/apt/lists/*

# The adapter depends on this version's flags and events.
RUN npm install --global --allow-scripts=@anthropic-ai/claude-code @anthropic-ai/claude-code@2.1.358 \
  && npm cache clean --force \
  && claude --version

RUN useradd --uid 10001 --no-create-home --home-dir /home/agent --shell /bin/bash agent \
  && install --directory --owner agent --group agent /home/agent /workspace

COPY relay.mjs /opt/armature/relay.mjs

USER agent
WORKDIR /workspace
