import { writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { outputsByKey } from '../../src/log/partitioner.js';
import { recordOf, releasedArchive } from '../archive/support.js';
import { eventually, Moodwire, moodwire, scratchFile, scratchFolder } from '../support/cli.js';
import { hasKafka, latest, openLog } from '../support/kafka.js';
import { byGroup, recount } from '../support/recount.js';
import { asFile, asRecords, HOUR_MS, makePosts, PARTITIONS, Scenario } from '../support/scenario.js';

const POSTS = makePosts(HOUR_MS, 300);
const file = asFile(POSTS);
const yaml = (queries: Record<string, string>) =>
  JSON.stringify({ topics: Object.entries(queries).map(([name, query]) => ({ name, query })) });
const QUERIES = { work: 'work OR job', food: 'coffee OR pizza' };

const get = async (server: Moodwire, path: string) => fetch(`${await server.url()}/api/${path}`);
const json = async (server: Moodwire, path: string) => (await get(server, path)).json();
async function send(server: Moodwire, ...reviews: object[]) {
  const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ reviews }) };
  const response = await fetch(`${await server.url()}/api/reviews`, init);
  expect(response.ok, await response.text()).toBe(true);
}

const brief = (reviews) => reviews.map(({ id, topic, label, random }) => [id, topic, label, Boolean(random)]).sort();
const expectReviews = (server: Moodwire, wanted: object[]) =>
  eventually(async () => expect(brief((await json(server, 'reviews')).reviews)).toEqual(brief(wanted)));
const expectPosts = (server: Moodwire, query: string, total: number) =>
  eventually(async () => expect((await json(server, `posts?limit=0&${query}`)).total).toBe(total));

/** p3 is about both topics. */
const PICKED = [
  { id: 'p3', topic: 'work', label: 'neutral' },
  { id: 'p3', topic: 'food', label: 'irrelevant' },
  { id: 'p0', topic: 'all', label: 'negative' },
];

async function reviewed(data = scratchFolder()) {
  const topics = scratchFile('topics.yaml', yaml(QUERIES));
  const run = new Moodwire(['run', file, '--topics', topics, '--data', data, '--port', 0]);
  await expectPosts(run, '', POSTS.length);
  const dealt = (await json(run, 'reviews/queue?topic=work&limit=26')).posts
    .filter(({ id }) => id !== 'p3')
    .slice(0, 25);
  const drawn = dealt.map(({ id, ticket }, at) => ({
    id,
    ticket,
    topic: 'work',
    label: at % 3 ? 'negative' : 'positive',
  }));
  await send(run, ...drawn, ...PICKED);
  const estimate = await json(run, 'reviews/estimate?topic=work&window=all');
  expect(estimate).toMatchObject({ reviews: 25, net: expect.any(Number) });
  return { run, topics, data, estimate, reviews: [...drawn.map((one) => ({ ...one, random: true })), ...PICKED] };
}

const renamed = (reviews, names: Record<string, string>) =>
  reviews.map((review) => ({ ...review, topic: names[review.topic] ?? review.topic }));

it('reviews outlast a mistyped query, and follow their topics through new names', async () => {
  const { run, topics, reviews, estimate } = await reviewed();
  // The run's own totals have them too.
  await eventually(async () =>
    expect(await run.metric(/^moodwire_posts_total/)).toBe(POSTS.length + new Set(reviews.map(({ id }) => id)).size),
  );
  writeFileSync(topics, yaml({ work: 'wrok', food: 'cofee' }));
  await expectReviews(run, PICKED.slice(2));
  writeFileSync(topics, yaml(QUERIES));
  await expectReviews(run, reviews);
  await expectPosts(run, 'topic=food', 119);

  writeFileSync(topics, yaml({ food: QUERIES.work, work: QUERIES.food }));
  await expectReviews(run, renamed(reviews, { work: 'food', food: 'work' }));
  expect(await json(run, 'reviews/estimate?topic=food&window=all')).toEqual(estimate);
  await send(run, { id: 'p3', topic: 'work', undo: true, was: 'irrelevant' });
  await expectPosts(run, 'topic=work', 120);
});

it('reviews outlast a kill, a look with other topics, and runs with no topics, new names and another model', async () => {
  const { run, data, reviews } = await reviewed();
  await run.stop('SIGKILL');
  const other = scratchFile('other.yaml', yaml({ work: 'weather', tea: 'tweets' }));
  const look = new Moodwire(['dashboard', '--data', data, '--topics', other, '--port', 0]);
  await expectPosts(look, 'topic=tea', 60);
  await look.stop();
  const again = ['run', file, '--data', data, '--port', 0, '--exit-at-end'];
  await moodwire(again);
  const topics = scratchFile('topics.yaml', yaml({ jobs: QUERIES.work, food: QUERIES.food }));
  await moodwire([...again, '--topics', topics, '--model', 'classic']);
  const dashboard = new Moodwire(['dashboard', '--data', data, '--port', 0]);
  await expectReviews(dashboard, renamed(reviews, { work: 'jobs' }));
  expect((await json(dashboard, 'posts?id=p3')).posts).toMatchObject([
    { model: 'classic', topics: [{ topic: 'jobs', label: 'neutral' }] },
  ]);
});

it("reviews go with an export into a new archive's workspace", async () => {
  const { run, topics, reviews, estimate } = await reviewed();
  const exported = scratchFile('posts.csv', await (await get(run, 'posts?format=csv')).text());
  await run.stop();
  const words = ['--topics', topics, '--data', scratchFolder(), '--port', 0];
  await moodwire(['run', exported, ...words, '--exit-at-end']);
  const next = new Moodwire(['run', file, ...words]);
  await eventually(async () => expect(await next.metric(/^moodwire_posts_total/)).toBe(POSTS.length));
  await expectReviews(next, reviews);
  expect(await json(next, 'reviews/estimate?topic=work&window=all')).toEqual(estimate);
  expect((await json(next, 'reviews')).reviews[0].by).toBe('earlier review');
});

it("the last release's reviews outlast a first start with a mistake in the topics file", async () => {
  const { folder, topicsPath, reviews } = releasedArchive();
  const names = new Set<string>(reviews.map(({ topic }) => topic).filter((topic) => topic !== 'all'));
  const slip = scratchFile(
    'topics.yaml',
    yaml(Object.fromEntries([...names].map((name, at) => [name, `nothing${at}`]))),
  );
  const first = new Moodwire(['dashboard', '--data', folder, '--topics', slip, '--reviews', '--port', 0]);
  await expectReviews(
    first,
    reviews.filter(({ topic }) => topic === 'all'),
  );
  await first.stop();
  await expectReviews(new Moodwire(['dashboard', '--data', folder, '--topics', topicsPath, '--port', 0]), reviews);
});

describe.runIf(hasKafka)('on Kafka', () => {
  it('a review reaches `scored`, the totals and a new archive, and brings back no text', async () => {
    const scenario = new Scenario('auto');
    await scenario.replay(file);
    const run = scenario.start('--no-archive');
    const show = () =>
      new Moodwire(['dashboard', ...scenario.connection, '--reviews', '--data', scratchFolder(), '--port', 0]);
    const dashboard = show();
    await expectPosts(dashboard, '', POSTS.length);
    // With no processor, the archive cannot learn of the edit or the delete before the reviews are made.
    await run.stop();
    const edit = { ...POSTS[1], text: 'A new job, and other words' };
    await scenario.send([...asRecords([edit]), { key: 'p2', value: null }]);
    await send(dashboard, ...PICKED, { id: 'p1', label: 'negative' }, { id: 'p2', label: 'negative' });
    await eventually(async () => expect(await scenario.read('posts')).toHaveLength(POSTS.length + 2 + 4));
    await scenario.finish();

    const scored = latest(await scenario.read('scored'));
    expect(scored.filter(({ id }) => id === 'p1' || id === 'p2')).toMatchObject([edit]);
    expect(brief(scored.flatMap(({ id, reviewed = [] }) => reviewed.map((one) => ({ id, ...one }))))).toEqual(
      brief(PICKED),
    );
    expect(byGroup(latest(await scenario.read('timeline')), ({ topic, start }) => `${topic} ${start}`)).toEqual(
      recount(scored, (topic, timeMs) => `${topic} ${new Date(timeMs - (timeMs % 60_000)).toISOString()}`),
    );
    expect(JSON.stringify(await scenario.read('workspace'))).not.toContain('I love');
    for (const server of [dashboard, show()]) {
      await expectReviews(server, PICKED);
      expect((await json(server, 'posts?id=p1&id=p2')).posts).toMatchObject([edit]);
    }
  });

  it("the reviews in the last release's `scored` are adopted once", async () => {
    const { posts, reviews, topicsPath } = releasedArchive();
    const scenario = new Scenario('auto');
    await scenario.send([]);
    const log = await openLog();
    const writer = await log.openWriter();
    await writer.write(outputsByKey(`${scenario.prefix}.scored`, PARTITIONS, posts.map(recordOf)));
    await Promise.all([writer.close(), log.close()]);
    const start = () =>
      new Moodwire(['run', ...scenario.connection, '--topics', topicsPath, '--port', 0, '--group-timeout', '4s']);
    const adoptions = async () =>
      (await scenario.read('workspace')).filter(({ payload }) => JSON.parse(payload).by === 'earlier review');
    const first = start();
    await eventually(async () => expect(await adoptions()).toHaveLength(1));
    await send(first, { id: reviews[0].id, topic: reviews[0].topic, label: null });
    await first.stop('SIGKILL');
    const second = start();
    await expectReviews(second, reviews.slice(1));
    await eventually(async () =>
      expect(latest(await scenario.read('scored')).flatMap(({ reviewed = [] }) => reviewed)).toHaveLength(4),
    );
    expect(await adoptions()).toHaveLength(1);
  });
});
