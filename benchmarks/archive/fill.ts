import { pino } from 'pino';
import { openAnalyzer } from '../../src/analysis/open-analyzer.js';
import { recipeOf } from '../../src/analysis/recipe.js';
import { openWriter } from '../../src/archive/open.js';
import { modelChoiceOf } from '../../src/workspace/model-digest.js';

const HISTORY_MS = 30 * 86_400_000 + 3_600_000;
const TWITTER_EPOCH_MS = 1_288_834_974_657;
const BATCH = 2000;

/** Spreads a number over 32 bits, the same way every time. */
function scrambled(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** An id, an author, followers and a link as X gives them. A few authors write much, and most once or twice. */
function factsOf(index: number, createdAtMs: number, posts: number): string {
  const id = (BigInt(createdAtMs - TWITTER_EPOCH_MS) << 22n) | BigInt(scrambled(index) >>> 10);
  const person = Math.floor((posts / 4) * (scrambled(index + posts) / 2 ** 32) ** 2);
  const author =
    scrambled(person).toString(36) +
    scrambled(person + 1)
      .toString(36)
      .slice(0, 3);
  const followers = Math.floor(10 ** (1 + 4 * (scrambled(person + 2) / 2 ** 32) ** 2));
  const time = new Date(createdAtMs).toISOString();
  return `{"id":"${id}","created_at":"${time}","author":"${author}","followers":${followers},"url":"https://x.com/${author}/status/${id}",`;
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
      const facts = factsOf(index, startMs + Math.floor((index * HISTORY_MS) / posts), posts);
      writer.add([{ key: null, value: facts + scored[index % scored.length] }]);
    }
  }
  await writer.close(Number.POSITIVE_INFINITY);
  await writer.archive.close();
}
