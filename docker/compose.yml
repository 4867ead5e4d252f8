# Put the service's variables in docker/.env, then: docker compose --file docker/compose.yml up --build --detach
# docs/operations.md has the rest.
name: armature

x-armature: &armature
  build: ..
  env_file: .env
  networks: [default, store]
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    redis:
      condition: service_healthy

x-environment: &environment
  HOST: 0.0.0.0
  PORT: "3000"
  ARMATURE_DATA_DIR: /data
  REDIS_URL: redis://redis:6379

services:
  web:
    <<: *armature
    command: [serve, --role, web]
    environment: *environment
    # For a proxy or a tunnel on this host, which adds TLS.
    ports: ["127.0.0.1:3000:3000"]

  worker:
    <<: *armature
    command: [serve, --role, worker]
    environment:
      <<: *environment
      ARMATURE_DRAIN_SECONDS: "600"
    stop_grace_period: 11m
    # Only workers reach the engine. Each gets a /data of its own, for mirrors and its copy of the spend counts.
    volumes: ["/var/run/docker.sock:/var/run/docker.sock"]
    group_add: ["${DOCKER_GID:?Add DOCKER_GID to docker/.env. It is the group id of /var/run/docker.sock}"]
    deploy:
      replicas: ${WORKERS:-2}

  redis:
    image: valkey/valkey:9
    command: [valkey-server, --appendonly, "yes", --maxmemory-policy, noeviction, --hz, "100"]
    restart: unless-stopped
    volumes: ["redis:/data"]
    networks: [store]
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 2s

networks:
  store:
    internal: true

volumes:
  redis:
