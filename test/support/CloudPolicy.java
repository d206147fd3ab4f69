import java.util.*;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.server.policy.CreateTopicPolicy;

/** Confluent Cloud's limits on a Kafka topic's settings. Names that start with "serverless" have MSK Serverless's, and "strict" ones take only small records. */
public class CloudPolicy implements CreateTopicPolicy {
  static final Map<String, long[]> RANGES = Map.of(
      "segment.bytes", new long[] {52_428_800L, 1_073_741_824L},
      "max.compaction.lag.ms", new long[] {21_600_000L, Long.MAX_VALUE},
      "delete.retention.ms", new long[] {0, 60_566_400_000L},
      "max.message.bytes", new long[] {0, 8_388_608L},
      "retention.ms", new long[] {-1, Long.MAX_VALUE});
  static final Set<String> FREE = Set.of("cleanup.policy", "message.timestamp.type");
  static final Set<String> SERVERLESS = Set.of("max.message.bytes", "retention.ms");

  public void validate(RequestMetadata request) {
    if (request.topic().startsWith("__")) return;
    request.configs().forEach((name, value) -> {
      if (FREE.contains(name)) return;
      long[] range = RANGES.get(name);
      if (range == null || request.topic().startsWith("serverless") && !SERVERLESS.contains(name))
        throw new PolicyViolationException("Config property '" + name + "' is not editable");
      long most = request.topic().startsWith("strict") && name.equals("max.message.bytes") ? 1_048_588 : range[1];
      if (Long.parseLong(value) < range[0] || Long.parseLong(value) > most)
        throw new PolicyViolationException("Config property '" + name + "' with value '" + value + "' is out of range.");
    });
  }

  public void configure(Map<String, ?> settings) {}

  public void close() {}
}
