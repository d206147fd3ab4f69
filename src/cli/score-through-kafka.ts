import { randomBytes } from 'node:crypto';
import type { BatchAnalyzer } from '../analysis/batch-analyzer.js';
import { withDeadline } from '../deadline.js';
import { InputError } from '../errors.js';
import type { Post } from '../formats/post.js';
import { encodePost } from '../formats/records/encode-post.js';
import { createRecordDecoder } from '../formats/records/record-decoder.js';
import type { Deployment } from '../log/deployment.js';
import { follow } from '../log/follow.js';
import { outputsByKey } from '../log/partitioner.js';
import { Processor } from '../runtime/processor.js';
import type { ScoredRecord } from '../task/scored-record.js';
import { type KafkaValues, withDeployment } from './connect-kafka.js';
import { stopSignal } from './running/stop-signal.js';
import { createLogger } from './terminal/logger.js';

const DEADLINE_MS = 60_000;
const DEADLINE_PER_POST_MS = 1;
const ignore = (): void => undefined;

async function roundTrip(
  deployment: Deployment,
  posts: readonly Post[],
  analyzer: BatchAnalyzer,
): Promise<ScoredRecord[]> {
  const { log, names, partitions } = deployment;
  const deadlineMs = DEADLINE_MS + DEADLINE_PER_POST_MS * posts.length;
  const signal = withDeadline(stopSignal(), deadlineMs);
  const processor = await Processor.start(deployment, {
    analyzer,
    decoder: createRecordDecoder({ maxRecordBytes: Number.POSITIVE_INFINITY, maxTextLength: Number.POSITIVE_INFINITY }),
    monitor: { committed: ignore, published: ignore, expired: ignore, failed: ignore },
    windows: [],
    horizonMs: 0,
    graceMs: 0,
    ledgerBytes: 0,
    summaryBytes: 0,
    commitIntervalMs: 100,
    isLive: false,
  });
  const writer = await log.openWriter();
  try {
    // Corpora repeat ids, so each post goes under its place in the list.
    const records = posts.map(({ text, lang }, index) => ({
      key: `${index}`,
      value: encodePost({ id: `${index}`, text, lang }),
    }));
    await writer.write(outputsByKey(names.posts, partitions.posts, records));
    await Promise.race([processor.untilPublished(signal), processor.fault]);
  } finally {
    await Promise.all([writer.close(), processor.stop()]);
  }
  const scored: ScoredRecord[] = [];
  let count = 0;
  for await (const { records } of follow(deployment, names.scored, signal, { toEnd: true })) {
    for (const { key, value } of records) scored[Number(String(key))] = JSON.parse(String(value));
    count += records.length;
  }
  if (count === posts.length) return scored;
  throw new InputError(
    `Kafka gave back ${count} scored records for ${posts.length} posts within ${Math.round(deadlineMs / 1000)} s`,
  );
}

/** Scores posts with the real pipeline under a throwaway prefix, whose Kafka topics are deleted afterwards. */
export async function scoreThroughKafka(
  posts: readonly Post[],
  analyzer: BatchAnalyzer,
  values: KafkaValues,
): Promise<ScoredRecord[]> {
  const prefix = `${values.prefix}-eval-${randomBytes(4).toString('hex')}`;
  return withDeployment({ ...values, prefix }, await createLogger('warn'), (deployment) =>
    roundTrip(deployment, posts, analyzer).finally(() =>
      deployment.log.admin.deleteTopics(Object.values(deployment.names)),
    ),
  );
}
