{{- $name := include "moodwire.name" . }}
{{- $claim := .Values.archive.existingClaim | default (printf "%s-archive" $name) }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}-dashboard
  labels: {{- include "moodwire.labels" . | nindent 4 }}
spec:
  # One process writes an archive.
  replicas: 1
  strategy: { type: Recreate }
  selector:
    matchLabels:
      {{- include "moodwire.selector" . | nindent 6 }}
      app.kubernetes.io/component: dashboard
  template:
    {{- include "moodwire.pod" (dict "root" . "component" "dashboard" "args" (list "dashboard" "--data" "/data/archive") "resources" .Values.dashboardResources "claim" $claim) | nindent 4 }}
          {{- include "moodwire.probes" . | nindent 10 }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels:
    {{- include "moodwire.labels" . | nindent 4 }}
    app.kubernetes.io/component: dashboard
spec:
  selector:
    {{- include "moodwire.selector" . | nindent 4 }}
    app.kubernetes.io/component: dashboard
  ports:
    - { name: http, port: 8080, targetPort: http }
{{- if not .Values.archive.existingClaim }}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ $claim }}
  labels: {{- include "moodwire.labels" . | nindent 4 }}
  annotations:
    # It holds a past that Kafka no longer has, so uninstalling leaves it.
    helm.sh/resource-policy: keep
spec:
  accessModes: [ReadWriteOnce]
  {{- with .Values.archive.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests: { storage: {{ quote .Values.archive.volumeSize }} }
{{- end }}
