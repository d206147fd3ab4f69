{{- $wanted := toString .Values.monitoring.serviceMonitor }}
{{- $labels := merge (include "moodwire.labels" . | fromYaml) .Values.monitoring.labels }}
{{- if or (eq $wanted "true") (and (eq $wanted "auto") (.Capabilities.APIVersions.Has "monitoring.coreos.com/v1")) }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "moodwire.name" . }}
  labels: {{- toYaml $labels | nindent 4 }}
spec:
  selector:
    matchLabels:
      {{- include "moodwire.selector" . | nindent 6 }}
      app.kubernetes.io/component: processor
  endpoints:
    - port: http
      interval: {{ .Values.monitoring.interval }}
      {{- with ternary (printf "%s-values" (include "moodwire.name" .)) .Values.existingSecret (hasKey .Values.secrets "MOODWIRE_TOKEN") }}
      # Figures by topic are given only with the token.
      authorization:
        credentials: { name: {{ quote . }}, key: MOODWIRE_TOKEN }
      {{- end }}
      # The rules and the Grafana dashboards take one job for one deployment.
      relabelings:
        - { action: replace, targetLabel: job, replacement: "{{ .Release.Namespace }}/{{ include "moodwire.name" . }}" }
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "moodwire.name" . }}-dashboard
  labels: {{- toYaml $labels | nindent 4 }}
spec:
  selector:
    matchLabels:
      {{- include "moodwire.selector" . | nindent 6 }}
      app.kubernetes.io/component: dashboard
  endpoints:
    - port: http
      interval: {{ .Values.monitoring.interval }}
      relabelings:
        - { action: replace, targetLabel: job, replacement: "{{ .Release.Namespace }}/{{ include "moodwire.name" . }}-dashboard" }
      # The dashboard is no processor: its other metrics would have the rules miss a publisher, or an outage.
      metricRelabelings:
        - { action: keep, sourceLabels: [__name__], regex: moodwire_archive_.* }
{{- end }}
{{- with .Values.monitoring.rules }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "moodwire.name" $ }}
  labels: {{- toYaml $labels | nindent 4 }}
spec: {{- nindent 2 . }}
{{- end }}
