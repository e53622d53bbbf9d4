# Needs KEDA, your own PostgreSQL, NATS and S3, and two Secrets: see docs/operations.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: dragoman
resources:
  - kubernetes/migrate.yaml
  - kubernetes/services.yaml
  - kubernetes/scaling.yaml
  - kubernetes/monitoring.yaml
patches:
  - path: kubernetes/every-service.yaml
    target: { kind: Deployment, labelSelector: tier=dragoman }
images:
  - { name: dragoman, newName: registry.example.com/dragoman, newTag: 0.1.0 }
configMapGenerator:
  - name: dragoman
    literals: ['OTEL_EXPORTER_OTLP_ENDPOINT=http://otel-collector:4318', DRAGOMAN_RETENTION_DAYS=30]
  - { name: otel-collector, files: [otel-collector.yml] }
  - { name: prometheus, files: [prometheus/prometheus.yml, prometheus/alerts.yml] }
  - { name: grafana-datasources, files: [grafana/datasources.yml] }
  - { name: grafana-providers, files: [grafana/providers.yml] }
  - {
      name: grafana-dashboards,
      files: [grafana/dashboards/work.json, grafana/dashboards/money-and-quality.json],
    }
