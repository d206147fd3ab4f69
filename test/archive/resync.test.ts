import { expect, it, onTestFinished, vi } from 'vitest';
import { Remover } from '../../src/archive/remover.js';
import { createRecordDecoder } from '../../src/formats/records/record-decoder.js';
import { Resyncs } from '../../src/sources/live/resyncs.js';
import { NOON, newArchive, post } from './support.js';

const timeAt = (minute) => new Date((NOON + minute) * 60_000).toISOString();
const frame = (name, minute, kind, more = {}) =>
  JSON.stringify({
    $type: 'message',
    payload: { $type: `a#${kind}`, did: `did:plc:${name}`, time: timeAt(minute), ...more },
  });
const created = (name, rkey, minute, written = minute) =>
  frame(name, minute, 'commit', {
    operation: 'create',
    collection: 'app.bsky.feed.post',
    rkey,
    record: { text: rkey, createdAt: timeAt(written) },
  });

it('deletes the posts that a resync does not send again, once the others have had time to arrive', async () => {
  const { writer, keep, json, logger } = await newArchive();
  const [resyncs, decoder] = [new Resyncs(), createRecordDecoder()];
  const take = (...frames) =>
    keep(
      frames.map((each) => {
        const { id, post: read } = decoder.decode({ key: null, value: Buffer.from(resyncs.mended(each)) });
        if (!read) return { deleted: id };
        const edited_at = read.editedAtMs && new Date(read.editedAtMs).toISOString();
        return post(read.createdAtMs / 60_000 - NOON, 'neutral', undefined, {
          id: read.id,
          text: read.text,
          edited_at,
        });
      }),
    );
  const sent = [];
  const log = {
    admin: { partitionCount: async () => 1 },
    openWriter: async () => ({ write: async ([{ records }]) => sent.push(...records), close: async () => {} }),
  };
  const left = async () => {
    await new Remover(writer, { log, logger, postsTopic: 'posts' }).sweep();
    await writer.flush();
    return (await json('/api/posts?window=all')).posts.map(({ text }) => text).sort();
  };

  await take(
    created('ann', 'gone', 0),
    created('ann', 'kept', 1),
    created('bob', 'other', 2),
    frame('ann', 200, 'sync'),
  );
  expect(await left()).toEqual(['gone', 'kept', 'other']);
  await take(created('ann', 'kept', 200, 1), created('ann', 'new', 201));
  const now = Date.now;
  const later = vi.spyOn(Date, 'now').mockImplementation(() => now() + 61 * 60_000);
  onTestFinished(() => later.mockRestore());
  expect(await left()).toEqual(['kept', 'new', 'other']);
  expect(sent).toEqual([{ key: 'at://did:plc:ann/app.bsky.feed.post/gone', value: null }]);
});
