import { expect, it } from 'vitest';
import { Moodwire, moodwire, scratchFile, scratchFolder } from '../support/cli.js';

const ANN = { id: '1050118621198921729', author: 'ann' };
const POSTS = [{}, { repost_of: ANN }, { reply_to: ANN, quote_of: { id: 'other' } }].map((pointers, at) => ({
  id: at === 0 ? ANN.id : `p${at}`,
  text: 'My bag is lost',
  created_at: `2026-11-0${3 - at}T09:00:00Z`,
  ...pointers,
}));
const linesOf = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const pointersIn = (posts) => posts.map(({ repost_of, reply_to, quote_of }) => ({ repost_of, reply_to, quote_of }));

it('keeps what posts point to through the archive and each export, which reads back', async () => {
  const data = scratchFolder();
  const path = scratchFile('posts.jsonl', POSTS.map((post) => JSON.stringify(post)).join('\n'));
  await moodwire(['run', path, '--data', data, '--exit-at-end', '--port', 0]);
  const url = await new Moodwire(['dashboard', '--data', data, '--port', 0]).url();
  const { posts } = await (await fetch(`${url}/api/posts?window=all`)).json();
  expect(pointersIn(posts)).toEqual(pointersIn(POSTS));

  const exports = [scratchFile('scored.csv', await moodwire(['score', path, '--csv']))];
  for (const format of ['csv', 'jsonl', 'parquet']) {
    const response = await fetch(`${url}/api/posts?format=${format}&window=all`);
    exports.push(scratchFile(`posts.${format}`, Buffer.from(await response.arrayBuffer())));
  }
  const again = linesOf(await moodwire(['score', ...exports]));
  expect(pointersIn(again)).toEqual(exports.flatMap(() => pointersIn(POSTS)));
  expect(again.filter(({ fields }) => fields)).toEqual([]);
});
