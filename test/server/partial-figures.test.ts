import { expect, it } from 'vitest';
import { TOPICS } from '../../src/archive/known-topics.js';
import { totalsTable } from '../../src/cli/terminal/totals-table.js';
import { Counts } from '../../src/panes/counts.js';
import { windowRecord } from '../../src/rollup/outputs.js';
import { digestNotice } from '../../src/server/digest.js';
import { post } from '../archive/support.js';
import { contentsOf, NOON, serve } from './support.js';

const many = (count: number, label, topic: string, more = {}) =>
  Array.from({ length: count }, (_, at) => post(at % 10, label, topic, more));

it('marks a topic that lacks part of the period, and keeps it out of share of voice', async () => {
  const { keep, writer, json } = await serve();
  await keep([...many(30, 'neutral', 'acme'), ...many(10, 'neutral', 'zenith'), post(9, 'neutral', 'late')]);
  writer.setState(
    TOPICS,
    JSON.stringify([{ name: 'acme' }, { name: 'zenith' }, { name: 'late', knownFrom: NOON + 5 }]),
  );
  await writer.flush();
  // The second period starts before the archive does, and so is partial for every topic.
  for (const period of ['window=all', 'from=2009-06-01']) {
    expect((await json(`/api/topics?${period}`)).topics).toMatchObject([
      { topic: 'acme', lacks_past: false, share: 0.75 },
      { topic: 'zenith', lacks_past: false, share: 0.25 },
      { topic: 'late', lacks_past: true, coverage: 'partial', posts: 1, share: null },
    ]);
  }
  expect(totalsTable('topic', (await json('/api/topics?window=all')).topics)).toMatch(/0\nlate .*\(partial\)\n$/);
  const { topics } = await json('/api/topics?from=2009-06-01T12:05:00Z');
  expect(topics[2]).toMatchObject({ lacks_past: false, coverage: 'full', share: 1 / 21 });
});

it('gives share of voice within a group, and the same in a report of one topic', async () => {
  const { keep, writer, json, ask } = await serve();
  const posts = { acme: 30, launch: 20, zenith: 10, recall: 5 };
  writer.setState(TOPICS, JSON.stringify(['acme', 'zenith'].map((name) => ({ name, group: 'Airlines' }))));
  await keep(Object.entries(posts).flatMap(([topic, count]) => many(count, 'neutral', topic)));
  const zenith = { topic: 'zenith', group: 'Airlines', share: 0.25 };
  expect((await json('/api/topics?window=all')).topics).toMatchObject([
    { share: 0.75 },
    { group: null, share: 0.8 },
    zenith,
    { share: 0.2 },
  ]);
  const { overview } = contentsOf((await ask('/api/report?window=all&topic=zenith')).text);
  expect(overview).toMatchObject({ watched: 1, topics: [zenith] });
});

it('gives no net anywhere for posts that are mostly unscored', async () => {
  const { keep, json, ask, publish, archive } = await serve();
  const more = { author: 'ana', lang: 'es' };
  await keep([...many(10, 'positive', 'acme', more), ...many(20, 'unscored', 'acme', more)]);
  await keep([...many(10, 'positive', 'half'), ...many(10, 'unscored', 'half')]);
  const none = { net: null, net_low: null, net_high: null, mean: null };
  const [acme, half] = (await json('/api/topics?window=all')).topics;
  expect([acme, half]).toMatchObject([{ ...none, positive: 10, sparkline: Array(10).fill(null) }, { net: 1 }]);
  const asked = 'topic=acme&window=all';
  expect((await json(`/api/timeline?${asked}`)).series[0].points[0]).toMatchObject(none);
  expect((await json(`/api/authors?${asked}`)).authors).toMatchObject([{ posts: 30, net: null }]);
  expect((await json(`/api/breakdown?${asked}`)).languages).toEqual([{ lang: 'es', posts: 30, net: null }]);
  const { lines } = await digestNotice(archive, 'daily', (NOON + 10) * 60_000);
  expect(lines.slice(1)).toEqual([
    expect.stringMatching(/^Net sentiment towards acme is not known/),
    expect.stringMatching(/^acme: 30 posts\. .*--model deep/),
    expect.stringMatching(/^half: 20 posts, net \+100\. Part/),
  ]);

  publish({ polarity: [windowRecord('acme', '5m', NOON + 5, NOON + 10, new Counts(10, 0, 0, 20))] });
  const { text } = await ask('/metrics');
  expect(text).toContain('moodwire_topic_posts{topic="acme"');
  expect(text).not.toMatch(/moodwire_topic_(net|mean)\w*\{/);
});
