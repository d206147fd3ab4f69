import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { partitionOf } from '../../src/log/partitioner.js';
import { eventually, moodwire } from '../support/cli.js';
import { hasKafka, type KcatRecord, latest } from '../support/kafka.js';
import {
  asFile,
  asRecords,
  HOUR_MS,
  IS_FULL_SIZE,
  makePosts,
  PARTITIONS,
  POST_COUNT,
  SCENARIO_DRIVERS,
  Scenario,
} from '../support/scenario.js';

function shuffled<T>(items: T[]) {
  const ranks = fc.sample(fc.noBias(fc.nat()), { seed: 6, numRuns: items.length });
  return [...items.keys()].sort((a, b) => ranks[a] - ranks[b]).map((index) => items[index]);
}

describe.runIf(hasKafka).each(SCENARIO_DRIVERS)('totals stay exact on %s', (driver) => {
  it('with shuffled posts, one partition hours behind, and a post dated 2099', async () => {
    const scenario = new Scenario(driver);
    const future = { id: 'future', text: 'I love my job', created_at: '2099-01-01T00:00:00.000Z', author: 'u1' };
    const posts = [future, ...shuffled(makePosts(3 * HOUR_MS))];
    const isBehind = ({ id }: { id: string }) => id !== 'future' && partitionOf(id, PARTITIONS) === 1;
    const member = scenario.start();
    await scenario.send(asRecords(posts.filter((post) => !isBehind(post))));
    await eventually(async () => expect((await scenario.read('timeline')).length).toBeGreaterThan(180));
    await scenario.send(asRecords(posts.filter(isBehind)));
    await scenario.finish();
    await member.stop();
    const scored = await scenario.expectExact([asFile(posts)], POST_COUNT + 1);
    expect(scored.filter(({ excluded }) => excluded)).toMatchObject([{ id: 'future', excluded: 'future' }]);
    expect(latest(await scenario.read('polarity')).map(({ end }) => end.slice(0, 10))).not.toContain('2099-01-01');
  });

  it('at full speed and at a pace, in two deployments on one cluster', async () => {
    const [fast, paced] = [new Scenario(driver), new Scenario(driver, undefined, 2)];
    const file = asFile(makePosts());
    const member = await paced.start().ready();
    await Promise.all([fast.replay(file), paced.replay(file, '--rate', POST_COUNT / (IS_FULL_SIZE ? 20 : 3))]);
    await Promise.all([fast.finish(), paced.finish()]);
    await member.stop();
    const byId = (records: { id: string }[]) => Object.fromEntries(records.map((record) => [record.id, record]));
    expect(byId(await paced.expectExact([file], POST_COUNT))).toEqual(byId(await fast.expectExact([file], POST_COUNT)));
  });

  it('with a backlog of ten days from a producer that uses no keys', async () => {
    const scenario = new Scenario(driver);
    const posts = makePosts();
    const records = asRecords(posts).map(({ value }) => ({ key: null, value }));
    await scenario.send(records);
    const member = scenario.start();
    await scenario.finish();
    await scenario.expectExact([asFile(posts)], POST_COUNT);
    const isClosing = ({ key, payload }: KcatRecord) => key?.startsWith('counts/') && payload === null;
    await eventually(async () => expect((await scenario.read('panes')).some(isClosing)).toBe(true));
    await member.stop();
  });

  it('when 1% of records are empty, binary, oversized or null', async () => {
    const scenario = new Scenario(driver);
    const posts = makePosts();
    const binary = Buffer.from([0xff, 0xfe, 0, 7]);
    const junk = ['', binary, 'x'.repeat(100_001), null];
    const junkCount = 4 * Math.floor(POST_COUNT / 400);
    const records = asRecords(posts).flatMap((record, index) =>
      index % 100 === 0 && index / 100 < junkCount ? [{ key: null, value: junk[(index / 100) % 4] }, record] : [record],
    );
    await scenario.send([...records, { key: 'huge', value: 'y'.repeat(3_000_000) }]);
    const member = scenario.start();
    await eventually(async () => {
      expect(await member.metric(/^moodwire_posts_total/)).toBe(POST_COUNT);
      expect(await member.metric(/^moodwire_rejected_total/)).toBe(junkCount / 2 + 1);
      expect(await member.metric(/^moodwire_skipped_total/)).toBe(junkCount / 2);
    });
    expect((await member.stop()).status).toBe(0);
    await scenario.expectExact([asFile(posts)], POST_COUNT);
    const rejected = await scenario.read('rejected');
    expect(rejected.length).toBe(junkCount / 2 + 1);
    expect(rejected.find(({ key }) => key === 'huge')?.headers).toEqual(
      expect.arrayContaining(['reason', 'record_too_large', 'partition', 'offset']),
    );
  });

  it('through repeats, edits and deletes that arrive on the wrong partition, before and after a restart', async () => {
    const scenario = new Scenario(driver);
    const posts = makePosts(HOUR_MS, 300);
    const edits = posts
      .slice(0, 50)
      .map((post) => ({ ...post, text: 'I hate this lunch', edited_at: '2020-01-01T02:00:00Z' }));
    const deletes = (some: typeof posts) => some.map(({ id }) => ({ key: id, value: null }));
    await scenario.send([...deletes(posts.slice(100, 110)), ...asRecords(posts)], 0);
    await scenario.finish();
    await scenario.send([...asRecords(edits), ...deletes(posts.slice(110, 130)), ...asRecords(posts)], 1);
    await scenario.finish();
    const standing = [...edits, ...posts.slice(50, 100), ...posts.slice(130)];
    const scored = await scenario.expectExact([asFile(standing)], 10 + 290 + 50 + 20);
    expect(scored.length).toBe(270);
    const shown = latest(await scenario.read('timeline')).flatMap(({ examples }) => [
      ...(examples?.positive ?? []),
      ...(examples?.negative ?? []),
    ]);
    expect(shown.length).toBeGreaterThan(0);
    expect(shown.filter((example) => 'text' in example)).toEqual([]);
    expect(standing).toEqual(expect.arrayContaining(shown.map(({ id }) => expect.objectContaining({ id }))));
  });

  it('and what was rejected can be sent round again, once', async () => {
    const scenario = new Scenario(driver);
    await scenario.send([{ key: 'a', value: '{"ref":"a","said":{"words":"Great coffee"}}' }]);
    await scenario.finish();
    const resend = () =>
      moodwire(['resend', ...scenario.connection, '--text-field', 'said.words', '--id-field', 'ref']);
    expect(await resend()).toMatch(/^1 record sent/);
    expect(await resend()).toMatch(/^0 records sent/);
    await scenario.finish();
    expect(latest(await scenario.read('scored'))).toMatchObject([{ id: 'a', text: 'Great coffee', label: 'positive' }]);
  });
});
