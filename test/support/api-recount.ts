// Checks the API against plain loops over scored records. It shares no code with the archive.
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';

const MINUTE_MS = 60_000;
const WHOLES = readFileSync('lexicons/aspects/wholes.txt', 'utf8').replace(/^#.*/gm, '').split(/, |\n/);
const SIDES = ['positive', 'negative'];

export function seeded(seed: number) {
  const random = () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return seed / 2 ** 32;
  };
  const below = (limit: number) => Math.floor(random() * limit);
  return { random, below, pick: <T>(items: readonly T[]) => items[below(items.length)] };
}

const minuteOf = (record) => Math.floor(Date.parse(record.created_at) / MINUTE_MS);
const iso = (minute: number) => new Date(minute * MINUTE_MS).toISOString();
const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
const near = (value: number | null) => (value === null ? null : expect.closeTo(value, 9));
const byBytes = (a: string, b: string) => Buffer.compare(Buffer.from(a), Buffer.from(b));

function about(records, topic: string, from: number, to: number) {
  return records.flatMap((record) => {
    const verdict = topic === 'all' ? record : record.topics.find((one) => one.topic === topic);
    const minute = minuteOf(record);
    return verdict && minute >= from && minute < to
      ? [{ record, minute, label: verdict.label, score: verdict.score }]
      : [];
  });
}

function netOf(posts) {
  const scored = posts.filter(({ label }) => label !== 'unscored');
  return scored.length > 0 && 2 * scored.length >= posts.length
    ? sum(scored.map(({ label }) => Number(label === 'positive') - Number(label === 'negative'))) / scored.length
    : null;
}

function reachOf(posts) {
  const known = posts.flatMap(({ record }) => record.followers ?? []);
  return known.length ? sum(known) : null;
}

function figuresOf(posts) {
  const [positive, neutral, negative, unscored] = ['positive', 'neutral', 'negative', 'unscored'].map(
    (label) => posts.filter((post) => post.label === label).length,
  );
  const scored = posts.length - unscored;
  const mean = netOf(posts) === null ? null : sum(posts.map(({ score }) => score ?? 0)) / scored;
  return { positive, neutral, negative, unscored, net: near(netOf(posts)), mean: near(mean) };
}

/** The posts of each term, the most first. */
function grouped(posts, termsOf: (post) => string[]) {
  const groups = new Map<string, typeof posts>();
  for (const post of posts)
    for (const term of new Set(termsOf(post))) groups.get(term)?.push(post) ?? groups.set(term, [post]);
  return [...groups].sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || byBytes(a, b));
}

const textsIn = (posts) =>
  new Set(posts.map(({ record }) => record.text.replace(/\s*(https?:\/\/|@)\S+\s*/g, ''))).size;

/** The same, with the terms that the most different texts use first. */
const ranked = (posts, termsOf: (post) => string[]) =>
  grouped(posts, termsOf)
    .map(([term, own]) => [term, own, textsIn(own)] as const)
    .sort((a, b) => b[2] - a[2]);

const aspectsOf =
  (topic: string, side: string) =>
  ({ record }) =>
    (record.aspects ?? [])
      .filter((one) => one.label === side && (topic === 'all' || (one.topics?.includes(topic) ?? true)))
      .map(({ aspect }) => aspect);

const TERMS = {
  driver: ({ record, label }) =>
    (record.drivers ?? [])
      .filter(({ share }) => share > 0 === (label === 'positive'))
      .map(({ term }) => term.toLowerCase()),
  hashtag: ({ record }) => (record.hashtags ?? []).map((tag) => `#${tag.toLowerCase()}`),
};

async function expectEvidence(json, asked: string, topic: string, posts, summary, { pick }) {
  const isName = (term: string) => topic !== 'all' && term.replace(/'s$|\W/g, '') === topic.toLowerCase();
  const expectToOpen = async (filter: object, wanted) => {
    const { total, posts: page } = await json(
      `/api/posts?${asked}&${new URLSearchParams({ ...filter, limit: '1000' })}`,
    );
    expect(total, JSON.stringify(filter)).toBe(wanted.length);
    if (total <= 1000) expect(page.map(({ id }) => id).sort()).toEqual(wanted.map(({ record }) => record.id).sort());
  };
  const side = pick(SIDES);
  for (const label of SIDES) {
    for (const [kind, termsOf] of Object.entries(TERMS)) {
      const top = ranked(
        posts.filter((post) => post.label === label),
        termsOf,
      )
        .filter(([term]) => !isName(term))
        .slice(0, 5);
      expect(summary[`${kind}s`][label]).toEqual(top.map(([term, { length }]) => ({ term, count: length })));
      if (top.length > 0 && label === side) await expectToOpen({ label, [kind]: top[0][0] }, top[0][1]);
    }
    const other = label === 'positive' ? 'negative' : 'positive';
    const against = new Map(grouped(posts, aspectsOf(topic, other)));
    const listed = summary.aspects[label === 'positive' ? 'praised' : 'blamed'].map(({ aspect }) => aspect);
    // The product itself, and an aspect of one or two texts, may be passed over.
    const top = ranked(posts, aspectsOf(topic, label))
      .filter(([aspect, , texts]) => !isName(aspect) && 6 * texts > textsIn(against.get(aspect) ?? []))
      .filter(([aspect, , texts]) => listed.includes(aspect) || (texts > 2 && !WHOLES.includes(aspect)))
      .slice(0, 5);
    expect(summary.aspects[label === 'positive' ? 'praised' : 'blamed']).toEqual(
      top.map(([aspect, { length }]) => ({ aspect, [label]: length, [other]: against.get(aspect)?.length ?? 0 })),
    );
    if (top.length > 0 && label === side) await expectToOpen({ aspect: top[0][0], aspect_label: label }, top[0][1]);
  }

  const authors = grouped(posts, ({ record }) => (record.author ? [record.author.toLowerCase()] : []));
  const answer = await json(`/api/authors?${asked}&limit=5`);
  expect([summary.authors ?? 0, answer.total]).toEqual([authors.length, authors.length]);
  expect(answer.authors.map((one) => ({ ...one, author: one.author.toLowerCase() }))).toMatchObject(
    authors
      .slice(0, 5)
      .map(([author, own]) => ({ author, posts: own.length, net: near(netOf(own)), reach: reachOf(own) })),
  );
  if (authors.length > 0) await expectToOpen({ author: authors[0][0] }, authors[0][1]);
  const { languages, emotions } = await json(`/api/breakdown?${asked}`);
  expect(languages).toEqual(
    grouped(posts, ({ record }) => (record.lang ? [record.lang] : [])).map(([lang, own]) => ({
      lang,
      posts: own.length,
      net: near(netOf(own)),
    })),
  );
  expect(emotions).toEqual(
    grouped(posts, ({ record }) => (record.emotion ? [record.emotion] : [])).map(([emotion, own]) => ({
      emotion,
      posts: own.length,
    })),
  );
}

async function expectPages(json, asked: string, posts, { pick }) {
  const [by, sign] = [pick(['time', 'score', 'reach']), pick([1, -1])];
  const rankOf = ({ record, score }) => {
    const value = { time: Date.parse(record.created_at), score, reach: record.followers }[by] ?? null;
    return value === null ? 1e18 : sign * value + 0;
  };
  const byId = new Map(posts.map((post) => [post.record.id, post]));
  const read = [];
  for (let pages = 0, cursor = ''; pages < 3 && cursor !== null; pages++) {
    const page = await json(
      `/api/posts?${asked}&sort=${sign < 0 ? '-' : ''}${by}&limit=20${cursor && `&cursor=${cursor}`}`,
    );
    expect(page.total).toBe(posts.length);
    read.push(...page.posts);
    cursor = page.next;
  }
  expect(new Set(read.map(({ id }) => id)).size).toBe(Math.min(60, posts.length));
  expect(read).toEqual(read.map(({ id }) => byId.get(id)?.record));
  expect(read.map(({ id }) => rankOf(byId.get(id)))).toEqual(
    posts
      .map(rankOf)
      .sort((a, b) => a - b)
      .slice(0, 60),
  );
}

/** `records` are the latest version of each post that stands. `json` asks the API. */
export async function expectApiToRecount(json, records, topics: string[], rounds: number, seed = 1) {
  const dice = seeded(seed);
  const minutes = records.map(minuteOf).sort((a, b) => a - b);
  const [first, end] = [minutes[0], minutes.at(-1) + 1];
  for (let round = 0; round < rounds; round++) {
    const from = round === 0 ? first : dice.pick(minutes);
    const to = round === 0 ? end : Math.min(end, from + Math.ceil((end - first) ** dice.random()));
    const topic = dice.pick(['all', ...topics]);
    const period = `from=${iso(from)}&to=${iso(to)}`;
    const asked = `${period}&topic=${encodeURIComponent(topic)}`;
    const posts = about(records, topic, from, to);

    const overview = await json(`/api/topics?${period}&limit=1000`);
    expect(overview.topics.map((row) => row.topic).sort()).toEqual([...topics].sort());
    const voices = sum(topics.map((name) => about(records, name, from, to).length));
    for (const row of [overview.all, ...overview.topics]) {
      const [now, before] = [about(records, row.topic, from, to), about(records, row.topic, 2 * from - to, from)];
      expect(row, period).toMatchObject({
        ...figuresOf(now),
        posts: now.length,
        reach: reachOf(now),
        coverage: 'full',
      });
      expect(row.share).toEqual(row.topic === 'all' || voices === 0 ? null : near(now.length / voices));
      if (2 * from - to < first) continue;
      const change = netOf(now) === null || netOf(before) === null ? null : netOf(now) - netOf(before);
      expect(row, period).toMatchObject({ previous: figuresOf(before), change: near(change) });
    }

    const summary = await json(`/api/summary?${asked}`);
    expect(summary, asked).toMatchObject({ ...figuresOf(posts), posts: posts.length, posts_kept: posts.length });
    await expectEvidence(json, asked, topic, posts, summary, dice);
    await expectPages(json, asked, posts, dice);

    const { series, step_minutes: step, start, end: last } = await json(`/api/timeline?${asked}`);
    const [startMinute, endMinute] = [start, last].map((time) => Date.parse(time) / MINUTE_MS);
    const steps = new Map(
      grouped(about(records, topic, startMinute, endMinute), ({ minute }) => [
        iso(minute - ((minute - startMinute) % step)),
      ]),
    );
    expect([startMinute <= from, endMinute >= to, series[0].points.length * step]).toEqual([
      true,
      true,
      endMinute - startMinute,
    ]);
    for (const point of series[0].points) expect(point, asked).toMatchObject(figuresOf(steps.get(point.start) ?? []));
  }
}
