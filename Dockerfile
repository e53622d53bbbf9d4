FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends \
      apertium apertium-eng-spa ca-certificates espeak-ng ffmpeg fonts-dejavu-core git \
      pocketsphinx pocketsphinx-en-us tesseract-ocr tini \
    && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN ln -s /app/dist/dragoman.js /usr/local/bin/dragoman && install -d -o node -g node /data
ENV NODE_ENV=production DRAGOMAN_HOME=/data DRAGOMAN_HOST=0.0.0.0 DRAGOMAN_PROBE_HOST=0.0.0.0 DRAGOMAN_PROBE_PORT=9464
# The user "node", by number so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 8737 9464
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.DRAGOMAN_PROBE_PORT}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["tini", "--"]
CMD ["node", "dist/dragoman.js", "serve"]
