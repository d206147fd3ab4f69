import { expect, it } from 'vitest';
import { readPosts } from '../../src/library.js';
import { scratchFile } from '../support/cli.js';
import { texts } from './rig.js';

it.each([
  [2, 0],
  [2, 2],
  [30_000, 0],
  [30_000, 2],
])('a page of %i posts, indented by %i, keeps the comments that follow them', async (count, indent) => {
  const list = (kind: string) =>
    Array.from({ length: count }, (_, at) => ({ text: `${kind} number ${at}, at some length` }));
  const page = { posts: list('post'), meta: { comments: [{ text: 'no' }] }, comments: list('comment'), next: null };
  const texts = [];
  for await (const { text } of readPosts(scratchFile('page.json', JSON.stringify(page, null, indent))))
    texts.push(text);
  expect(texts).toEqual([...page.posts, ...page.comments].map(({ text }) => text));
});

it('does not take a number of tweets for a text', async () => {
  const records = [{ tweets: '12' }, { tweets: 'good' }, { tweets: 1200, caption: 'bad' }, { text: '12' }];
  const lines = records.map((record) => JSON.stringify(record)).join('\n');
  expect(await texts('counts.jsonl', lines)).toEqual(['1:unknown_shape', 'good', 'bad', '12']);
});
