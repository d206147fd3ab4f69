import { DAY_MS } from '../duration.js';
import type { Log } from '../log/log.js';
import type { TopicNames } from '../log/names.js';
import type { Archive } from './archive.js';
import { sendByKey } from './deployment.js';
import { erasureId, type Removal, removalOf, removedIds } from './removals.js';
import type { Remover } from './remover.js';

export interface Erased {
  /** How many the archive had. Null where there is no archive to ask. */
  posts: number | null;
  /** They are in no answer any more. Otherwise they go once a processor has passed the request on. */
  done: boolean;
  /** A time, or `never`. Null without Kafka. */
  kafka_expires_at: string | null;
  notice: string;
}

export interface Places {
  archive?: Archive | undefined;
  /** Where this process writes the archive. */
  remover?: Remover | undefined;
  kafka?: { log: Log; names: TopicNames } | undefined;
}

/** Longer than anyone waits: Kafka's own default for the compaction lag is the greatest number there is. */
const NEVER_MS = 100 * 366 * DAY_MS;

/** Kafka deletes a whole segment at a time, once the newest record in it has expired. */
function lifeMs(config: Record<string, string>): number {
  const ms = (key: string): number => (Number(config[key]) >= 0 ? Number(config[key]) : NEVER_MS);
  const policy = config['cleanup.policy'] ?? 'delete';
  return Math.min(
    policy.includes('delete') ? ms('retention.ms') + ms('segment.ms') : NEVER_MS,
    policy.includes('compact') ? ms('max.compaction.lag.ms') : NEVER_MS,
  );
}

async function kafkaCopies(log: Log, names: TopicNames): Promise<Pick<Erased, 'kafka_expires_at' | 'notice'>> {
  const topics = [names.posts, names.rejected, names.scored];
  const lives = await Promise.all(topics.map(async (topic) => lifeMs(await log.admin.config(topic))));
  const longestMs = Math.max(...lives);
  const topic = topics[lives.indexOf(longestMs)];
  if (longestMs >= NEVER_MS)
    return { kafka_expires_at: 'never', notice: `Kafka keeps its own copies for good: give ${topic} a retention.` };
  const at = new Date(Date.now() + longestMs).toISOString();
  return { kafka_expires_at: at, notice: `Kafka's own copies expire by ${at}, last those in ${topic}.` };
}

/** Deletes all that an author has posted up to now, from every archive of a deployment. */
export async function eraseAuthor(author: string, { archive, remover, kafka }: Places): Promise<Erased> {
  const id = erasureId(author, Date.now());
  const copies = kafka
    ? await kafkaCopies(kafka.log, kafka.names)
    : { kafka_expires_at: null, notice: 'moodwire has no other copies. Your own files and exports are as they were.' };
  await archive?.refresh();
  const found = await archive?.read((snapshot) => removedIds(snapshot, [removalOf(id) as Removal]));
  if (kafka) await sendByKey(kafka.log, kafka.names.posts, [{ key: id, value: null }]);
  await remover?.remove(id);
  return { posts: found?.filter(({ isKept }) => isKept).length ?? null, done: remover !== undefined, ...copies };
}
