// An answer as an assistant should get it: short, and with strangers' words marked.
import { postsIn } from '../../panes/counts.js';
import type { ScoredRecord } from '../../task/scored-record.js';
import type { Point } from '../api/answers.js';

const MOST_CHARACTERS_A_POST = 400;
/** What only a page draws, or repeats what stands beside it. */
const LEFT_OUT = new Set(['sparkline', 'spans', 'example_ids', 'notify', 'praised_kind', 'blamed_kind']);

const cut = (text: string): string =>
  text.length > MOST_CHARACTERS_A_POST ? `${[...text.slice(0, MOST_CHARACTERS_A_POST)].slice(0, -1).join('')}…` : text;

function shortPost(post: ScoredRecord, topic: string | undefined): object {
  const { id, created_at, text, author, followers, engagement, url, lang, emotion } = post;
  const { label, score } = post.topics.find((verdict) => verdict.topic.toLowerCase() === topic?.toLowerCase()) ?? post;
  // With no topic named, a limited caller's filters still go by their own.
  const topics = topic ? undefined : post.topics.map(({ topic, label }) => ({ topic, label }));
  return { id, created_at, text, label, score, topics, author, followers, engagement, url, lang, emotion };
}

function shortPoint(point: Point): object {
  const { start, coverage, net } = point;
  const posts = coverage === 'none' ? null : postsIn(point);
  return { start, posts, net, coverage: coverage === 'full' ? undefined : coverage };
}

/** A post's label is the one towards `topic`. */
export function shortened(value: unknown, topic: string | undefined): unknown {
  if (typeof value === 'number') return Math.round(value * 1000) / 1000;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => shortened(item, topic));
  const own = 'model' in value && 'text' in value ? shortPost(value as ScoredRecord, topic) : value;
  const entries = Object.entries(own).flatMap(([name, part]): [string, unknown][] => {
    if (LEFT_OUT.has(name)) return [];
    if (name === 'text' && 'id' in own && !('date' in own)) return [['untrusted_text', part && cut(part)]];
    return [[name, shortened(name === 'points' ? part.map(shortPoint) : part, topic)]];
  });
  return Object.fromEntries(entries);
}
