import { MINUTE_MS } from '../duration.js';
import type { Post } from '../formats/post.js';
import { encodePost } from '../formats/records/encode-post.js';
import { pause } from '../log/pause.js';
import { DEMO_BRANDS, type DemoBrand } from './demo-brands.js';
import { type Random, storyPost, usualPost } from './demo-posts.js';
import type { Source, SourceBatch, SourceRecord } from './source.js';

const HISTORY_MS = 180 * MINUTE_MS;
const HISTORY_BATCH_MS = 2 * MINUTE_MS;
const LIVE_BATCH_MS = 250;
/** In each tick, each brand has a small chance of a post. */
const TICK_MS = 10;

/** The brand's post in one tick, if it has one. A story's posts come at an even pace, so that their number is known. */
function postAt(brand: DemoBrand, sinceStartMs: number, random: Random): Post | undefined {
  const { story } = brand;
  const sinceFirstMs = sinceStartMs - (story?.startMinute ?? 0) * MINUTE_MS;
  const inStoryMs = sinceFirstMs % ((story?.everyMinutes ?? 60) * MINUTE_MS);
  const isInStory = story !== undefined && sinceFirstMs >= 0 && inStoryMs < story.minutes * MINUTE_MS;
  if (isInStory && inStoryMs % Math.round(1000 / story.perSecond) < TICK_MS) return storyPost(brand, story, random);
  const perSecond = brand.perSecond * (isInStory ? 1 - (story.crowding ?? 0) : 1);
  return (random() * 1000) / TICK_MS < perSecond ? usualPost(brand, random) : undefined;
}

/**
 * Made-up posts about the brands of topics/demo.yaml: three hours of history, then a live feed. At start-up one brand
 * is in a crisis, one has a viral phrase, and one has just had a flood of copies. Each comes back every hour.
 */
export function demoSource(random: Random = Math.random): Source {
  return {
    name: 'demo',
    async *read(cursor, signal): AsyncGenerator<SourceBatch> {
      const startMs = Date.now();
      let fromMs = Math.max(startMs - HISTORY_MS, Number(cursor) || 0);
      while (!signal.aborted) {
        const toMs = Math.max(fromMs, Math.min(fromMs + HISTORY_BATCH_MS, Date.now()));
        const records: SourceRecord[] = [];
        for (let atMs = fromMs; atMs < toMs; atMs += TICK_MS) {
          for (const brand of DEMO_BRANDS) {
            const post = postAt(brand, atMs - startMs, random);
            if (!post) continue;
            const id = `demo-${brand.name.toLowerCase()}-${atMs}`;
            const url = `https://social.example/${post.author}/${id}`;
            records.push({ key: id, value: encodePost({ ...post, id, url, createdAtMs: atMs }) });
          }
        }
        const isCaughtUp = toMs - fromMs < HISTORY_BATCH_MS;
        fromMs = toMs;
        if (records.length > 0) yield { records, cursor: String(toMs) };
        await pause(isCaughtUp ? LIVE_BATCH_MS : 0, signal);
      }
    },
  };
}
