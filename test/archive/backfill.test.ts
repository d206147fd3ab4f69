import { expect, it } from 'vitest';
import { openAnalyzer } from '../../src/analysis/open-analyzer.js';
import { Backfill } from '../../src/archive/backfill.js';
import { TopicKeeper } from '../../src/archive/topic-keeper.js';
import { applyReviews } from '../../src/task/review.js';
import { parseTopicsFile } from '../../src/topics/topics-file.js';
import { alert } from '../server/support.js';
import { expectApiToRecount } from '../support/api-recount.js';
import { newArchive, post } from './support.js';

const TEXTS = [
  'I love Acme',
  'Acme lost my bag, awful',
  'Zenith is great but Acme is terrible',
  'Zénith has a rude crew',
  'nice day',
  'acme corp is fine',
];
const POSTS = Array.from({ length: 120 }, (_, at) =>
  post(at, 'neutral', undefined, { text: TEXTS[at % TEXTS.length] }),
);

const topicsOf = (queries: Record<string, string>) =>
  parseTopicsFile(
    JSON.stringify({ topics: Object.entries(queries).map(([name, query]) => ({ name, query })) }),
    'topics.yaml',
  );

async function watching(queries: Record<string, string>, maxBytes?: number) {
  const archive = await newArchive({ postsASegment: 40, maxBytes });
  const analyzer = await openAnalyzer({
    model: 'learned',
    topics: topicsOf(queries),
    aspects: true,
    drivers: 'matched',
  });
  const scored = async () =>
    (await analyzer.analyzeBatch(POSTS)).map((analysis, at) =>
      JSON.parse(JSON.stringify({ ...POSTS[at], ...analysis })),
    );
  const keeper = new TopicKeeper(archive.writer, analyzer, archive.logger);
  await keeper.watch();
  const first = await scored();
  for (const from of [0, 40, 80]) {
    await archive.keep(first.slice(from, from + 40));
    if (from < 80) await archive.seal();
  }
  const change = async (next: Record<string, string>) => {
    analyzer.watch(topicsOf(next));
    await keeper.watch();
    await keeper.settled;
  };
  return { ...archive, analyzer, scored, change };
}

it('gives a new and a changed topic the past that scoring would have', async () => {
  const { change, scored, json } = await watching({ acme: 'acme' });
  await change({ acme: 'acme -corp', zenith: 'zenith' });
  await expectApiToRecount(json, await scored(), ['acme', 'zenith'], 2);
  expect((await json('/api/summary?topic=zenith&window=all')).posts).toBe(40);
});

it('gives a new topic its past when its first posts come before the archive is told of it', async () => {
  const { keep, change, json } = await watching({ acme: 'acme' });
  await keep([post(119, 'neutral', 'zenith', { text: 'zenith' })]);
  await change({ acme: 'acme', zenith: 'zenith' });
  expect((await json('/api/summary?topic=zenith&window=all')).posts).toBe(41);
});

it('says that the past is missing until it is there, also after a restart', async () => {
  const { analyzer, writer, change, json } = await watching({ acme: 'acme' });
  analyzer.watch(topicsOf({ acme: 'acme', zenith: 'zenith' }));
  const backfill = new Backfill(writer, analyzer, new AbortController().signal);
  await backfill.begin();
  expect(backfill.progress).toEqual({ topics: ['zenith'], done: 0, total: 120 });
  expect((await json('/api/topics?window=all')).topics).toMatchObject([
    { coverage: 'full' },
    { coverage: 'none', posts: null },
  ]);
  await change({ acme: 'acme', zenith: 'zenith' });
  expect((await json('/api/topics?window=all')).topics).toMatchObject([
    { coverage: 'full' },
    { coverage: 'full', posts: 40 },
  ]);
});

it('keeps the history, reviews and alerts of a renamed topic', async () => {
  const { change, scored, keep, writer, json } = await watching({ acme: 'acme' });
  writer.putAlert(alert('acme'));
  await keep([applyReviews((await scored())[0], [{ topic: 'acme', label: 'neutral' }])]);
  const { examples, ...before } = await json('/api/summary?topic=acme&window=all');
  await change({ 'Acme Inc': 'acme' });
  expect(await json('/api/summary?topic=Acme+Inc&window=all')).toMatchObject({ ...before, topic: 'Acme Inc' });
  expect((await json('/api/alerts?topic=Acme+Inc')).alerts).toHaveLength(1);
  await change({ 'Acme Inc': 'acme OR corp' });
  expect((await json('/api/reviews')).reviews).toMatchObject([
    { topic: 'Acme Inc', label: 'neutral', model_label: 'positive' },
  ]);
});

it('moves the totals of posts that are gone to a new name, and claims none for a new query', async () => {
  const { change, json } = await watching({ acme: 'acme', zenith: 'zenith' }, 1);
  await expect.poll(async () => (await json('/api/posts')).total, { timeout: 30_000 }).toBe(0);
  await change({ renamed: 'acme', zenith: 'zenith -crew' });
  expect((await json('/api/topics?window=all')).topics).toMatchObject([
    { topic: 'renamed', coverage: 'full', posts: 80, posts_kept: 0 },
    { topic: 'zenith', coverage: 'none', posts: null },
  ]);
});
