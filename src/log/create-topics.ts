import { CreationRefusedError } from './failures.js';
import type { Connection } from './follow.js';
import type { TopicSpec } from './log.js';

/** These only pace compaction, and MSK Serverless lets nobody set them. */
const TUNING = ['segment.bytes', 'max.compaction.lag.ms', 'delete.retention.ms'];

const untuned = (spec: TopicSpec): TopicSpec => ({
  ...spec,
  config: Object.fromEntries(Object.entries(spec.config).filter(([name]) => !TUNING.includes(name))),
});

/** Creates Kafka topics, and leaves their tuning to a cluster that refuses it. */
export async function createTopics({ log, logger }: Connection, specs: TopicSpec[]): Promise<void> {
  try {
    await log.admin.createTopics(specs);
  } catch (error) {
    if (!(error instanceof CreationRefusedError)) throw error;
    await log.admin.createTopics(specs.map(untuned));
    logger.warn(
      `the cluster keeps its own ${TUNING.join(', ')}, so it decides how soon a deleted post's text is compacted away`,
    );
  }
}
