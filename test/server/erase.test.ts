import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { eraseAuthor } from '../../src/archive/erase-author.js';
import { Remover } from '../../src/archive/remover.js';
import { topicNames } from '../../src/log/names.js';
import { newArchive, onDisk, post } from '../archive/support.js';
import { Moodwire, moodwire, scratchFile, scratchFolder } from '../support/cli.js';

const rows = [
  { id: 'a100000001', author: 'SecretΣ', text: 'I love my hidden words' },
  { id: 'a100000002', author: 'fan', text: 'I love my hidden words', repost: true, repost_of: { author: 'secretσ' } },
  { id: 'a100000003', author: 'critic', text: 'I hate it', reply_to: { id: 'a100000000', author: 'secretσ' } },
  { id: 'a100000004', author: 'other', text: 'I love it' },
].map((row) => JSON.stringify({ ...row, created_at: '2015-02-20T12:00:00Z' }));

it('erases an author through the API and by the command, for good', async () => {
  const [file, data, TMPDIR] = [scratchFile('posts.jsonl', rows.join('\n')), scratchFolder(), scratchFolder()];
  const run = new Moodwire(['run', file, '--data', data, '--port', 0], { env: { TMPDIR } });
  const url = await run.url();
  const authors = async () => (await (await fetch(`${url}/api/posts`)).json()).posts.map(({ author }) => author).sort();
  const erase = (author) =>
    fetch(`${url}/api/erase`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ author }),
    });
  await expect.poll(authors).toHaveLength(4);
  expect((await erase('@')).status).toBe(400);
  expect(await (await erase('@SECRETΣ')).json()).toMatchObject({ posts: 2, done: true, kafka_expires_at: null });
  expect(await authors()).toEqual(['critic', 'other']);
  await run.stop('SIGKILL');

  await moodwire(['run', file, '--data', data, '--port', 0, '--exit-at-end'], { env: { TMPDIR } });
  expect(await moodwire(['erase', 'other', '--data', data])).toContain('Posts erased: 1.');
  const disk = await onDisk(data);
  expect(disk).toContain('critic');
  expect(disk).not.toMatch(/secret|hidden|"other"/i);
  expect(readdirSync(TMPDIR)).toEqual([]);
});

it.each([
  ['604800000', 14],
  ['-1', 'never'],
])("sends the request through Kafka, and says when Kafka's copies expire (retention %s)", async (retention, days) => {
  const { archive, writer, keep, json } = await newArchive();
  await keep([post(0, 'positive', 'acme', { author: 'ann' }), post(0, 'positive', 'acme', { author: 'bob' })]);
  const sent = [];
  const config = async () => ({ 'cleanup.policy': 'delete', 'retention.ms': retention, 'segment.ms': '604800000' });
  const log = {
    admin: { partitionCount: async () => 1, config },
    openWriter: async () => ({ write: async ([{ records }]) => sent.push(...records), close: async () => {} }),
  };
  const erased = await eraseAuthor('Ann', { archive, kafka: { log, names: topicNames('test') } });
  expect(erased).toMatchObject({ posts: 1, done: false });
  expect(Math.round((Date.parse(erased.kafka_expires_at) - Date.now()) / 86_400_000) || erased.kafka_expires_at).toBe(
    days,
  );
  await new Remover(writer).remove(sent[0].key);
  expect((await json('/api/posts')).posts).toMatchObject([{ author: 'bob' }]);
});

it('exports no review of a deleted or erased post whose id names its author', async () => {
  const rows = ['deleted', 'erased', 'stays'].map((author) => ({
    id: `at://did:plc:${author}/app.bsky.feed.post/1`,
    author,
    text: 'I love it',
    created_at: '2015-02-20T12:00:00Z',
    reviewed: [{ topic: 'all', label: 'negative' }],
  }));
  const data = scratchFolder();
  const fileOf = (posts: object[]) => scratchFile('posts.json', JSON.stringify(posts));
  const run = (posts: object[]) => moodwire(['run', fileOf(posts), '--data', data, '--port', 0, '--exit-at-end']);
  const named = async () => [
    ...new Set((await moodwire(['workspace', 'export', '--data', data])).match(/did:plc:\w+/g)),
  ];
  await run(rows);
  await run([{ id: rows[0].id, deleted: true }]);
  expect((await named()).sort()).toEqual(['did:plc:erased', 'did:plc:stays']);
  await moodwire(['erase', 'erased', '--data', data]);
  expect(await named()).toEqual(['did:plc:stays']);
});
