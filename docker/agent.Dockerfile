# The image that agents and verify commands run in. Armature builds it on first use.
ARG BASE_IMAGE=node:24-bookworm-slim
FROM ${BASE_IMAGE}

RUN apt-get update \
  && apt-get install --yes --no-install-recommends \
    bzip2 ca-certificates curl g++ git jq make patch pkg-config procps python-is-python3 python3-venv unzip xz-utils zip \
  && rm -rf /var/lib/apt/lists/*

# The adapters depend on these versions' flags and events. Codex starts with Armature's Node, since a project's may be old.
COPY agents.json /opt/armature/agents.json
RUN agents=$(node -p "Object.entries(require('/opt/armature/agents.json')).map((pin) => pin.join('@')).join(' ')") \
  && npm install --global --allow-scripts=@anthropic-ai/claude-code $agents \
  && npm cache clean --force \
  && sed --in-place --follow-symlinks '1s|^#!/usr/bin/env node|#!/opt/armature/bin/node|' /usr/local/bin/codex \
  && ln -s /usr/local/bin /opt/armature/bin \
  && claude --version \
  && codex --version

RUN useradd --uid 10001 --no-create-home --home-dir /home/agent --shell /bin/bash agent \
  && install --directory --owner agent --group agent /home/agent /workspace /opt/armature/tools

COPY relay.mjs node-headers.sh /opt/armature/

# Setup is not root, so `npm install --global` has to go to the user's own directory.
ENV LANG=C.UTF-8 USER=agent NPM_CONFIG_PREFIX=/home/agent/.local
USER agent
RUN sh -e /opt/armature/node-headers.sh
WORKDIR /workspace
