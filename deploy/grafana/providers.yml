apiVersion: 1
providers:
  - name: Dragoman
    folder: Dragoman
    type: file
    options: { path: /etc/grafana/dashboards }
