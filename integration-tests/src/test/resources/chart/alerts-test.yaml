# For "promtool test rules". Of these deployments only "ill" may raise alerts.
rule_files: [../../../../../helm/sealgate/files/alerts.yaml]
tests:
  - interval: 1m
    input_series:
      - { series: 'sealgate_open_integrity_events{namespace="well"}', values: 0x40 }
      - { series: 'sealgate_answering_gateways{namespace="well"}', values: 2x40 }
      - { series: 'sealgate_database_up{namespace="well",instance="a"}', values: 1x40 }
      - { series: 'sealgate_database_up{namespace="well",instance="b"}', values: 0x40 }
      - { series: 'sealgate_s3_requests_seconds_count{namespace="well",status="404"}', values: 0+60x40 }
      - { series: 'sealgate_s3_requests_seconds_count{namespace="well",status="503"}', values: 0+1x40 }
      - { series: 'sealgate_certificate_expiry_timestamp_seconds{namespace="well"}', values: 9000000x40 }
      - { series: 'sealgate_open_integrity_events{namespace="ill"}', values: 1x40 }
      - { series: 'sealgate_answering_gateways{namespace="ill"}', values: 0x40 }
      - { series: 'sealgate_database_up{namespace="ill"}', values: 0x40 }
      - { series: 'sealgate_backend_up{namespace="ill"}', values: 0x40 }
      - { series: 'sealgate_incomplete_backends{namespace="ill"}', values: 1x40 }
      - { series: 'sealgate_backend_free_bytes{namespace="ill"}', values: 5x40 }
      - { series: 'sealgate_backend_size_bytes{namespace="ill"}', values: 100x40 }
      - { series: 'up{namespace="ill",job="sealgate-gateway"}', values: 0x40 }
      - { series: 'sealgate_s3_requests_seconds_count{namespace="ill",status="503"}', values: 0+60x40 }
      - { series: 'sealgate_rpc_calls_seconds_bucket{namespace="ill",method="Commit",le="1.0"}', values: 0x40 }
      - { series: 'sealgate_rpc_calls_seconds_bucket{namespace="ill",method="Commit",le="2.5"}', values: 0+60x40 }
      - { series: 'sealgate_rpc_calls_seconds_bucket{namespace="ill",method="Commit",le="+Inf"}', values: 0+60x40 }
      - { series: 'sealgate_certificate_expiry_timestamp_seconds{namespace="ill"}', values: 86400x40 }
      - { series: 'sealgate_certificate_reload_failing{namespace="ill"}', values: 1x40 }
      - { series: 'sealgate_failing_rewrites{namespace="ill"}', values: 1x40 }
      - { series: 'sealgate_rolled_back{namespace="well"}', values: 0x40 }
      - { series: 'sealgate_rolled_back{namespace="ill"}', values: 1x40 }
      - { series: 'sealgate_checkpoint_delay_seconds{namespace="well"}', values: 5x40 }
      - { series: 'sealgate_checkpoint_delay_seconds{namespace="ill"}', values: 1000+60x40 }
    promql_expr_test:
      - expr: count by (namespace) (ALERTS{alertstate="firing"})
        eval_time: 35m
        exp_samples: [{ labels: '{namespace="ill"}', value: 14 }]
