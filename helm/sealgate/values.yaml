# The defaults make a trial: one gateway, a directory backend and a bundled PostgreSQL.
# examples/production.yaml is a start for real data.

# Names begin with this. Default: the release's name, with "-sealgate" unless it has that in it.
fullnameOverride: ""

image:
  # Holds "gateway" and "metadata", as "./sealgate images --repository" names them.
  repository: localhost/sealgate
  # Default: the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets.
  pullSecrets: []

logs:
  format: json
  # A line for each S3 and admin API request.
  requests: false

backend:
  # directory or s3.
  type: directory
  directory:
    # Default: a claim is made, and kept at uninstall.
    existingClaim: ""
    storageClass: ""
    size: 20Gi
    # Several gateways need ReadWriteMany. Give it for an existing claim too. A claim cannot change it.
    accessMode: ReadWriteOnce
  s3:
    bucket: ""
    prefix: ""
    # Default: Amazon's.
    endpoint: ""
    region: us-east-1
    # A Secret with access-key and secret-key.
    existingSecret: ""
    # Instead of a Secret, ask the AWS SDK: for a role that the pod or its node has.
    defaultChain: false

postgresql:
  # One server with no standby and no backup: for trials.
  bundled:
    enabled: true
    image: postgres:17
    # These two cannot be changed by an upgrade.
    storageClass: ""
    size: 8Gi
    resources:
      requests: { cpu: 100m, memory: 256Mi }
      limits: { memory: 1Gi }
  # An outside server, as HOST[:PORT]. Of several, the primary is used.
  hosts: []
  database: sealgate
  username: sealgate
  # A Secret with the password. Default, for the bundled server: one is made.
  existingSecret: ""
  passwordKey: password
  # For an outside server. Whoever can pose as it can roll your data back.
  sslMode: verify-full
  # A Secret with ca.crt, which signed its certificate. Default: Java's public authorities.
  caSecret: ""

masterKey:
  # A Secret with master.key. Default: one is made, if the database is empty.
  existingSecret: ""
  # Any other than "file" is named in key-providers.conf, and needs no master.key.
  provider: file
  # A Secret with key-providers.conf, and the files that it names.
  providersSecret: ""

# Secrets with ca.crt, tls.crt and tls.key, for mutual TLS between the services. Default: made once.
# Whoever has any certificate from that authority is a gateway, so it must sign nothing else.
internalTls:
  metadataSecret: ""
  gatewaySecret: ""

gateway:
  replicas: 1
  # After SIGTERM it serves on for the delay, and then gives running requests the timeout.
  drainDelaySeconds: 5
  drainTimeoutSeconds: 60
  index:
    # RocksDB refills from the backend, so by default it lives and dies with its pod.
    # Once there is a StatefulSet, its claims cannot be added, changed or removed by an upgrade.
    persistent: false
    storageClass: ""
    size: 4Gi
  resources:
    requests: { cpu: 250m, memory: 1Gi }
    limits: { memory: 2Gi }
  # The heap is 768 MiB, and direct memory 576 MiB. The memory budget follows them; raise the limit with them.
  jvmOptions: ""
  serviceAccountAnnotations: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  # Default: replicas prefer different nodes.
  affinity: {}
  extraArgs: []
  extraEnv: []
  extraVolumes: []
  extraVolumeMounts: []

metadata:
  replicas: 2
  drainDelaySeconds: 5
  resources:
    requests: { cpu: 100m, memory: 512Mi }
    limits: { memory: 1Gi }
  # The heap is 384 MiB.
  jvmOptions: ""
  serviceAccountAnnotations: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  extraArgs: []
  extraEnv: []
  extraVolumes: []
  extraVolumeMounts: []

s3:
  # What the console tells clients. Default: the ingress, or else the Service.
  url: ""
  # Serve BUCKET.DOMAIN as that bucket.
  domains: []
  # A Secret with tls.crt and tls.key. With one, gateways speak HTTPS only.
  tlsSecret: ""
  service: { type: ClusterIP, port: 9000, nodePort: 0, annotations: {} }
  ingress: { enabled: false, host: "", className: "", tlsSecret: "", annotations: {} }

console:
  tlsSecret: ""
  service: { type: ClusterIP, port: 9001, nodePort: 0, annotations: {} }
  ingress: { enabled: false, host: "", className: "", tlsSecret: "", annotations: {} }

iscsi:
  # Where hosts log in: HOST[:PORT] that leads to the Service. Default: its name in the cluster.
  address: ""
  service: { type: ClusterIP, port: 3260, nodePort: 0, annotations: {} }
  # Where logins are redirected: one entry for each gateway, in order. Default: the pods' addresses.
  # Each gets a Service of the type above, and has an address, and perhaps a nodePort and annotations.
  gateways: []

# Each list holds NetworkPolicy peers. An empty one lets everybody in.
networkPolicy:
  enabled: true
  s3: []
  iscsi: []
  console: []
  monitoring: []

# For each service that has several replicas.
disruptionBudgets: true

monitoring:
  # These two need the Prometheus Operator.
  serviceMonitor: { enabled: false, labels: {} }
  prometheusRule: { enabled: false, labels: {} }
  # A ConfigMap for Grafana's sidecar.
  dashboard: { enabled: false, labels: { grafana_dashboard: "1" } }
