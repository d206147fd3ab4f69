# One `job` is one deployment. Counters are per process, so they are summed. Topic and alert gauges are the whole
# deployment's on every replica, so they are taken with `max`.
groups:
  - name: moodwire-topics
    rules:
      # moodwire has already allowed for baseline and sample size, so these need no `for`.
      - alert: MoodwireTopicAlert
        expr: max by (job, topic, rule, kind) (moodwire_alert_firing{kind!~".*_feed"}) > 0
        labels:
          severity: critical
          audience: brand
        annotations:
          summary: "{{ $labels.topic }}: the {{ $labels.rule }} rule is firing"
      - alert: MoodwireDeadFeed
        expr: max by (job) (moodwire_alert_firing{kind=~".*_feed"}) > 0
        labels:
          severity: critical
          audience: operations
        annotations:
          summary: No posts are arriving or most cannot be counted. Check the feed and its credentials.

  - name: moodwire-operations
    rules:
      - alert: MoodwireDown
        expr: absent(moodwire_ready)
        for: 2m
        labels:
          severity: critical
          audience: operations
        annotations:
          summary: No moodwire process answers.
      - alert: MoodwireReplicaNotReady
        expr: moodwire_ready == 0 or up{job=~".*moodwire.*"} == 0
        for: 5m
        labels:
          severity: warning
          audience: operations
        annotations:
          summary: "{{ $labels.instance }} is down or not ready. Its /readyz says what it waits for."
      # A process that is cut off from Kafka keeps its role, and publishes nothing.
      - alert: MoodwireNoPublisher
        expr: max by (job) (moodwire_publisher * moodwire_ready) == 0
        for: 2m
        labels:
          severity: critical
          audience: operations
        annotations:
          summary: No process is publishing polarity or alerts.
      - alert: MoodwireFallingBehind
        expr: sum by (job) (max by (job, partition) (moodwire_consumer_lag)) > 10000
        for: 10m
        labels:
          severity: warning
          audience: operations
        annotations:
          summary: "{{ $value | humanize }} posts wait to be scored. Add replicas, up to one a partition."
      - alert: MoodwireRejectingInput
        expr: >-
          sum by (job) (rate(moodwire_rejected_total[10m]))
          > 0.05 * sum by (job) (rate(moodwire_posts_total[10m]))
        for: 10m
        labels:
          severity: warning
          audience: operations
        annotations:
          summary: Over one record is rejected for every 20 scored. The `rejected` Kafka topic has the reasons.
      - alert: MoodwireTasksFailing
        expr: sum by (job) (increase(moodwire_task_failures_total[10m])) > 10
        labels:
          severity: warning
          audience: operations
        annotations:
          summary: Commits or restores keep failing. Check the brokers and the log.
      # Expired input is mostly found at start-up, before the first scrape, where `increase` alone sees nothing.
      - alert: MoodwireInputExpired
        expr: >-
          sum by (job) (
            increase(moodwire_expired_total[30m]) > 0
            or (moodwire_expired_total > 0 and time() - process_start_time_seconds < 1800)
          )
        labels:
          severity: critical
          audience: operations
        annotations:
          summary: Posts left Kafka before they were scored. Raise the retention of the `posts` Kafka topic.
      - alert: MoodwireArchiveFailing
        expr: moodwire_archive_failing == 1
        for: 2m
        labels:
          severity: critical
          audience: operations
        annotations:
          summary: "The archive of {{ $labels.instance }} takes no posts. Its log and /api/status say why."
