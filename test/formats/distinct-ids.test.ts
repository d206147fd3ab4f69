import { execFileSync } from 'node:child_process';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readFiles } from '../../src/formats/read-files.js';
import { folder, rowsAt, saved } from './rig.js';

const idsIn = async (...contents) => {
  const paths = contents.map((content, index) => saved(`file-${index}`, content));
  return (await rowsAt(paths, { idsAsWritten: false })).map((row) => row.post?.id ?? row.id);
};
const countIn = async (...contents) => new Set(await idsIn(...contents)).size;
const lines = (...posts) => posts.map((post) => `${JSON.stringify(post)}\n`).join('');
const NOVEMBER = 'id,date,text\n1,2026-11-01,bad\n2,2026-11-02,awful\n';
const DECEMBER = 'id,date,text\n1,2026-12-01,good\n2,2026-12-02,awful\n';
const LONG = '1050118621198921729';

it('keeps the rows of tables apart, even in separate runs, and still knows a repeat', async () => {
  expect(new Set([...(await idsIn(NOVEMBER)), ...(await idsIn(DECEMBER))]).size).toBe(4);
  expect(await countIn(NOVEMBER + DECEMBER)).toBe(4);
  expect(await countIn(NOVEMBER, DECEMBER, NOVEMBER)).toBe(4);
});

it.each([
  ["an author's id", [`id,text\n${LONG},a\n${LONG},b\n${LONG},a\n`], 2],
  ['a constant', ['id,text\ntweet,a\ntweet,b\ntweet,c\n'], 3],
  ['row numbers in JSON', [lines({ id: 1, text: 'a' }), lines({ id: 1, text: 'b' }), lines({ id: 1, text: 'b' })], 2],
  ['joined files', [lines({ id: 1, text: 'a', date: '2026-11-01' }, { id: 1, text: 'b', date: '2026-12-01' })], 2],
  ['two authors', [lines({ id: 1, text: 'a', author: 'ann' }, { id: 1, text: 'a', author: 'bob' })], 2],
  [
    "a thread's id",
    [lines(...['ann', 'bob', 'bob'].map((author, at) => ({ post_id: LONG, author, text: `${at}` })))],
    3,
  ],
  [
    'an edited row of another file',
    [
      lines({ id: '1', text: 'a', date: '2026-11-01' }),
      lines({ id: '1', text: 'b', date: '2026-12-01', edited_at: '2026-12-02' }),
    ],
    2,
  ],
])('does not merge posts under %s', async (_, contents, count) => expect(await countIn(...contents)).toBe(count));

it('takes ids that a spreadsheet has cut to 15 digits for none', async () =>
  expect(await idsIn('id,text\n570306133677760000,a\n570306133677761000,b\n')).toEqual([undefined, undefined]));

it.each([
  [lines({ id: '1', text: 'a' }, { id: '1', text: 'b' }, { id: '1', deleted: true })],
  [lines({ id: '1', text: 'a' }, { id: '1', text: 'b' }), lines({ id: '1', text: 'a' }, { id: '1', text: 'b' })],
  [lines({ id: '1', text: 'a' }), lines({ id: '1', text: 'b', edited_at: '2027-01-01' })],
  ['id,text,edited_at\n1,a,\n1,b,2027-01-01\n'],
])('leaves the ids of edits and deletes as they are (%#)', async (...contents) =>
  expect(new Set(await idsIn(...contents))).toEqual(new Set(['1'])),
);

it.each([
  ['a list', (text) => JSON.stringify([{ id: 30, text }])],
  ['lines', (text) => lines({ id: 0, text })],
])('keeps numbered JSON apart in separate runs: %s', async (_, file) => {
  expect(await idsIn(file('a'))).not.toEqual(await idsIn(file('b')));
  expect(await idsIn(file('a'))).toEqual(await idsIn(file('a')));
});

it('leaves the numbers of a feed that do not count from the start', async () =>
  expect(await idsIn(lines({ id: 4711, text: 'a' }))).toEqual(['4711']));

it.each([[1], ['1']])('sends an edit and a delete to the latest post with the id %j', async (id) => {
  const later = lines({ id, text: 'b' }, { id, text: 'c' }, { id, text: 'd', edited_at: '2027-01-01' });
  const [earlier, ...ids] = await idsIn(lines({ id, text: 'a' }), later, lines({ id, deleted: true }));
  expect(ids).toEqual(Array(4).fill(ids[0]));
  expect(ids[0]).not.toBe(earlier);
});

it("deletes a table's row by its number", async () => {
  const ids = await idsIn(NOVEMBER, lines({ id: '2', deleted: true }));
  expect(ids[2]).toBe(ids[1]);
});

it('remembers ids as its table grows', async () => {
  const file = (word) => lines(...Array.from({ length: 5000 }, (_, id) => ({ id, text: `${word} ${id}` })));
  expect(await countIn(file('a'), file('b'), file('a'), file('b'))).toBe(10_000);
});

it('knows a dated row with no id in any file or run, and keeps its twins within one', async () => {
  const [early, twin, late] = ['2026-11-01,ann,bad\n', '2026-11-02,bob,good\n', '2026-11-03,bob,good\n'];
  const [first, second] = [early + twin + twin, twin + late].map((rows) => `date,author,text\n${rows}`);
  expect([await countIn(first), await countIn(first, first), await countIn(second, first)]).toEqual([3, 3, 4]);
  expect(new Set([...(await idsIn(first)), ...(await idsIn(second))]).size).toBe(4);
  expect(await countIn(first, lines({ text: 'bad', author: 'ann', created_at: '2026-11-01T00:00:00Z' }))).toBe(3);
  expect(await countIn(first, first.replaceAll('ann', 'cat'))).toBe(4);
  expect(await idsIn('text,author\nbad,ann\n')).toEqual([undefined]);
});

it("points a reply at its parent's row", async () => {
  const path = saved('thread.csv', 'id,text,reply_to\n1,bad,\n2,sorry,1\n');
  const [parent, reply] = await rowsAt(path, { idsAsWritten: false });
  expect([parent.post.id, reply.post.reply_to.id]).toEqual([expect.stringMatching(/^1~/), parent.post.id]);
});

it('does so too where the reply comes first, in each of two files', async () => {
  const thread = (word) => `id,text,reply_to\n4,${word} d,9\n3,${word} c,2\n2,${word} b,1\n1,${word} a,\n`;
  const paths = ['old', 'new'].map((word) => saved(`${word}.csv`, thread(word)));
  const posts = (await rowsAt(paths, { idsAsWritten: false })).map(({ post }) => post);
  const parentOf = ({ reply_to }) => posts.find(({ id }) => id === reply_to?.id)?.text ?? reply_to?.id;
  expect(posts.map((post) => `${post.text} < ${parentOf(post)}`).sort()).toEqual(
    ['new', 'old'].flatMap((is) => [`${is} a < undefined`, `${is} b < ${is} a`, `${is} c < ${is} b`, `${is} d < 9`]),
  );
});

it('holds only so many replies for parents that never come', async () => {
  const rows = Array.from({ length: 40_000 }, (_, at) => `${at},reply,${at + 1e6}\n`);
  const path = saved('orphans.csv', `id,text,reply_to\n${rows.join('')}40000,last,\n`);
  const texts = (await rowsAt(path, { idsAsWritten: false })).map(({ post }) => post.text);
  expect([texts.length, texts[0]]).toEqual([40_001, 'reply']);
});

it('keeps an edit behind its post, while that waits for a parent', async () => {
  const path = saved('edited.jsonl', lines({ id: 1, text: 'old', reply_to: 9 }, { id: 1, text: 'new' }));
  const [first, last] = (await rowsAt(path, { idsAsWritten: false })).map(({ post }) => post);
  expect([first.text, last.text, last.id]).toEqual(['old', 'new', first.id]);
});

it.skipIf(process.platform === 'win32')('holds back no reply of a named pipe, which may be a live feed', async () => {
  const path = join(folder, 'feed.jsonl');
  execFileSync('mkfifo', [path]);
  const batches = readFiles([path]);
  const [first, feed] = [batches.next(), await open(path, 'w')];
  await feed.write(lines({ id: 1, text: 'reply', reply_to: 9 }, { id: 2, text: 'later' }));
  expect((await first).value[0].post.text).toBe('reply');
  await feed.close();
  await batches.return(undefined);
});
