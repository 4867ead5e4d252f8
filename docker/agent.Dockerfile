# The image that agents and verify commands run in. Armature builds it on first use.
ARG BASE_IMAGE=node:24-bookworm-slim
FROM ${BASE_IMAGE}

RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates git make procps python3-venv \
  && rm -rf /var/lib/apt/lists/*

# The adapters depend on these versions' flags and events.
COPY agents.json /opt/armature/agents.json
RUN agents=$(node -p "Object.entries(require('/opt/armature/agents.json')).map((pin) => pin.join('@')).join(' ')") \
  && npm install --global --allow-scripts=@anthropic-ai/claude-code $agents \
  && npm cache clean --force \
  && claude --version \
  && codex --version

RUN useradd --uid 10001 --no-create-home --home-dir /home/agent --shell /bin/bash agent \
  && install --directory --owner agent --group agent /home/agent /workspace \
  && ln -s /usr/local/bin /opt/armature/bin

COPY relay.mjs /opt/armature/relay.mjs

USER agent
WORKDIR /workspace
