# The Kafka topics of a deployment, each named <prefix>.<name>. moodwire creates those that are missing, with the
# cluster's default replication factor. Those with no count of their own share --partitions, fixed for good.
topics:
  posts:
    config:
      cleanup.policy: delete
      retention.ms: 604800000 # 7 days
      # A post's arrival time is its record's timestamp, so no producer may choose it.
      message.timestamp.type: LogAppendTime
      max.message.bytes: 4194304
  scored:
    config:
      # Compaction is what removes the text of a deleted or edited post.
      cleanup.policy: compact,delete
      retention.ms: 604800000
      max.compaction.lag.ms: 43200000 # 12 hours
      # An archive that is behind must still see the deletes.
      delete.retention.ms: 604800000
      max.message.bytes: 4194304
  panes:
    config:
      cleanup.policy: compact
      # Small segments get compacted soon, which keeps restores short. These are the least that Confluent Cloud takes.
      segment.bytes: 52428800
      max.compaction.lag.ms: 21600000 # 6 hours
      max.message.bytes: 4194304
  polarity:
    partitions: 1
    config:
      cleanup.policy: compact
      segment.bytes: 52428800
      max.compaction.lag.ms: 21600000 # 6 hours
      max.message.bytes: 4194304
  timeline:
    partitions: 1
    config:
      cleanup.policy: compact,delete
      retention.ms: 2592000000 # 30 days
      segment.bytes: 67108864
      max.compaction.lag.ms: 21600000 # 6 hours
      max.message.bytes: 4194304
  alerts:
    partitions: 1
    config:
      cleanup.policy: delete
      retention.ms: 7776000000 # 90 days
      max.message.bytes: 4194304
  rejected:
    partitions: 1
    config:
      cleanup.policy: delete
      retention.ms: 1209600000 # 14 days
      max.message.bytes: 4194304
  cursors:
    partitions: 1
    config:
      cleanup.policy: compact
      segment.bytes: 52428800
      max.message.bytes: 4194304
  workspace:
    partitions: 1
    config:
      # No two records have one key, so all are kept for ever.
      cleanup.policy: compact
      max.message.bytes: 4194304
