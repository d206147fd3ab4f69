import { expect, it } from 'vitest';
import { alert, READY, serve, window5m } from './support.js';

const commit = (rejects: [string, number][]) => ({
  outcomes: {
    labels: { positive: 3, neutral: 0, negative: 1, unscored: 0 },
    skips: new Map([['repeat', 2]]),
    rejects: new Map(rejects),
    excluded: new Map(),
  },
  commitMs: 20,
  latenciesMs: [250, -5],
});

const samples = async ({ ask }: Awaited<ReturnType<typeof serve>>, prefix = 'moodwire') =>
  (await ask('/metrics')).text.split('\n').filter((line) => line.startsWith(prefix));

it('counts what the processor reports', async () => {
  const server = await serve({ status: () => ({ ...READY, lag: new Map([[3, 7]]), clockMs: 5000 }) });
  server.monitor.committed(commit([['no_text', 1]]));
  server.monitor.committed(commit([]));
  server.monitor.expired(9);
  server.monitor.failed();
  expect(await samples(server)).toEqual(
    expect.arrayContaining([
      'moodwire_posts_total{label="positive"} 6',
      'moodwire_skipped_total{reason="repeat"} 4',
      'moodwire_rejected_total{reason="no_text"} 1',
      'moodwire_expired_total 9',
      'moodwire_task_failures_total 1',
      'moodwire_latency_seconds_sum 0.5',
      'moodwire_commit_seconds_sum 0.04',
      'moodwire_consumer_lag{partition="3"} 7',
      'moodwire_clock_timestamp_seconds 5',
    ]),
  );
});

it('says when the archive is behind or failing', async () => {
  const server = await serve({
    keeping: () => ({ archive: 'following', archive_fault: 'full', backfill: null, lag: 7 }),
  });
  expect(await samples(server, 'moodwire_archive')).toEqual(['moodwire_archive_lag 7', 'moodwire_archive_failing 1']);
});

it('gives an empty window no net, and a resolved alert no sample', async () => {
  const server = await serve();
  server.publish({ polarity: [window5m('a "b"', 1, 3)] });
  server.alerted(alert('a "b"'));
  expect(await samples(server, 'moodwire_topic_net{')).toEqual([
    'moodwire_topic_net{topic="a \\"b\\"",window="5m"} -0.5',
  ]);
  expect(await samples(server, 'moodwire_alert')).toHaveLength(1);
  server.publish({ polarity: [window5m('a "b"', 0, 0)] });
  server.alerted(alert('a "b"', 'resolved'));
  expect(await samples(server, 'moodwire_topic_net')).toEqual([]);
  expect(await samples(server, 'moodwire_alert')).toEqual([]);
});

it('marks a window that two definitions or models made', async () => {
  const server = await serve();
  server.publish({ polarity: [{ ...window5m('a', 1, 3), mixed_before: '2009-06-01T12:07:00Z' }, window5m('b', 1, 3)] });
  expect(await samples(server, 'moodwire_topic_mixed')).toEqual([
    'moodwire_topic_mixed{topic="a",window="5m"} 1',
    'moodwire_topic_mixed{topic="b",window="5m"} 0',
  ]);
});

it('withholds the topics while its sums may be partial', async () => {
  const server = await serve({ status: () => ({ ...READY, isReady: false }) });
  server.publish({ polarity: [window5m('acme', 1, 3)] });
  expect(await samples(server, 'moodwire_topic_')).toEqual([]);
  expect(await samples(server, 'moodwire_clock')).toEqual([]);
});

it('bounds its labels, keeping the busiest topics and those with an alert', async () => {
  const server = await serve({ metricTopics: 2 });
  server.publish({ polarity: Array.from({ length: 10_000 }, (_, index) => window5m(`t${index}`, index + 1, 0)) });
  server.alerted(alert('t5'));
  server.monitor.committed(commit(Array.from({ length: 100 }, (_, index) => [`reason${index}`, 1])));
  expect((await samples(server, 'moodwire_topic_net{')).map((line) => line.split('"')[1])).toEqual(['t5', 't9999']);
  expect(await samples(server)).toContain('moodwire_topics_omitted 9998');
  expect(await samples(server, 'moodwire_rejected')).toHaveLength(33);
  expect(await samples(server)).toContain('moodwire_rejected_total{reason="other"} 68');
});
