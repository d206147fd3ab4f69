image:
  # Build deploy/Dockerfile and push it to a registry of your own.
  repository: moodwire
  # The chart's appVersion if empty.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# More replicas than partitions add no speed.
replicas: 2

brokers: [kafka:9092]

# The text of a topics file: --set-file topics=brands.yaml
topics: ""

# The live feed to ingest: bluesky, mastodon, x, kafka or demo. Leave it empty if you write to `posts` yourself.
feed: ""

# Any other settings, as in a settings file. For example: { prefix: brands, tls: true, sasl-mechanism: plain }
# `edit: "false"` keeps people from changing topics through the dashboard.
# Single sign-on takes oidc-issuer and oidc-client-id here, and MOODWIRE_OIDC_CLIENT_SECRET below. Its redirect URI is
# https://INGRESS_HOST/signed-in.
settings: {}

# Secret settings by variable name, such as MOODWIRE_TOKEN, MOODWIRE_SASL_PASSWORD and MOODWIRE_WEBHOOK.
# Without MOODWIRE_TOKEN the dashboard stays locked. Put each value in quotes: YAML reads 0123 as the number 83.
secrets: {}
# Or the name of a Secret of your own that has such keys.
existingSecret: ""
# A Secret whose keys appear as files in /etc/moodwire-tls, for the tls-ca, tls-cert and tls-key settings.
tlsSecret: ""
# A ServiceAccount of your own, for a cloud identity that logs in to Kafka.
serviceAccount: ""

# The dashboard's volume. Give it two fifths more than the archive-size setting, which is 10GB by default.
archive:
  volumeSize: 14Gi
  # The cluster's default if empty.
  storageClass: ""
  # Or the name of a PersistentVolumeClaim of your own.
  existingClaim: ""

resources:
  requests: { cpu: 250m, memory: 320Mi }
  limits: { memory: 1Gi }
dashboardResources:
  requests: { cpu: 250m, memory: 512Mi }
  limits: { memory: 1Gi }
ingestResources:
  requests: { cpu: 100m, memory: 128Mi }
  limits: { memory: 384Mi }

nodeSelector: {}
tolerations: []
affinity: {}

# Host names by which the dashboard is reached, besides the Service's and the Ingress's.
allowedHosts: []

ingress:
  # No Ingress is made while this is empty.
  host: ""
  className: ""
  tlsSecret: ""
  annotations: {}

# These need the Prometheus Operator. The ServiceMonitor is made wherever its API exists.
monitoring:
  # true or false overrides that.
  serviceMonitor: auto
  interval: 15s
  # What your Prometheus selects ServiceMonitors and PrometheusRules by.
  labels: {}
  # The text of a rules file: --set-file monitoring.rules=deploy/prometheus/rules.yml
  rules: ""
