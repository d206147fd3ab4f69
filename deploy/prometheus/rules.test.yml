# promtool test rules deploy/prometheus/rules.test.yml
rule_files: [rules.yml]
evaluation_interval: 1m

tests:
  - name: two replicas that report one alert page once, and a dead feed is a different alert
    interval: 1m
    input_series:
      - {
          series: 'moodwire_alert_firing{job="m",instance="a",topic="acme",rule="drop",kind="drop"}',
          values: _ 1 1 stale,
        }
      - {
          series: 'moodwire_alert_firing{job="m",instance="b",topic="acme",rule="drop",kind="drop"}',
          values: _ 1 1 stale,
        }
      - {
          series: 'moodwire_alert_firing{job="m",instance="a",topic="all",rule="quiet",kind="dead_feed"}',
          values: _ _ 1 1,
        }
    alert_rule_test:
      - { eval_time: 1m, alertname: MoodwireDeadFeed }
      - eval_time: 2m
        alertname: MoodwireTopicAlert
        exp_alerts:
          - exp_labels: { job: m, topic: acme, rule: drop, kind: drop, severity: critical, audience: brand }
            exp_annotations: { summary: "acme: the drop rule is firing" }
      - { eval_time: 3m, alertname: MoodwireTopicAlert }
      - eval_time: 3m
        alertname: MoodwireDeadFeed
        exp_alerts:
          - exp_labels: { job: m, severity: critical, audience: operations }
            exp_annotations:
              { summary: No posts are arriving or most cannot be counted. Check the feed and its credentials. }

  - name: losing one replica is a warning, and losing both is critical
    interval: 1m
    input_series:
      - { series: 'moodwire_ready{job="moodwire",instance="a"}', values: 1 stale }
      - { series: 'up{job="moodwire",instance="a"}', values: 1 0x20 }
      - { series: 'moodwire_ready{job="moodwire",instance="b"}', values: 0x9 stale }
      - { series: 'up{job="other",instance="c"}', values: 0x20 }
    alert_rule_test:
      - { eval_time: 4m, alertname: MoodwireReplicaNotReady }
      - eval_time: 7m
        alertname: MoodwireReplicaNotReady
        exp_alerts:
          - exp_labels: { job: moodwire, instance: a, severity: warning, audience: operations }
            exp_annotations: { summary: a is down or not ready. Its /readyz says what it waits for. }
          - exp_labels: { job: moodwire, instance: b, severity: warning, audience: operations }
            exp_annotations: { summary: b is down or not ready. Its /readyz says what it waits for. }
      - { eval_time: 9m, alertname: MoodwireDown }
      - eval_time: 13m
        alertname: MoodwireDown
        exp_alerts:
          - exp_labels: { severity: critical, audience: operations }
            exp_annotations: { summary: No moodwire process answers. }

  - name: a handover of publishing is no alert, but a lasting gap is
    interval: 1m
    input_series:
      - { series: 'moodwire_publisher{job="m",instance="a"}', values: 1 0x10 }
      - { series: 'moodwire_publisher{job="m",instance="b"}', values: 0 0 1 1 1 0x6 }
      - { series: 'moodwire_ready{job="m",instance="a"}', values: 1x11 }
      - { series: 'moodwire_ready{job="m",instance="b"}', values: 1x11 }
    alert_rule_test:
      - { eval_time: 1m, alertname: MoodwireNoPublisher }
      - { eval_time: 4m, alertname: MoodwireNoPublisher }
      - eval_time: 8m
        alertname: MoodwireNoPublisher
        exp_alerts:
          - exp_labels: { job: m, severity: critical, audience: operations }
            exp_annotations: { summary: No process is publishing polarity or alerts. }

  - name: a publisher that is cut off from Kafka counts as none
    interval: 1m
    input_series:
      - { series: 'moodwire_publisher{job="m",instance="a"}', values: 1x10 }
      - { series: 'moodwire_ready{job="m",instance="a"}', values: 1 1 0x8 }
    alert_rule_test:
      - { eval_time: 3m, alertname: MoodwireNoPublisher }
      - eval_time: 5m
        alertname: MoodwireNoPublisher
        exp_alerts:
          - exp_labels: { job: m, severity: critical, audience: operations }
            exp_annotations: { summary: No process is publishing polarity or alerts. }

  - name: lag adds up over partitions, and a partition that two replicas report counts once
    interval: 1m
    input_series:
      - { series: 'moodwire_consumer_lag{job="m",instance="a",partition="0"}', values: 6000x30 }
      - { series: 'moodwire_consumer_lag{job="m",instance="b",partition="0"}', values: 6000x30 }
      - { series: 'moodwire_consumer_lag{job="m",instance="b",partition="1"}', values: 0x14 6000x15 }
    alert_rule_test:
      - { eval_time: 14m, alertname: MoodwireFallingBehind }
      - eval_time: 26m
        alertname: MoodwireFallingBehind
        exp_alerts:
          - exp_labels: { job: m, severity: warning, audience: operations }
            exp_annotations: { summary: "12k posts wait to be scored. Add replicas, up to one a partition." }

  - name: rejects are judged against all replicas' posts
    interval: 1m
    input_series:
      - { series: 'moodwire_posts_total{job="m",instance="a",label="neutral"}', values: 0+100x20 2000x30 }
      - { series: 'moodwire_posts_total{job="m",instance="b",label="neutral"}', values: 0+100x20 2000x30 }
      - { series: 'moodwire_rejected_total{job="m",instance="a",reason="bad_text"}', values: 0+8x50 }
    alert_rule_test:
      - { eval_time: 20m, alertname: MoodwireRejectingInput }
      - eval_time: 45m
        alertname: MoodwireRejectingInput
        exp_alerts:
          - exp_labels: { job: m, severity: warning, audience: operations }
            exp_annotations:
              summary: Over one record is rejected for every 20 scored. The `rejected` Kafka topic has the reasons.

  - name: the failures of one rebalance are no alert, but a run of them is
    interval: 1m
    input_series:
      - { series: 'moodwire_task_failures_total{job="m",instance="a"}', values: 0 6x20 6+3x10 }
    alert_rule_test:
      - { eval_time: 10m, alertname: MoodwireTasksFailing }
      - eval_time: 30m
        alertname: MoodwireTasksFailing
        exp_alerts:
          - exp_labels: { job: m, severity: warning, audience: operations }
            exp_annotations: { summary: Commits or restores keep failing. Check the brokers and the log. }

  - name: input found expired before the first scrape, or later, fires for half an hour
    interval: 1m
    input_series:
      - { series: 'moodwire_expired_total{job="m",instance="a"}', values: 500x49 900x50 }
      - { series: 'process_start_time_seconds{job="m",instance="a"}', values: 0x100 }
    alert_rule_test:
      - eval_time: 5m
        alertname: MoodwireInputExpired
        exp_alerts: &expired
          - exp_labels: { job: m, severity: critical, audience: operations }
            exp_annotations:
              summary: Posts left Kafka before they were scored. Raise the retention of the `posts` Kafka topic.
      - { eval_time: 40m, alertname: MoodwireInputExpired }
      - { eval_time: 55m, alertname: MoodwireInputExpired, exp_alerts: *expired }
      - { eval_time: 90m, alertname: MoodwireInputExpired }

  - name: an archive that soon takes posts again is no alert, but a lasting fault is
    interval: 1m
    input_series:
      - { series: 'moodwire_archive_failing{job="m-dashboard",instance="d"}', values: 0 1 0 0 1x10 }
      - { series: 'moodwire_archive_failing{job="m",instance="a"}', values: 0x14 }
    alert_rule_test:
      - { eval_time: 1m, alertname: MoodwireArchiveFailing }
      - eval_time: 7m
        alertname: MoodwireArchiveFailing
        exp_alerts:
          - exp_labels: { job: m-dashboard, instance: d, severity: critical, audience: operations }
            exp_annotations: { summary: The archive of d takes no posts. Its log and /api/status say why. }
