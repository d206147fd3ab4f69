{{- define "moodwire.name" -}}
{{- ternary .Release.Name (printf "%s-moodwire" .Release.Name) (contains "moodwire" .Release.Name) | trunc 56 | trimSuffix "-" -}}
{{- end }}

{{- define "moodwire.selector" -}}
app.kubernetes.io/name: moodwire
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "moodwire.labels" -}}
{{ include "moodwire.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "moodwire.settings" -}}
{{- $service := include "moodwire.name" . }}
{{- $inNamespace := printf "%s.%s" $service .Release.Namespace }}
{{- $names := list $service $inNamespace (printf "%s.svc" $inNamespace) (printf "%s.svc.cluster.local" $inNamespace) }}
{{- $hosts := concat $names .Values.allowedHosts (list .Values.ingress.host) | compact }}
{{- $settings := dict "brokers" (join "," .Values.brokers) "allowed-hosts" (join "," $hosts) "edit" true }}
{{- if .Values.topics }}
{{- $_ := set $settings "topics" "/etc/moodwire/topics.yaml" }}
{{- else if eq .Values.feed "demo" }}
{{- $_ := set $settings "topics" "/opt/moodwire/topics/demo.yaml" }}
{{- end }}
{{- mergeOverwrite $settings .Values.settings | toYaml }}
{{- end }}

{{/* Helm reads a bare number in a values file as a float, and would print 12345678 as 1.2345678e+07. */}}
{{- define "moodwire.text" -}}
{{- if not (kindIs "float64" .value) }}
{{- toString .value }}
{{- else if regexMatch "^[0-9]{1,15}$" (toJson .value) }}
{{- toJson .value }}
{{- else }}
{{- fail (printf "%s: put the value in quotes, as some of its digits are lost when it is read as a number" .name) }}
{{- end }}
{{- end }}

{{- define "moodwire.probes" -}}
ports:
  - { name: http, containerPort: 8080 }
startupProbe:
  httpGet: { path: /healthz, port: http }
  periodSeconds: 2
  failureThreshold: 60
# /healthz does not depend on Kafka, so an outage restarts nothing.
livenessProbe:
  httpGet: { path: /healthz, port: http }
  timeoutSeconds: 5
  failureThreshold: 6
readinessProbe:
  httpGet: { path: /readyz, port: http }
  periodSeconds: 5
  timeoutSeconds: 5
{{- end }}

{{/* A pod's template up to the end of its one container, which the caller may add to. */}}
{{- define "moodwire.pod" -}}
{{- $name := include "moodwire.name" .root }}
{{- $values := .root.Values -}}
metadata:
  labels:
    {{- include "moodwire.labels" .root | nindent 4 }}
    app.kubernetes.io/component: {{ .component }}
  annotations:
    checksum/settings: {{ list (include "moodwire.settings" .root) $values.topics $values.secrets | toJson | sha256sum }}
spec:
  # Service links would set MOODWIRE_PORT to a URL, and moodwire would read that as its own setting.
  enableServiceLinks: false
  automountServiceAccountToken: false
  {{- with $values.serviceAccount }}
  serviceAccountName: {{ quote . }}
  {{- end }}
  terminationGracePeriodSeconds: 45
  securityContext:
    runAsNonRoot: true
    fsGroup: 1000
    fsGroupChangePolicy: OnRootMismatch
    seccompProfile: { type: RuntimeDefault }
  imagePullSecrets: {{ toJson $values.image.pullSecrets }}
  nodeSelector: {{ toJson $values.nodeSelector }}
  tolerations: {{ toJson $values.tolerations }}
  affinity: {{ toJson $values.affinity }}
  volumes:
    - { name: settings, configMap: { name: {{ $name }} } }
    - { name: tmp, emptyDir: {} }
    {{- with .claim }}
    - { name: archive, persistentVolumeClaim: { claimName: {{ quote . }} } }
    {{- end }}
    {{- with $values.tlsSecret }}
    - { name: tls, secret: { secretName: {{ quote . }} } }
    {{- end }}
  containers:
    - name: {{ .component }}
      image: "{{ $values.image.repository }}:{{ include "moodwire.text" (dict "name" "image.tag" "value" ($values.image.tag | default .root.Chart.AppVersion)) }}"
      imagePullPolicy: {{ $values.image.pullPolicy }}
      args: {{ concat .args (list "--config" "/etc/moodwire/settings.yaml") | toJson }}
      {{- if or $values.secrets $values.existingSecret }}
      envFrom:
        {{- with $values.existingSecret }}
        - secretRef: { name: {{ quote . }} }
        {{- end }}
        {{- if $values.secrets }}
        - secretRef: { name: {{ $name }}-values }
        {{- end }}
      {{- end }}
      resources: {{ toJson .resources }}
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: { drop: [ALL] }
      volumeMounts:
        - { name: settings, mountPath: /etc/moodwire, readOnly: true }
        - { name: tmp, mountPath: /tmp }
        {{- if .claim }}
        - { name: archive, mountPath: /data }
        {{- end }}
        {{- if $values.tlsSecret }}
        - { name: tls, mountPath: /etc/moodwire-tls, readOnly: true }
        {{- end }}
{{- end }}
