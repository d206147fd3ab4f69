import { basename } from 'node:path';
import type { BatchAnalyzer } from '../analysis/batch-analyzer.js';
import type { Analysis } from '../analysis/scored-post.js';
import { CARRIED_FIELDS, type Post } from '../formats/post.js';
import type { Row } from '../formats/read-files.js';
import { JsonBytes } from '../task/json-bytes.js';
import { scoredPost } from '../task/scored-record.js';
import { writeScored } from '../task/write-scored.js';

/** Posts as one list of plain values, which crosses to another thread several times faster than objects do. */
export type FlatPosts = Post[keyof Post][];

/** Gives every post one object shape. */
const BLANK_POST = Object.fromEntries(
  ['id', 'text', 'createdAtMs', 'editedAtMs', 'lang', ...CARRIED_FIELDS].map((name) => [name, undefined]),
);

/** A post with no id takes its file and line as one. */
export function postsWithIds(rows: readonly Row[]): Post[] {
  const fileName = basename(rows[0].file);
  const posts: Post[] = [];
  for (const row of rows) {
    if (row.kind !== 'post') continue;
    row.post.id ??= `${fileName}:${row.line}`;
    posts.push(row.post);
  }
  return posts;
}

export function flatten(posts: readonly Post[]): FlatPosts {
  const flat: FlatPosts = [];
  for (const post of posts) {
    flat.push(post.id, post.text, post.createdAtMs, post.editedAtMs, post.lang);
    for (const name of CARRIED_FIELDS) flat.push(post[name]);
  }
  return flat;
}

export function unflatten(flat: FlatPosts): Post[] {
  const posts: Post[] = [];
  for (let at = 0; at < flat.length; ) {
    const post: Record<string, unknown> = {
      ...BLANK_POST,
      id: flat[at++],
      text: flat[at++],
      createdAtMs: flat[at++],
      editedAtMs: flat[at++],
      lang: flat[at++],
    };
    for (const name of CARRIED_FIELDS) {
      const value = flat[at++];
      if (value !== undefined) post[name] = value;
    }
    posts.push(post as unknown as Post);
  }
  return posts;
}

/** Turns posts into the lines of `moodwire score`. It waits only if the model does. */
type LineScorer = (posts: Post[]) => Buffer | Promise<Buffer>;

export async function lineScorer(analyzer: BatchAnalyzer, asCsv?: boolean): Promise<LineScorer> {
  const csv = asCsv ? await import('./scored-csv.js') : undefined;
  const json = new JsonBytes();
  const linesOf = (posts: Post[], analyses: Analysis[]): Buffer => {
    const nowMs = Date.now();
    const scored = posts.map((post, index) => scoredPost(post, analyses[index], post.id as string, nowMs));
    if (csv) return csv.csvRows(scored);
    for (const post of scored) {
      writeScored(json, post);
      json.raw('\n');
    }
    return json.take();
  };
  return (posts) => {
    const analyses = analyzer.analyzeBatch(posts);
    return Array.isArray(analyses) ? linesOf(posts, analyses) : analyses.then((each) => linesOf(posts, each));
  };
}
