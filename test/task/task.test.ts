import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import kafkajs from 'kafkajs';
import { describe, expect, it } from 'vitest';
import { partitionOf } from '../../src/log/partitioner.js';
import { type PaneRecord, readPaneEntry } from '../../src/panes/pane-records.js';
import { JsonBytes } from '../../src/task/json-bytes.js';
import { originalRecord } from '../../src/task/rejected-record.js';
import { reviewRecord } from '../../src/task/review.js';
import { byGroup, recount } from '../support/recount.js';
import { analyzer, feed, HOUR_MS, hoursAgo, NOW_MS, newPartition, restored, sent, totals } from './feed.js';

const schema = (name: string) =>
  new Ajv({ strict: false }).compile(JSON.parse(readFileSync(`topics/schemas/${name}.json`, 'utf8')));

describe('a task', () => {
  it('writes records that fit the schema and keep any text, blank text included', async () => {
    const isScored = schema('scored');
    await fc.assert(
      fc.asyncProperty(
        fc.oneof(fc.string(), fc.string({ unit: 'binary' })),
        fc.integer({ min: 1e12, max: NOW_MS }),
        async (words, timeMs) => {
          const post = { text: words && `${words} @acme #x`, created_at: new Date(timeMs).toISOString() };
          const { records, scored } = await feed(newPartition(), [post]);
          expect(records).toMatchObject([post]);
          expect(isScored(records[0])).toBe(true);
          expect(String(scored[0].value)).not.toMatch(/\p{Cc}/u);
        },
      ),
      { seed: 1 },
    );
  });

  it('never merges posts with no id, and dates them on arrival', async () => {
    const { records } = await feed(newPartition(), ['Same words', 'Same words']);
    expect(new Set(records.map(({ id }) => id)).size).toBe(2);
    expect(records[0].created_at).toBe(hoursAgo(0));
  });

  it('lets no stand-in date move a post', async () => {
    const post = { id: 'a', text: 'Same words', created_at: hoursAgo(2) };
    const { records } = await feed(newPartition(), [post, { ...post, created_at: hoursAgo(1), undated: true }]);
    expect(records).toMatchObject([post]);
  });

  it('flags what is past the horizon or in the future, and lets neither move the clock', async () => {
    const partition = newPartition();
    const { records, outcomes } = await feed(
      partition,
      [50, -1, 97, 99].map((hours) => ({ text: 'hi', created_at: hoursAgo(hours) })),
    );
    expect(records.map(({ excluded }) => excluded)).toEqual([undefined, 'future', undefined, 'past_horizon']);
    expect(Object.fromEntries(outcomes.excluded)).toEqual({ future: 1, past_horizon: 1 });
    expect(partition.task.counter.clock.newestMs).toBe(NOW_MS - 50 * HOUR_MS);
  });

  it('forwards a post or a delete whose id belongs elsewhere', async () => {
    const id = ['a', 'b', 'c', 'd'].find((key) => partitionOf(key, 2) === 1) as string;
    const { forwarded, scored } = await feed(newPartition({ partitions: 2 }), [{ id, text: 'hi' }, { deletes: id }]);
    expect(scored).toEqual([]);
    expect(forwarded).toEqual([
      {
        key: id,
        value: JSON.stringify({ id, text: 'hi' }),
        headers: { in_time: '1', moodwire_sent_at: String(NOW_MS) },
      },
      { key: id, value: null },
    ]);
  });

  it('rejects a post whose record the broker would refuse, and counts nothing for it', async () => {
    const { rejected, panes } = await feed(newPartition({ maxOutputBytes: 100 }), ['x'.repeat(200)]);
    expect(rejected[0].headers).toMatchObject({ reason: 'output_too_large', truncated_from: '200' });
    expect(schema('rejected')(rejected[0].headers)).toBe(true);
    expect(panes.map(({ key }) => key)).toEqual(['checkpoint']);
  });

  it('keeps the bytes and headers of a rejected record', async () => {
    const partition = newPartition();
    const record = {
      offset: 7,
      timestampMs: 1,
      key: Buffer.from('k'),
      value: Buffer.from([0xff]),
      headers: { id: Buffer.from([1, 0xfe]) },
    };
    const [{ headers }] = (await feed(partition, [record])).rejected;
    expect(originalRecord({ ...record, headers })).toEqual(record);
  });

  it.each([
    ['an hour ahead', -1],
    ['past the horizon', 99],
    ['an hour behind', 2],
  ])('counts a post once, under its right date, after a version dated %s', async (_, hours) => {
    const partition = newPartition();
    const dated = (hoursBack: number) => ({ id: 'a', text: 'the gate', created_at: hoursAgo(hoursBack) });
    const first = await feed(partition, [{ text: 'ho', created_at: hoursAgo(0) }, dated(hours), dated(hours)]);
    const second = await feed(partition, [dated(1), dated(1), dated(-1), { id: 'a', text: 'the gate' }]);
    expect(second.records).toMatchObject([dated(1)]);
    expect(second.records[0].excluded).toBeUndefined();
    expect(totals([...first.panes, ...second.panes])).toEqual({
      [`all ${hoursAgo(0)}`]: [0, 1, 0],
      [`all ${hoursAgo(1)}`]: [0, 1, 0],
    });
  });

  it('analyses no repeat, unless an edit in the same batch has made it news again', async () => {
    const texts: string[] = [];
    const partition = newPartition({}, (posts) => {
      texts.push(...posts.map(({ text }) => text));
      return analyzer.analyzeBatch(posts);
    });
    const versions = (...words: string[]) => words.map((text) => ({ id: 'a', text }));
    await feed(partition, versions('good'));
    await feed(partition, versions('good', 'good'));
    const { records } = await feed(partition, versions('bad', 'good'));
    expect(records.map(({ text }) => text)).toEqual(['bad', 'good']);
    expect(texts).toEqual(['good', 'bad', 'good']);
  });

  it("takes a person's label as an edit, keeps it through a repeat and a restart, and can undo it", async () => {
    const post = { id: 'a', text: 'I love acme', created_at: hoursAgo(1), author: 'ann' };
    const log: PaneRecord[] = [];
    const send = async (...inputs: Parameters<typeof feed>[1]) => {
      const { panes, records } = await feed(restored(log), inputs);
      log.push(...panes);
      return records;
    };
    const [scored] = await send(post);
    const [reviewed] = await send(sent(reviewRecord(scored, [{ topic: 'acme', label: 'negative' }])));
    expect(schema('scored')(reviewed)).toBe(true);
    expect(reviewed).toEqual({
      ...scored,
      topics: [{ topic: 'acme', label: 'negative', score: -1 }],
      reviewed: [{ topic: 'acme', label: 'negative', model_label: 'positive', model_score: scored.topics[0].score }],
    });
    expect(await send(post)).toEqual([]);
    expect(totals(log)).toEqual({ [`all ${hoursAgo(1)}`]: [1, 0, 0], [`acme ${hoursAgo(1)}`]: [0, 0, 1] });
    expect(await send(sent(reviewRecord(reviewed, [])))).toEqual([scored]);
    expect(totals(log)[`acme ${hoursAgo(1)}`]).toEqual([1, 0, 0]);
    expect(await send({ deletes: 'a' }, sent(reviewRecord(scored, [{ topic: 'all', label: 'neutral' }])))).toEqual([
      null,
    ]);
  });

  it('writes the review of a post in a final minute, and leaves that minute alone', async () => {
    const partition = newPartition();
    const { records } = await feed(
      partition,
      [99, 0].map((hours) => ({ id: `${hours}`, text: 'good', created_at: hoursAgo(hours) })),
    );
    partition.task.counter.clock.makeFinalBefore(partition.task.counter.clock.horizonMinute);
    const output = await feed(partition, [sent(reviewRecord(records[0], [{ topic: 'all', label: 'negative' }]))]);
    expect(output.records).toMatchObject([{ id: '99', label: 'negative' }]);
    expect(output.records[0].excluded).toBeUndefined();
    expect(totals(output.panes)).toEqual({});
  });

  it('lets no review bring back an earlier text or date', async () => {
    const partition = newPartition();
    const post = { id: 'a', text: 'I love acme', created_at: hoursAgo(3) };
    const [first] = (await feed(partition, [post])).records;
    const review = sent(reviewRecord(first, [{ topic: 'acme', label: 'irrelevant' }]));
    const out = await feed(partition, [review]);
    expect(out.records).toMatchObject([{ topics: [], reviewed: [{ topic: 'acme', label: 'irrelevant' }] }]);
    expect(schema('scored')(out.records[0])).toBe(true);
    expect(Object.keys(totals(out.panes))).toEqual([`all ${hoursAgo(3)}`]);
    for (const edit of [{ text: 'I hate acme' }, { created_at: hoursAgo(2) }])
      expect((await feed(partition, [{ ...post, ...edit }, review])).records).toMatchObject([edit]);
  });

  it('rejects a review that it cannot read', async () => {
    const record = sent({
      key: 'a',
      value: '{"id":"a","text":"hi"}',
      headers: { moodwire_reviews: '[{"topic":"all"}]' },
    });
    const { rejected } = await feed(newPartition(), [record]);
    expect(rejected).toMatchObject([{ headers: { reason: 'bad_review' } }]);
  });

  it('counts the standing version of each post, whatever the order and wherever it is restored', async () => {
    const texts = ['I love acme', 'I hate acme and globex', 'globex opens at ten'];
    const id = fc.constantFrom('a', 'b', 'c', 'd');
    const version = fc.tuple(id, fc.nat(2)).map(([key, edit]) => ({
      id: key,
      text: texts[edit],
      created_at: hoursAgo(9 - edit),
      edited_at: edit ? hoursAgo(5 - edit) : undefined,
    }));
    const batches = fc.array(fc.array(fc.oneof({ arbitrary: version, weight: 6 }, fc.record({ deletes: id }))));
    await fc.assert(
      fc.asyncProperty(batches, async (inputs) => {
        const panes = new Map<string, string>();
        for (const batch of inputs) {
          const partition = restored([...panes].map(([key, value]) => ({ key, value })));
          const output = await feed(partition, batch);
          for (const { key, value } of output.panes) panes.set(key, String(value));
          expect(
            [...output.outcomes.skips.values()].reduce(
              (sum, count) => sum + count,
              output.records.filter(Boolean).length,
            ),
          ).toBe(batch.length);
        }
        const all = inputs.flat();
        const standing = ['a', 'b', 'c', 'd'].flatMap((key) => {
          if (all.some((input) => 'deletes' in input && input.deletes === key)) return [];
          const versions = all.flatMap((input) => ('id' in input && input.id === key ? [input] : []));
          return versions.toSorted((x, y) => texts.indexOf(y.text) - texts.indexOf(x.text)).slice(0, 1);
        });
        const counted = [...panes].flatMap(([key, value]) => {
          if (key.startsWith('ledger/')) return [];
          const entry = readPaneEntry(key, value);
          return entry.kind === 'counts'
            ? [{ topic: entry.topic, minute: entry.minute, ...entry.counts.figures() }]
            : [];
        });
        const expected = standing.map((post) => ({ ...post, ...analyzer.analyze(post) }));
        expect(byGroup(counted, ({ topic, minute }) => `${topic} ${minute}`)).toEqual(
          recount(expected as never, (topic, timeMs) => `${topic} ${timeMs / 60_000}`),
        );
      }),
      { seed: 2 },
    );
  });
});

it('every score is written as JSON.stringify would', () => {
  const json = new JsonBytes();
  const scores = [null, ...Array.from({ length: 20_001 }, (_, index) => (index - 10_000) / 10_000)];
  for (const score of scores) {
    json.score(score);
    json.raw(' ');
  }
  expect(String(json.take())).toBe(scores.map((score) => `${JSON.stringify(score)} `).join(''));
});

it('keys go to the partitions that kafkajs picks for them', () => {
  const theirs = kafkajs.Partitioners.DefaultPartitioner();
  const partitionMetadata = Array.from({ length: 7 }, (_, partitionId) => ({ partitionId, leader: 0 })) as never;
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.string({ unit: 'binary' })), (key) => {
      expect(partitionOf(key, 7)).toBe(theirs({ topic: 't', partitionMetadata, message: { key, value: null } }));
    }),
    { seed: 3 },
  );
});
