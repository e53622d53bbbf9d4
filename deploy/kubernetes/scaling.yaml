# Each stage scales on its queue, less the work that a shared limit or a budget holds, which more workers would not help.
# Every gateway reports the same depth, hence max. The threshold is the steps that one worker runs at a time.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: { name: ingest }
spec:
  scaleTargetRef: { name: ingest }
  minReplicaCount: 1
  maxReplicaCount: 4
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus.dragoman.svc:9090
        threshold: '4'
        query: >-
          clamp_min(sum(max by (subject) (dragoman_queue_depth{service="ingest"}))
          - (sum(dragoman_calls_awaiting_admission{service="ingest"}) or vector(0)), 0)
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: { name: transcribe }
spec:
  scaleTargetRef: { name: transcribe }
  minReplicaCount: 1
  maxReplicaCount: 4
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus.dragoman.svc:9090
        threshold: '4'
        query: >-
          clamp_min(sum(max by (subject) (dragoman_queue_depth{service="transcribe"}))
          - (sum(dragoman_calls_awaiting_admission{service="transcribe"}) or vector(0)), 0)
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: { name: translate }
spec:
  scaleTargetRef: { name: translate }
  minReplicaCount: 1
  maxReplicaCount: 8
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus.dragoman.svc:9090
        threshold: '64'
        query: >-
          clamp_min(sum(max by (subject) (dragoman_queue_depth{service="translate"}))
          - (sum(dragoman_calls_awaiting_admission{service="translate"}) or vector(0)), 0)
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: { name: review }
spec:
  scaleTargetRef: { name: review }
  minReplicaCount: 1
  maxReplicaCount: 8
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus.dragoman.svc:9090
        threshold: '64'
        query: >-
          clamp_min(sum(max by (subject) (dragoman_queue_depth{service="review"}))
          - (sum(dragoman_calls_awaiting_admission{service="review"}) or vector(0)), 0)
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: { name: publish }
spec:
  scaleTargetRef: { name: publish }
  minReplicaCount: 1
  maxReplicaCount: 4
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus.dragoman.svc:9090
        threshold: '4'
        query: >-
          clamp_min(sum(max by (subject) (dragoman_queue_depth{service="publish"}))
          - (sum(dragoman_calls_awaiting_admission{service="publish"}) or vector(0)), 0)
