# Copy deploy/compose.env.example to .env and fill it in. docs/operations.md has the rest.
name: dragoman

x-environment: &environment
  DRAGOMAN_DATABASE_URL: postgres://dragoman:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/dragoman
  DRAGOMAN_NATS_URL: nats://dragoman:${NATS_PASSWORD:?set it in .env}@nats:4222
  DRAGOMAN_S3_URL: http://dragoman:${MINIO_PASSWORD:?set it in .env}@minio:9000/dragoman
  OTEL_EXPORTER_OTLP_ENDPOINT: http://otel-collector:4318

# The image's own health check asks each service's /readyz.
x-service: &service
  image: dragoman:local
  pull_policy: never
  env_file: .env
  environment: *environment
  restart: unless-stopped
  # Calls in flight are paid for, and have a minute to come back.
  stop_grace_period: 75s
  depends_on:
    migrate: { condition: service_completed_successfully }
    nats: { condition: service_healthy }
    minio: { condition: service_healthy }

x-often: &often
  interval: 5s
  timeout: 5s
  retries: 24

services:
  migrate:
    image: dragoman:local
    build: .
    command: [node, dist/dragoman.js, migrate]
    environment: *environment
    healthcheck: { disable: true }
    depends_on:
      postgres: { condition: service_healthy }

  gateway:
    <<: *service
    command: [node, dist/services/gateway.js]
    environment:
      <<: *environment
      DRAGOMAN_ADMIN_KEY: ${DRAGOMAN_ADMIN_KEY:?set it in .env}
    ports: ['127.0.0.1:8737:8737']
  ingest:
    <<: *service
    command: [node, dist/services/ingest.js]
  transcribe:
    <<: *service
    command: [node, dist/services/transcribe.js]
  translate:
    <<: *service
    command: [node, dist/services/translate.js]
  review:
    <<: *service
    command: [node, dist/services/review.js]
  publish:
    <<: *service
    command: [node, dist/services/publish.js]

  postgres:
    image: postgres:15
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: dragoman
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    restart: unless-stopped
    healthcheck:
      <<: *often
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, dragoman]

  nats:
    image: nats:2.10-alpine
    command:
      [nats-server, -js, -sd, /data, -m, '8222', --user, dragoman, --pass, '${NATS_PASSWORD:?set it in .env}']
    volumes: [nats:/data]
    restart: unless-stopped
    healthcheck:
      <<: *often
      test: [CMD, wget, -qO-, 'http://127.0.0.1:8222/healthz']

  minio:
    image: minio/minio:RELEASE.2025-01-20T14-49-07Z
    command: [server, /data]
    environment:
      MINIO_ROOT_USER: dragoman
      MINIO_ROOT_PASSWORD: ${MINIO_PASSWORD:?set it in .env}
    volumes: [minio:/data]
    restart: unless-stopped
    healthcheck:
      <<: *often
      test: [CMD, mc, ready, local]

  # Its image holds no program that a health check could run, and nothing waits for it.
  otel-collector:
    image: otel/opentelemetry-collector:0.111.0
    command: [--config=/etc/otelcol/otel-collector.yml]
    volumes: [./deploy/otel-collector.yml:/etc/otelcol/otel-collector.yml:ro]
    restart: unless-stopped

  jaeger:
    image: jaegertracing/all-in-one:1.62.0
    command: [--memory.max-traces=10000]
    ports: ['127.0.0.1:16686:16686']
    restart: unless-stopped
    healthcheck:
      <<: *often
      test: [CMD, wget, -qO-, 'http://127.0.0.1:14269/']

  prometheus:
    image: prom/prometheus:v2.55.1
    volumes: [./deploy/prometheus:/etc/prometheus:ro, prometheus:/prometheus]
    ports: ['127.0.0.1:9090:9090']
    restart: unless-stopped
    healthcheck:
      <<: *often
      test: [CMD, wget, -qO-, 'http://127.0.0.1:9090/-/ready']

  grafana:
    image: grafana/grafana:11.3.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?set it in .env}
    volumes:
      - ./deploy/grafana/datasources.yml:/etc/grafana/provisioning/datasources/dragoman.yml:ro
      - ./deploy/grafana/providers.yml:/etc/grafana/provisioning/dashboards/dragoman.yml:ro
      - ./deploy/grafana/dashboards:/etc/grafana/dashboards:ro
    ports: ['127.0.0.1:3000:3000']
    restart: unless-stopped
    healthcheck:
      <<: *often
      test: [CMD, wget, -qO-, 'http://127.0.0.1:3000/api/health']

volumes:
  postgres:
  nats:
  minio:
  prometheus:
