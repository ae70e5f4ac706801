# Put API_KEY, and any model or Jira settings, in .env. Then:
# One server:   docker compose up baas
# Three nodes:  docker compose --profile cluster up balancer

x-server: &server
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]
  # Docker's own seccomp profile forbids the namespaces of Chrome's sandbox.
  security_opt: ["no-new-privileges:true", "seccomp=./deploy/seccomp.json"]
  env_file: [{ path: .env, required: false }]
  # Names the host on Linux too, for Ollama or an app that runs there.
  extra_hosts: ["host.docker.internal:host-gateway"]

# These outrank .env, which may also serve a run without Docker.
x-settings: &settings
  API_KEY: ${API_KEY:?Set API_KEY to a long random text}
  BAAS_ALLOW_HOSTS: ${BAAS_ALLOW_HOSTS:-}
  HOST: 0.0.0.0
  PORT: "8090"
  BROWSER_EXECUTABLE: ""
  BROWSER_HEADFUL: "false"
  BAAS_STATE_DIR: /project/.baas/state

services:
  baas:
    <<: *server
    environment: *settings
    # The owner of the qa folder, so that what a run learns can be written there and committed.
    user: ${DOCKER_USER:-1000:1000}
    ports: ["${DOCKER_ADDRESS:-127.0.0.1}:8090:8090"]
    volumes:
      - ${DOCKER_QA_FOLDER:-./qa}:/project/qa
      - runs:/project/.baas
    depends_on:
      qa-folder:
        condition: service_completed_successfully

  # Docker makes a missing folder for root. This hands it over while it is empty.
  qa-folder:
    build: .
    user: "0:0"
    cap_drop: [ALL]
    cap_add: [CHOWN, DAC_READ_SEARCH]
    network_mode: none
    volumes: ["${DOCKER_QA_FOLDER:-./qa}:/qa"]
    entrypoint: [find, /qa, -maxdepth, "0", -empty, -user, root, -exec, chown, "${DOCKER_USER:-1000:1000}", "{}", ";"]

  node:
    <<: *server
    profiles: [cluster]
    environment:
      <<: *settings
      REDIS_URL: redis://redis:6379
    deploy:
      replicas: 3
    depends_on:
      redis:
        condition: service_healthy

  redis:
    image: valkey/valkey:8-alpine
    profiles: [cluster]
    restart: unless-stopped
    command: [valkey-server, --appendonly, "yes"]
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 2s

  balancer:
    image: nginx:1.28-alpine
    profiles: [cluster]
    restart: unless-stopped
    ports: ["${DOCKER_ADDRESS:-127.0.0.1}:8091:80"]
    configs:
      - source: balancer
        target: /etc/nginx/conf.d/default.conf
    depends_on:
      node:
        condition: service_healthy

configs:
  balancer:
    content: |
      server {
        listen 80;
        resolver 127.0.0.11 valid=5s;
        client_max_body_size 0;
        location / {
          set $$nodes node;
          proxy_pass http://$$nodes:8090;
          proxy_set_header Host $$http_host;
          proxy_set_header X-Forwarded-For $$remote_addr;
          proxy_http_version 1.1;
          proxy_set_header Upgrade $$http_upgrade;
          proxy_set_header Connection $$http_connection;
          proxy_read_timeout 1h;
        }
      }

volumes:
  redis:
  runs:
