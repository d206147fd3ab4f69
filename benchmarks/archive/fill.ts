import { pino } from 'pino';
import { openAnalyzer } from '../../src/analysis/open-analyzer.js';
import { recipeOf } from '../../src/analysis/recipe.js';
import { openWriter } from '../../src/archive/open.js';
import type { PointerField } from '../../src/archive/store/originals.js';
import { modelChoiceOf } from '../../src/workspace/model-digest.js';

const DAY_MS = 86_400_000;
const HISTORY_MS = 30 * DAY_MS + 3_600_000;
const TWITTER_EPOCH_MS = 1_288_834_974_657;
const BATCH = 2000;
const POINTING = [
  ['repost_of', 0.33],
  ['reply_to', 0.53],
  ['quote_of', 0.56],
] as const;

interface Identity {
  id: string;
  created_at: string;
  author: string;
  followers: number;
}

/** Spreads a number over 32 bits, the same way every time. */
function scrambled(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

const fraction = (value: number): number => (scrambled(value) + 1) / 2 ** 32;

export const authorOf = (person: number): string =>
  scrambled(person).toString(36) +
  scrambled(person + 1)
    .toString(36)
    .slice(0, 3);

/** An id, an author and followers as X gives them. A few authors write much, and most once or twice. */
function identityOf(index: number, startMs: number, posts: number): Identity {
  const createdAtMs = startMs + Math.floor((index * HISTORY_MS) / posts);
  const id = String((BigInt(createdAtMs - TWITTER_EPOCH_MS) << 22n) | BigInt(scrambled(index) >>> 10));
  const person = Math.floor((posts / 4) * (scrambled(index + posts) / 2 ** 32) ** 2);
  const author = authorOf(person);
  const followers = Math.floor(10 ** (1 + 4 * (scrambled(person + 2) / 2 ** 32) ** 2));
  return { id, created_at: new Date(createdAtMs).toISOString(), author, followers };
}

/**
 * A third of the posts are reposts, a fifth replies and one in thirty a quote. They come minutes to a day after their
 * original. Replies go to any post; the others to ever fewer, by a power law, so that some draw thousands.
 */
function pointerOf(index: number, posts: number): [field: PointerField, original: number] | undefined {
  const kind = fraction(index + 2 * posts);
  const [field] = POINTING.find(([, upTo]) => kind < upTo) ?? [];
  const earlier = index - Math.ceil(((posts * DAY_MS) / HISTORY_MS) * fraction(index + 3 * posts) ** 4);
  const stride = field === 'reply_to' ? 1 : 4 ** Math.floor(9 * fraction(index + 4 * posts));
  return field && earlier >= 0 ? [field, earlier - (earlier % stride)] : undefined;
}

/** Scores the texts once, and archives them over and over as the posts of the last 30 days. */
export async function fillArchive(
  folder: string,
  posts: number,
  texts: readonly string[],
  topics: string,
): Promise<void> {
  const analyzer = await openAnalyzer({ model: 'learned', topics, aspects: true, drivers: 'all' });
  const made_by = recipeOf(modelChoiceOf('learned').digest, analyzer.topics).digest;
  const scored: string[] = [];
  for (let at = 0; at < Math.min(posts, texts.length); at += BATCH) {
    const batch = texts.slice(at, at + BATCH).map((text) => ({ text, lang: 'en' }));
    for (const [index, analysis] of (await analyzer.analyzeBatch(batch)).entries()) {
      const drivers = analysis.drivers?.map((driver) => ({ ...driver, share: Math.round(driver.share * 1e4) / 1e4 }));
      scored.push(JSON.stringify({ ...batch[index], ...analysis, drivers, made_by }).slice(1));
    }
  }
  const writer = await openWriter(folder, { maxBytes: Number.POSITIVE_INFINITY, logger: pino() });
  if (!writer) throw new Error(`another process is writing ${folder}`);
  const startMs = Date.now() - HISTORY_MS;
  for (let first = 0; first < posts; first += BATCH) {
    await writer.room();
    for (let index = first; index < Math.min(posts, first + BATCH); index++) {
      const own = identityOf(index, startMs, posts);
      const [field, original = index] = pointerOf(index, posts) ?? [];
      const { id, author } = identityOf(original, startMs, posts);
      const pointing = field && { [field]: { id, author }, repost: field === 'repost_of', reply: field === 'reply_to' };
      const facts = JSON.stringify({ ...own, url: `https://x.com/${own.author}/status/${own.id}`, ...pointing });
      const results = scored[(field === 'repost_of' ? original : index) % scored.length];
      writer.add([{ key: null, value: `${facts.slice(0, -1)},${results}` }]);
    }
  }
  await writer.close(Number.POSITIVE_INFINITY);
  await writer.archive.close();
}
