FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --include=dev --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
# tini reaps the processes that Chrome orphans, and libnss3-tools gives it BAAS_CA_FILE.
# Without the fonts, screenshots show boxes for most scripts.
RUN apt-get update \
  && apt-get install -y --no-install-recommends \
    ca-certificates chromium-headless-shell libnss3-tools tini \
    fonts-liberation fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/docs docs
# The QA project. Any user may write there, since the container may run as the owner of a mounted qa folder.
RUN install -d -m 0777 /project /project/qa /project/.baas
WORKDIR /project

ENV NODE_ENV=production HOST=0.0.0.0 PORT=8090 HOME=/tmp
# The image's user "node", by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 8090
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/status?ready`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["tini", "--", "node", "/app/dist/cli/main.js"]
CMD ["serve"]
