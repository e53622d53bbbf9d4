# Enough to scale and to look. It keeps no history across a restart; a cluster's own monitoring can take its place.
apiVersion: apps/v1
kind: Deployment
metadata: { name: otel-collector }
spec:
  selector: { matchLabels: { app: otel-collector } }
  template:
    metadata: { labels: { app: otel-collector } }
    spec:
      enableServiceLinks: false
      securityContext: { runAsNonRoot: true, runAsUser: 10001 }
      containers:
        - name: otel-collector
          image: otel/opentelemetry-collector:0.111.0
          args: [--config=/etc/otelcol/otel-collector.yml]
          resources: { requests: { cpu: 100m, memory: 256Mi }, limits: { memory: 1Gi } }
          readinessProbe: { httpGet: { path: /, port: 13133 } }
          volumeMounts:
            - { name: otel-collector, mountPath: /etc/otelcol }
      volumes:
        - { name: otel-collector, configMap: { name: otel-collector } }
---
apiVersion: v1
kind: Service
metadata: { name: otel-collector }
spec:
  selector: { app: otel-collector }
  ports: [{ name: otlp, port: 4318 }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: jaeger }
spec:
  selector: { matchLabels: { app: jaeger } }
  template:
    metadata: { labels: { app: jaeger } }
    spec:
      enableServiceLinks: false
      securityContext: { runAsNonRoot: true, runAsUser: 10001 }
      containers:
        - name: jaeger
          image: jaegertracing/all-in-one:1.62.0
          args: [--memory.max-traces=10000]
          resources: { requests: { cpu: 100m, memory: 256Mi }, limits: { memory: 1Gi } }
          readinessProbe: { httpGet: { path: /, port: 14269 } }
---
apiVersion: v1
kind: Service
metadata: { name: jaeger }
spec:
  selector: { app: jaeger }
  ports: [{ name: otlp, port: 4318 }, { name: http, port: 16686 }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: prometheus }
spec:
  selector: { matchLabels: { app: prometheus } }
  template:
    metadata: { labels: { app: prometheus } }
    spec:
      enableServiceLinks: false
      securityContext: { runAsNonRoot: true, runAsUser: 65534 }
      containers:
        - name: prometheus
          image: prom/prometheus:v2.55.1
          resources: { requests: { cpu: 100m, memory: 256Mi }, limits: { memory: 1Gi } }
          readinessProbe: { httpGet: { path: /-/ready, port: 9090 } }
          volumeMounts:
            - { name: prometheus, mountPath: /etc/prometheus }
      volumes:
        - { name: prometheus, configMap: { name: prometheus } }
---
apiVersion: v1
kind: Service
metadata: { name: prometheus }
spec:
  selector: { app: prometheus }
  ports: [{ name: http, port: 9090 }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: grafana }
spec:
  selector: { matchLabels: { app: grafana } }
  template:
    metadata: { labels: { app: grafana } }
    spec:
      enableServiceLinks: false
      securityContext: { runAsNonRoot: true, runAsUser: 472 }
      containers:
        - name: grafana
          image: grafana/grafana:11.3.0
          env:
            - name: GF_SECURITY_ADMIN_PASSWORD
              valueFrom: { secretKeyRef: { name: dragoman-admin, key: grafana } }
          resources: { requests: { cpu: 100m, memory: 256Mi }, limits: { memory: 1Gi } }
          readinessProbe: { httpGet: { path: /api/health, port: 3000 } }
          volumeMounts:
            - { name: grafana-datasources, mountPath: /etc/grafana/provisioning/datasources }
            - { name: grafana-providers, mountPath: /etc/grafana/provisioning/dashboards }
            - { name: grafana-dashboards, mountPath: /etc/grafana/dashboards }
      volumes:
        - { name: grafana-datasources, configMap: { name: grafana-datasources } }
        - { name: grafana-providers, configMap: { name: grafana-providers } }
        - { name: grafana-dashboards, configMap: { name: grafana-dashboards } }
---
apiVersion: v1
kind: Service
metadata: { name: grafana }
spec:
  selector: { app: grafana }
  ports: [{ name: http, port: 3000 }]
