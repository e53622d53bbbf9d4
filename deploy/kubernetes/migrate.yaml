apiVersion: batch/v1
kind: Job
metadata: { name: migrate }
spec:
  # A Job cannot be changed, so it goes before the next release is applied.
  ttlSecondsAfterFinished: 60
  template:
    spec:
      restartPolicy: OnFailure
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext: { runAsNonRoot: true, seccompProfile: { type: RuntimeDefault } }
      containers:
        - name: migrate
          image: dragoman
          args: [node, dist/dragoman.js, migrate]
          envFrom: [secretRef: { name: dragoman }]
          resources: { requests: { cpu: 100m, memory: 256Mi }, limits: { memory: 512Mi } }
          securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: [ALL] } }
          volumeMounts: [{ name: authority, mountPath: /etc/dragoman, readOnly: true }]
      volumes: [{ name: authority, configMap: { name: dragoman-ca, optional: true } }]
