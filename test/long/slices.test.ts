import { readdirSync } from 'node:fs';
import { expect, it, onTestFinished, vi } from 'vitest';
import { sql } from '../../src/archive/store/sql.js';
import { Zone } from '../../src/server/api/zone.js';
import { parseQuery } from '../../src/topics/query.js';
import { indexAll, NOON, newFolder, post } from '../archive/support.js';
import {
  figuresOf,
  has,
  madeUp,
  randomSlice,
  rowsOf,
  SLICES,
  STEP_KEYS,
  seeded,
  TOPICS,
  VALUES,
} from '../server/slice-recount.js';
import { alert, serve } from '../server/support.js';

const SEED = Number(process.env.MOODWIRE_TEST_SEED ?? 1);

/** Some posts are in an indexed segment, some in a plain one and some recent, and some of each have been deleted. */
async function served(random) {
  const server = await serve({ watchedTopics: () => TOPICS });
  server.archive.store.postsASegment = 500;
  const posts = Array.from({ length: 1300 }, (_, at) => madeUp(random, `s${at}`));
  posts.sort((a, b) => a.created_at.localeCompare(b.created_at));
  await server.keep(posts.slice(0, 500));
  await indexAll(server.writer);
  for (const from of [500, 1000]) await server.keep(posts.slice(from, from + 500));
  await server.keep(posts.filter((_, at) => at % 20 === 0).map(({ id }) => ({ deleted: id })));
  return { ...server, posts: posts.filter((_, at) => at % 20 > 0) };
}

it('answers every question about a random slice as a recount does, and opens the same posts', async () => {
  const random = seeded(SEED);
  const { json, posts } = await served(random);
  for (let turn = 0; turn < SLICES; turn++) {
    const { asked, isWithin, passes } = randomSlice(random, turn);
    const hint = JSON.stringify(asked);
    const ask = (name: string, more = {}) => json(`/api/${name}?${new URLSearchParams({ ...asked, ...more })}`);
    const passing = (topic = asked.topic) => rowsOf(posts, topic).filter(passes);
    const rows = passing().filter(isWithin);
    /** A filter takes one value, so a figure's own is tried only where the slice has none. */
    const expectOpens = async (filter, total: number) => {
      if (Object.keys(filter).some((name) => name in asked && name !== 'q')) return;
      const q = [asked.q, filter.q].flatMap((part) => (part ? `(${part})` : [])).join(' ');
      expect((await ask('posts', { ...filter, q, limit: 0 })).total, hint + JSON.stringify(filter)).toBe(total);
    };

    const summary = await ask('summary');
    const authors = new Set(rows.flatMap(({ author }) => author?.toLowerCase() ?? [])).size;
    expect(summary, hint).toMatchObject({
      posts: rows.length,
      posts_gone: 0,
      authors: authors || null,
      ...figuresOf(rows),
    });
    const [from, to] = [summary.previous_start, summary.previous_end].map(Date.parse);
    const before = passing().filter(({ ms }) => ms >= from && ms < to);
    if (summary.previous)
      expect({ ...summary.previous, reach: figuresOf(before).reach }).toMatchObject(figuresOf(before));
    for (const { term, count } of summary.drivers.negative) {
      const driven = rows.filter(
        ({ label, drivers: [first] }) => label === 'negative' && first.share < 0 && first.term === term,
      );
      expect(count, hint).toBe(driven.length);
    }
    for (const { aspect, negative } of summary.aspects.blamed.slice(0, 1))
      await expectOpens({ aspect, aspect_label: 'negative' }, negative);

    const first = await ask('posts', { sort: '-engagement', limit: 7 });
    const rest = first.next && (await ask('posts', { sort: '-engagement', limit: 1000, cursor: first.next }));
    const listed = [...first.posts, ...(rest?.posts ?? [])];
    expect([first.total, first.offset, rest?.offset ?? 7], hint).toEqual([rows.length, 0, 7]);
    expect(listed.map(({ id }) => id).sort(), hint).toEqual(rows.map(({ id }) => id).sort());
    expect(listed.map(({ engagement = -1 }) => engagement)).toEqual(
      rows.map(({ engagement = -1 }) => engagement).sort((a, b) => b - a),
    );

    const [step, keyOf] = Object.entries(STEP_KEYS)[turn % 4];
    const { points } = (await ask('timeline', { step })).series[0];
    const keyed = passing().map((row) => ({ row, key: keyOf(row.ms, asked.tz) }));
    for (const point of points) {
      const [start, end] = [point.start, point.end].map(Date.parse);
      const [earlier, key, last, later] = [start - 1, start, end - 1, end].map((ms) => keyOf(ms, asked.tz));
      expect([earlier === key, last === key, later === key], hint + point.start).toEqual([false, true, false]);
      expect(point, hint).toMatchObject(figuresOf(keyed.filter((one) => one.key === key).map(({ row }) => row)));
    }
    expect([points[0].start <= summary.start, points.at(-1).end >= summary.end]).toEqual([true, true]);

    for (const [by, valuesOf] of Object.entries(VALUES).filter((_, at) => (at + turn) % 2)) {
      const { groups } = await ask('breakdown', { by });
      const values = [...new Set(rows.flatMap(valuesOf))];
      expect(groups.map(({ value }) => value?.toLowerCase()).sort(), hint + by).toEqual(values.sort());
      for (const group of groups)
        expect(group, hint + by).toMatchObject(
          figuresOf(rows.filter((row) => valuesOf(row).includes(group.value?.toLowerCase()))),
        );
      for (const group of groups.slice(-1)) await expectOpens(group.filter, group.posts);
    }
    const { authors: leaders, total } = await ask('authors');
    expect(total, hint).toBe(authors);
    for (const { author, posts } of leaders)
      expect(posts).toBe(rows.filter((row) => row.author?.toLowerCase() === author.toLowerCase()).length);

    const { q = '', topic, ...others } = asked;
    if (turn % 3 === 0) {
      const overview = await json(`/api/topics?${new URLSearchParams({ ...others, search: q })}`);
      const { groups } = await ask('breakdown', { by: 'topic', topic: 'all' });
      for (const row of [overview.all, ...overview.topics, ...groups.filter(({ value }) => value)])
        expect(row, hint).toMatchObject(figuresOf(passing(row.topic ?? row.value).filter(isWithin)));
      expect(groups.find(({ value }) => !value)?.posts ?? 0).toBe(
        passing('all').filter((row) => isWithin(row) && row.topics.length === 0).length,
      );
    }
    if (turn % 3 === 1) {
      const { themes, posts } = await ask('themes');
      const { positive, negative } = await ask('words');
      expect([posts, positive.posts, negative.posts], hint).toEqual([rows.length, summary.positive, summary.negative]);
      for (const { term, posts } of negative.terms.filter(({ term }) => !term.includes(' ')))
        expect(posts, hint).toBe(rows.filter((row) => row.label === 'negative' && has(row, term)).length);
      for (const { q, posts } of [...themes.slice(0, 1), ...(await ask('trends')).terms.slice(0, 1)])
        await expectOpens({ q }, posts);
      for (const { typical, posts } of (await ask('copies')).copies)
        await expectOpens({ copies_of: typical.id }, posts);
    }
    if (turn % 3 === 2 && q) {
      const trial = await ask('trial', { step });
      expect([trial.posts, trial.points.reduce((sum, { negative }) => sum + negative, 0)], hint).toEqual([
        rows.length,
        summary.negative,
      ]);
    }
  }
});

it.each([
  ['Europe/London', '2023-03-26T12:00Z', '2023-03-26T00:00Z', 23],
  ['America/Santiago', '2023-09-03T12:00Z', '2023-09-03T04:00Z', 23],
  ['America/Santiago', '2023-04-01T12:00Z', '2023-04-01T03:00Z', 25],
  ['Australia/Lord_Howe', '2023-10-01T05:00Z', '2023-09-30T13:30Z', 23.5],
])('in %s, the day of %s starts at %s and has %d hours', (zone, time, start, hours) => {
  const [from, first] = [time, start].map((one) => Date.parse(one) / 60_000);
  expect(new Zone(zone).stepsOver({ from, to: from + 1 }, 1440)).toEqual([first, first + hours * 60]);
});

it('sets a day of 25 hours against the day before', async () => {
  const { json } = await serve();
  expect(await json('/api/summary?tz=Europe/London&from=2023-10-29&to=2023-10-30&against=1d')).toMatchObject({
    start: '2023-10-28T23:00:00.000Z',
    end: '2023-10-30T00:00:00.000Z',
    previous_start: '2023-10-27T23:00:00.000Z',
    previous_end: '2023-10-28T23:00:00.000Z',
  });
});

it('says that a filtered figure lacks the posts that have gone, and compares nothing with it', async () => {
  const { json, keep, writer } = await serve({ watchedTopics: () => ['acme'] });
  await keep(Array.from({ length: 40 }, (_, at) => post(at, 'negative', 'acme', { lang: 'en' })));
  await writer.revise(async () => undefined);
  await writer.revise((draft) => draft.drop(draft.segments[0], sql`minute < ${NOON + 15}`));
  const ask = (name: string, from: number, to: number, more = '&lang=en') =>
    json(`/api/${name}?topic=acme&from=${(NOON + from) * 60_000}&to=${(NOON + to) * 60_000}${more}`);
  expect(await ask('summary', 0, 20, '')).toMatchObject({ posts: 20, coverage: 'full', posts_gone: 15 });
  expect(await ask('summary', 0, 20)).toMatchObject({ posts: 5, coverage: 'partial', posts_gone: 15 });
  expect(await ask('summary', 0, 10)).toMatchObject({ posts: null, coverage: 'none', posts_gone: 10 });
  expect(await ask('summary', 20, 40)).toMatchObject({ posts: 20, coverage: 'full', posts_gone: 0, previous: null });
  const { points } = (await ask('timeline', 0, 30, '&lang=en&step=10m')).series[0];
  expect(points.map(({ coverage, negative }) => `${coverage} ${negative}`)).toEqual([
    'none null',
    'partial 5',
    'full 10',
  ]);
  expect(await ask('breakdown', 0, 20, '&by=lang')).toMatchObject({
    posts_gone: 15,
    groups: [{ name: 'English', posts: 5 }],
  });
});

it("offers each filter's choices, keeps the alerts of a slice, and refuses what would match nothing in silence", async () => {
  const { json, keep, alerted } = await serve({ watchedTopics: () => ['acme'] });
  await keep([
    post(0, 'negative', 'acme', { lang: 'es', author: 'Ann', fields: { Region: 'EMEA' } }),
    post(5, 'negative', 'acme', { lang: 'en', author: 'Bob', text: 'at re:invent' }),
  ]);
  alerted(alert('acme'));
  expect((await json('/api/fields')).fields).toEqual(['Region']);
  expect((await json('/api/breakdown?by=lang&like=span')).groups).toMatchObject([{ value: 'es' }]);
  expect((await json('/api/breakdown?by=author&like=@bo')).groups).toMatchObject([{ filter: { author: 'Bob' } }]);
  expect([
    (await json('/api/alerts?lang=es')).alerts.length,
    (await json('/api/alerts?lang=en')).alerts.length,
  ]).toEqual([1, 0]);
  expect((await json('/api/posts?q="re:invent"')).total).toBe(1);
  for (const [query, cause] of Object.entries({
    'q=region:emea': 'write field.region:emea',
    'q=likes>10': 'is no operator',
    'q=label:angry': 'takes one of',
    'q=followers:many': 'followers>1000',
    'q=aspect:+bag': 'no space',
    'q=field.regoin:emea': 'no post that is kept has such a column',
    'field.regoin=emea': 'no post that is kept has such a column',
    'lang=Elvish': 'lang: expected',
    'tz=Mars/Olympus': 'tz: expected',
    'from=1243857600': 'epoch milliseconds',
    'from=2009-06-01T12:00': 'from: expected',
  }))
    expect((await json(`/api/summary?${query}`)).error, query).toContain(cause);
  expect(() => parseQuery('acme label:negative')).toThrow('cannot define a topic');
});

it("filters a topic from one copy of its posts, which goes when a post's file does", async () => {
  const temporary = newFolder();
  vi.stubEnv('TMPDIR', temporary);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { json, keep, writer, archive } = await serve({ watchedTopics: () => ['acme'] });
  archive.store.postsASegment = 30;
  for (const first of [0, 30]) {
    await keep(
      Array.from({ length: 30 }, (_, at) =>
        post(first + at, 'negative', at % 3 ? undefined : 'acme', { id: `e${first + at}` }),
      ),
    );
    await writer.revise(async () => undefined);
  }
  const copies = () => readdirSync(temporary, { recursive: true }).filter((name) => name.includes('.extract.'));
  const count = async () => (await json('/api/summary?topic=acme&window=all&label=negative')).posts;
  expect(await Promise.all([count(), json('/api/timeline?topic=acme&window=all&q=negative')])).toMatchObject([20, {}]);
  const [copy, ...others] = copies();
  expect([copy, others]).toEqual([expect.any(String), []]);
  await keep([{ deleted: 'e0' }]);
  expect(await count()).toBe(19);
  await writer.revise((draft) => draft.drop(draft.segments[0], sql`id = 'e3'`));
  expect(await count()).toBe(18);
  await expect.poll(copies).not.toContain(copy);
});
