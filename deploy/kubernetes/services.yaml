# The Service "dragoman" is the API. The headless ones let Prometheus find every replica.
apiVersion: v1
kind: Service
metadata: { name: dragoman }
spec:
  selector: { app: gateway }
  ports: [{ name: http, port: 8737 }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: gateway, labels: { tier: dragoman } }
spec:
  replicas: 2
  selector: { matchLabels: { app: gateway } }
  template:
    metadata: { labels: { app: gateway } }
    spec:
      containers:
        - name: service
          args: [node, dist/services/gateway.js]
          resources: { requests: { cpu: 250m, memory: 256Mi }, limits: { memory: 1Gi } }
          ports: [{ name: http, containerPort: 8737 }]
          env:
            - name: DRAGOMAN_ADMIN_KEY
              valueFrom: { secretKeyRef: { name: dragoman-admin, key: key } }
---
apiVersion: v1
kind: Service
metadata: { name: gateway }
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { app: gateway }
  ports: [{ name: probes, port: 9464 }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: ingest, labels: { tier: dragoman } }
spec:
  selector: { matchLabels: { app: ingest } }
  template:
    metadata: { labels: { app: ingest } }
    spec:
      containers:
        - name: service
          args: [node, dist/services/ingest.js]
          resources: { requests: { cpu: 500m, memory: 512Mi }, limits: { memory: 2Gi } }
---
apiVersion: v1
kind: Service
metadata: { name: ingest }
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { app: ingest }
  ports: [{ name: probes, port: 9464 }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: transcribe, labels: { tier: dragoman } }
spec:
  selector: { matchLabels: { app: transcribe } }
  template:
    metadata: { labels: { app: transcribe } }
    spec:
      containers:
        - name: service
          args: [node, dist/services/transcribe.js]
          resources: { requests: { cpu: 500m, memory: 512Mi }, limits: { memory: 2Gi } }
---
apiVersion: v1
kind: Service
metadata: { name: transcribe }
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { app: transcribe }
  ports: [{ name: probes, port: 9464 }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: translate, labels: { tier: dragoman } }
spec:
  selector: { matchLabels: { app: translate } }
  template:
    metadata: { labels: { app: translate } }
    spec:
      containers:
        - name: service
          args: [node, dist/services/translate.js]
          resources: { requests: { cpu: 500m, memory: 384Mi }, limits: { memory: 1Gi } }
---
apiVersion: v1
kind: Service
metadata: { name: translate }
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { app: translate }
  ports: [{ name: probes, port: 9464 }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: review, labels: { tier: dragoman } }
spec:
  selector: { matchLabels: { app: review } }
  template:
    metadata: { labels: { app: review } }
    spec:
      containers:
        - name: service
          args: [node, dist/services/review.js]
          resources: { requests: { cpu: 500m, memory: 384Mi }, limits: { memory: 1Gi } }
---
apiVersion: v1
kind: Service
metadata: { name: review }
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { app: review }
  ports: [{ name: probes, port: 9464 }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: publish, labels: { tier: dragoman } }
spec:
  selector: { matchLabels: { app: publish } }
  template:
    metadata: { labels: { app: publish } }
    spec:
      containers:
        - name: service
          args: [node, dist/services/publish.js]
          resources: { requests: { cpu: 500m, memory: 512Mi }, limits: { memory: 2Gi } }
---
apiVersion: v1
kind: Service
metadata: { name: publish }
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { app: publish }
  ports: [{ name: probes, port: 9464 }]
