FROM node:24-slim AS build
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-slim
ENV NODE_ENV=production
WORKDIR /opt/driftline
COPY --from=build /source/package.json ./
COPY --from=build /source/node_modules node_modules
COPY --from=build /source/dist dist
# For code in a repository that is not read through its host's API.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates git openssh-client \
  && rm -rf /var/lib/apt/lists/*
RUN install -d -o node -g node -m 700 /data && install -d /config \
  && chmod +x dist/cli/main.js && ln -s /opt/driftline/dist/cli/main.js /usr/local/bin/driftline
USER node
# driftline.yaml is read from here.
WORKDIR /config
VOLUME /data
EXPOSE 4180
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:4180/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["driftline"]
CMD ["serve", "--host", "0.0.0.0", "--data-dir", "/data"]
