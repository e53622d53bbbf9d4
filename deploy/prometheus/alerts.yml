groups:
  - name: dragoman
    rules:
      - alert: DragomanReplicaDown
        expr: up{job="dragoman"} == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: 'A replica of {{ $labels.deployment }} does not answer.'
      - alert: DragomanGatewayAbsent
        expr: absent(dragoman_queue_depth)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'No gateway reports, so nothing is taken in and nothing scales.'
      - alert: DragomanQueueStalled
        expr: max by (service) (dragoman_queue_age_seconds) > 300
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'Work for {{ $labels.service }} has been unclaimed for over five minutes; check that it runs, or scale it.'
      - alert: DragomanJobsFailing
        expr: delta(dragoman_jobs{status="failed"}[15m]) > 0
        labels: { severity: warning }
        annotations:
          summary: 'Jobs have failed; "dragoman steps" lists the causes.'
      - alert: DragomanJobsPausing
        expr: delta(dragoman_jobs{status="paused"}[1h]) > 5
        labels: { severity: warning }
        annotations:
          summary: 'Jobs are pausing; look for a spent budget or an account with no credit.'
      - alert: DragomanProviderFailing
        expr: sum by (engine) (rate(dragoman_calls_total{outcome!="paid"}[5m])) / sum by (engine) (rate(dragoman_calls_total[5m])) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'Over a quarter of the calls to {{ $labels.engine }} fail.'
      - alert: DragomanHeldByLimits
        expr: sum by (service) (dragoman_calls_awaiting_admission) > 0
        for: 1h
        labels: { severity: info }
        annotations:
          summary: 'A shared limit has held {{ $labels.service }} for an hour; more workers would not help.'
      - alert: DragomanSpendingFast
        expr: sum(increase(dragoman_cost_usd_total[1h])) > 50
        labels: { severity: warning }
        annotations:
          summary: 'Over $50 was spent in the last hour.'
      - alert: DragomanRepairsHigh
        expr: sum(rate(dragoman_verdicts_total{state="repair"}[30m])) / sum(rate(dragoman_verdicts_total[30m])) > 0.2
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: 'Over a fifth of all verdicts ask for a repair; check the model.'
