import { seeded } from '../support/api-recount.js';
import { NOON } from './support.js';

export const TOPICS = ['acme', 'zenith', 'quiet'];
const LABELS = ['positive', 'neutral', 'negative', 'negative', 'unscored'];
const WORDS = ['late', 'lost', 'great', 'rude', 'café', 'thanks', 'slow', 'wow', '😡'];

/** A stream of scored records with edits and deletes, a little out of order, and the records that it leaves standing. */
export function madeUpStream(seed: number) {
  const { random, below, pick } = seeded(seed);
  const standing = new Map();
  const deleted = new Set<string>();
  let made = 0;
  const some = <T>(make: () => T) => (random() < 0.5 ? Array.from({ length: 1 + below(3) }, make) : undefined);
  const verdict = () => {
    const label = pick(LABELS);
    return { label, score: label === 'unscored' ? null : (below(20_000) - 10_000) / 10_000 };
  };
  const record = (id: string) =>
    JSON.parse(
      JSON.stringify({
        id,
        created_at: new Date(
          (NOON + 3 * made - below(random() < 0.02 ? 3 * made : 20)) * 60_000 + below(60_000),
        ).toISOString(),
        text: `${pick(WORDS)} ${pick(WORDS)} secret-${made++}-`,
        ...verdict(),
        topics: TOPICS.filter((_, at) => random() < [0.5, 0.3, 0.02][at]).map((topic) => ({ topic, ...verdict() })),
        model: 'test',
        lang: pick(['en', 'en', 'es', undefined]),
        emotion: pick(['joy', 'anger', undefined]),
        author: pick([undefined, `user${below(30)}`, `User${below(30)}`]),
        followers: pick([undefined, below(1000)]),
        fields: pick([undefined, { city: pick(WORDS) }]),
        drivers: some(() => ({ term: pick(WORDS), start: 0, end: 2, share: pick([-1.5, 0.75]) })),
        hashtags: some(() => pick(['Fail', 'fail', 'win', 'Été', 'acme'])),
        aspects: some(() => ({
          aspect: pick(['bag', 'seat', 'crew']),
          start: 0,
          end: 2,
          ...verdict(),
          topics: pick([undefined, [pick(TOPICS)]]),
        })),
      }),
    );
  const next = () => {
    const id = random() < 0.15 && made > 0 ? `id${below(made)}` : `id${made}`;
    if (id !== `id${made}` && random() < 0.5) {
      standing.delete(id);
      deleted.add(id);
      return { deleted: id };
    }
    return deleted.has(id) ? record(id) : standing.set(id, record(id)).get(id);
  };
  return { take: (count: number) => Array.from({ length: count }, next), standing: () => [...standing.values()] };
}
