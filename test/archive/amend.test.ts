import { expect, it } from 'vitest';
import { amend } from '../../src/archive/store/amend.js';
import { sql } from '../../src/archive/store/sql.js';
import { expectApiToRecount } from '../support/api-recount.js';
import { madeUpStream, TOPICS } from './made-up.js';
import { newArchive, post } from './support.js';

it('counts amended posts in place of their earlier results, through later edits, deletes and erasing', async () => {
  const { writer, archive, keep, seal, json, close, folder } = await newArchive({ postsASegment: 1000 });
  const [stream, others] = [madeUpStream(5), madeUpStream(6)];
  await keep(stream.take(600));
  await seal();
  for (const [every, from, to] of [
    [20, '', 'first'],
    [30, 'first', 'second'],
  ] as const) {
    const rows = await archive.read((snapshot) =>
      snapshot.rows<{ serial: number; id: string }>(sql`SELECT serial, id FROM ${snapshot.postsIn()}`),
    );
    const standing = new Map(stream.standing().map((record) => [record.id, record]));
    const lines = rows.flatMap(({ serial, id }) => {
      const [{ label, score, topics, drivers, aspects }] = others.take(20).filter(({ text }) => text);
      const results = { label, score, topics, drivers, aspects };
      return serial % every ? [] : `${JSON.stringify({ serial, ...Object.assign(standing.get(id), results) })}\n`;
    });
    const [segment] = archive.store.contents.manifest.segments;
    await writer.revise((draft) =>
      amend(draft, { segment, lines: Buffer.from(lines.join('')), recipes: new Map([[from, to]]) }),
    );
    expect(archive.store.contents.manifest.segments).toMatchObject([{ posts: segment.posts, made: [{ recipe: to }] }]);
  }
  const later = stream.take(300);
  for (const record of [...stream.standing(), ...later]) record.made_by = 'second';
  await keep(later);
  const standing = JSON.parse(JSON.stringify(stream.standing()));
  await expectApiToRecount(json, standing, TOPICS, 2);
  await close();
  const erased = await newArchive({ folder });
  expect(erased.archive.store.contents.manifest.segments.flatMap(({ amended }) => amended ?? [])).toEqual([]);
  await expectApiToRecount(erased.json, standing, TOPICS, 1);
});

it('stores a topic by the id beside its name', async () => {
  const { keep, json } = await newArchive();
  const verdict = { label: 'negative', score: -0.5 };
  const aspect = { aspect: 'bag', start: 0, end: 3, ...verdict };
  const topics = [
    { topic: 'a', id: 'b', ...verdict },
    { topic: 'b', id: 'a', label: 'neutral', score: 0 },
  ];
  await keep([post(0, 'negative', undefined, { topics, aspects: [{ ...aspect, topics: ['a'] }, aspect] })]);
  const [stored] = (await json('/api/posts')).posts;
  expect(stored.topics.map(({ topic, id, label }) => [topic, id, label])).toEqual([
    ['b', undefined, 'negative'],
    ['a', undefined, 'neutral'],
  ]);
  expect(stored.aspects).toEqual([{ ...aspect, topics: ['b'] }, aspect]);
  expect(stored).not.toHaveProperty('reviewed');
});
