# Prometheus rules. They expect the jobs to be named sealgate-gateway and sealgate-metadata.
groups:
  - name: sealgate
    rules:
      - alert: SealgateIntegrityEvent
        expr: max by (namespace) (sealgate_open_integrity_events) > 0
        labels: { severity: critical }
        annotations:
          summary: Stored data failed verification.
          description: Run "sealgate events --open", restore or delete what it names, and acknowledge the events.
      - alert: SealgateNoGateway
        expr: max by (namespace) (sealgate_answering_gateways) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No gateway answers.
          description: Clients are not being served. The gateways' logs say what they wait for.
      - alert: SealgateDatabaseDown
        expr: max by (namespace) (sealgate_database_up) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: No replica of the metadata service can reach PostgreSQL.
          description: Every request fails until it is back. Promote only a synchronous standby.
      - alert: SealgateBackendDown
        expr: sealgate_backend_up == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot use backend {{ $labels.backend }}."
          description: Run "sealgate doctor" for the cause.
      - alert: SealgateTooFewCopies
        expr: max by (namespace) (sealgate_incomplete_backends) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: A backend lacks blobs, so some data has fewer copies than it should.
          description: Run "sealgate backend list" for how far it is behind, and why.
      - alert: SealgateBackendNearlyFull
        expr: min by (namespace, backend) (sealgate_backend_free_bytes / sealgate_backend_size_bytes) < 0.1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Less than a tenth of a backend is free.
          description: Grow it or delete data. Writes fail once it is full.
      - alert: SealgateNotReady
        expr: sealgate_ready == 0 or up{job=~"sealgate-(gateway|metadata)"} == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is not ready."
          description: Its /readyz and its log give the reason.
      - alert: SealgateS3Failures
        expr: >-
          sum by (namespace) (rate(sealgate_s3_requests_seconds_count{status=~"5.."}[5m]))
          / sum by (namespace) (rate(sealgate_s3_requests_seconds_count[5m])) > 0.05
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: More than 5% of S3 requests fail on the server's side.
          description: Run "sealgate doctor", and look for failed requests' ids in the gateways' logs.
      - alert: SealgateSlowCommits
        expr: >-
          histogram_quantile(0.99, sum by (namespace, le)
          (rate(sealgate_rpc_calls_seconds_bucket{method=~"Commit|MoveRoot"}[5m]))) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: One commit in a hundred takes over a second.
          description: Every write waits for PostgreSQL. Look at its disk, and at its synchronous standby.
      - alert: SealgateCertificateExpiring
        expr: sealgate_certificate_expiry_timestamp_seconds - time() < 14 * 86400
        labels: { severity: warning }
        annotations:
          summary: "The {{ $labels.use }} certificate of {{ $labels.instance }} expires within 14 days."
          description: Put a new one in its files. No restart is needed.
      - alert: SealgateCertificateNotRenewed
        expr: sealgate_certificate_reload_failing == 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} cannot use the new files of its {{ $labels.use }} certificate."
          description: It serves with the old one, but would not start again. Its log has the cause.
      - alert: SealgateRewriteFailing
        expr: max by (namespace) (sealgate_failing_rewrites) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: A change of scheme or key is held up.
          description: Run "sealgate doctor" for the cause. Until it ends, old data stays under the old key.
      - alert: SealgateDatabaseRolledBack
        expr: max by (namespace) (sealgate_rolled_back) > 0
        labels: { severity: critical }
        annotations:
          summary: The database has gone back in time, so nothing is written.
          description: Run "sealgate rollback show". Put the later database back, recover from a checkpoint, or accept it.
      - alert: SealgateCheckpointFailing
        expr: >-
          max by (namespace) (sealgate_failing_checkpoints) > 0
          or max by (namespace) (sealgate_checkpoint_delay_seconds) > 1800
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: No new checkpoint is being stored.
          description: Run "sealgate checkpoint" for the cause. Losing the database now would lose more than was planned.
