# What the six Deployments have in common.
apiVersion: apps/v1
kind: Deployment
metadata: { name: any }
spec:
  template:
    spec:
      # Calls in flight are paid for, and have a minute to come back.
      terminationGracePeriodSeconds: 75
      # The Service "dragoman" would otherwise set DRAGOMAN_PORT to an address.
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext: { runAsNonRoot: true, seccompProfile: { type: RuntimeDefault } }
      containers:
        - name: service
          image: dragoman
          envFrom:
            - configMapRef: { name: dragoman }
            - secretRef: { name: dragoman }
          ports: [{ name: probes, containerPort: 9464 }]
          startupProbe: { httpGet: { path: /healthz, port: probes }, periodSeconds: 2, failureThreshold: 60 }
          # Reading a large book can keep a process from answering for some seconds.
          livenessProbe:
            { httpGet: { path: /healthz, port: probes }, timeoutSeconds: 10, failureThreshold: 6 }
          readinessProbe: { httpGet: { path: /readyz, port: probes }, timeoutSeconds: 5 }
          securityContext:
            { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: [ALL] } }
          volumeMounts:
            - { name: scratch, mountPath: /tmp }
            - { name: data, mountPath: /data }
            - { name: authority, mountPath: /etc/dragoman, readOnly: true }
      volumes:
        - { name: scratch, emptyDir: {} }
        - { name: data, emptyDir: {} }
        - { name: authority, configMap: { name: dragoman-ca, optional: true } }
