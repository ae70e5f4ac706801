# One server:   API_KEY=... docker compose up baas
# Three nodes:  API_KEY=... docker compose --profile cluster up balancer

x-server: &server
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-settings: &settings
  API_KEY: ${API_KEY:?Set API_KEY to a long random text}
  BAAS_ALLOW_HOSTS: ${BAAS_ALLOW_HOSTS:-}
  # Docker's default seccomp profile forbids Chrome's sandbox. See docs/deployment.md before visiting untrusted pages.
  BAAS_NO_SANDBOX: "true"

services:
  baas:
    <<: *server
    environment: *settings
    ports: ["127.0.0.1:8090:8090"]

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
    ports: ["127.0.0.1:8091:80"]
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
          proxy_read_timeout 1h;
        }
      }

volumes:
  redis:
