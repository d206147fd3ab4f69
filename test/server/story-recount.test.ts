// Spread, replies, notes and a report's sentences, for random slices, against plain loops over the posts.
import { expect, it } from 'vitest';
import { TOPICS as KNOWN, knowing } from '../../src/archive/known-topics.js';
import { put } from '../../src/workspace/change.js';
import { NOTE } from '../../src/workspace/note.js';
import { ReviewBook } from '../../src/workspace/review-book.js';
import { openWorkspace, provide } from '../workspace/support.js';
import { figuresOf, madeUp, randomSlice, rowsOf, SLICES, seeded } from './slice-recount.js';
import { serve } from './support.js';

const SEED = Number(process.env.MOODWIRE_TEST_SEED ?? 1);
const POINTERS = { reposts: 'repost_of', replies: 'reply_to', quotes: 'quote_of' };
const NOTED_MS = [Date.UTC(2023, 9, 27, 9, 30), Date.UTC(2023, 10, 1), Date.UTC(2023, 10, 3, 17)];
const [DAY_MS, MINUTE_MS] = [86_400_000, 60_000];

/** Three posts spread far, one of them deleted. Bob, who is acme's own account, and others reply to any post. */
async function served(random) {
  const [server, workspace] = [await serve(), await openWorkspace()];
  await provide(workspace, 'topics: [{name: acme, own_accounts: [bob]}, bolt]');
  const notes = NOTED_MS.map((ms, at) => put(NOTE, `n${at}`, { text: 'news', date: new Date(ms).toISOString() }));
  await workspace.change('a test', () => notes);
  server.archive.reviews = new ReviewBook(workspace);
  server.archive.store.postsASegment = 500;
  server.writer.setState(KNOWN, JSON.stringify(knowing(workspace.topics)));
  const posts = Array.from({ length: 1300 }, (_, at) => madeUp(random, `s${at}`));
  posts.sort((a, b) => a.created_at.localeCompare(b.created_at));
  for (const [at, post] of posts.entries()) {
    const field = random.pick([...Object.values(POINTERS), 'reply_to', undefined]);
    const { id, author } = posts[random.pick([0, 1, 1, 2, random.below(at), Math.max(0, at - 1 - random.below(99))])];
    if (field && at > 2) Object.assign(post, { [field]: { id, author }, repost: field === 'repost_of' || undefined });
  }
  for (const from of [0, 500, 1000]) await server.keep(posts.slice(from, from + 500));
  await server.keep(posts.filter((_, at) => at % 20 === 0).map(({ id }) => ({ deleted: id })));
  const span = [posts[0], posts.at(-1)].map((post, end) => Math.floor(Date.parse(post.created_at) / MINUTE_MS) + end);
  return { ...server, span: span.map((minute) => minute * MINUTE_MS), posts: posts.filter((_, at) => at % 20 > 0) };
}

function spreadOf(rows, posts) {
  const targetOf = (row) => (row.repost_of ?? row.reply_to ?? row.quote_of)?.id;
  return [...new Set(rows.flatMap((row) => targetOf(row) ?? []))]
    .map((id) => {
      const own = rows.filter((row) => targetOf(row) === id);
      const { net, reach } = figuresOf(own);
      const counts = Object.entries(POINTERS).map(([name, field]) => [name, own.filter((row) => row[field]).length]);
      const author = posts.find((post) => post.id === id)?.author ?? null;
      return { id, author, posts: own.length, net, reach, ...Object.fromEntries(counts) };
    })
    .sort((a, b) => b.posts - a.posts || (a.id < b.id ? -1 : 1));
}

function repliesOf(rows, posts, startMs: number) {
  const own = rowsOf(posts, 'all').filter(({ author, reply_to, ms }) => author === 'Bob' && reply_to && ms >= startMs);
  const complaints = rows.filter(({ label, repost }) => label === 'negative' && !repost);
  const waits = complaints
    .flatMap(({ id, ms }) => (own.find(({ reply_to }) => reply_to.id === id)?.ms ?? Number.NaN) - ms)
    .filter((wait) => !Number.isNaN(wait))
    .sort((a, b) => a - b);
  const median = (waits[(waits.length - 1) >> 1] + waits[waits.length >> 1]) / 2;
  const median_wait_seconds = waits.length > 0 ? Math.round(median / 1000) : null;
  return { complaints: complaints.length, answered: waits.length, median_wait_seconds };
}

const numbersIn = (text = '') => (text.match(/[-+]?\d[\d,]*/g) ?? []).map((one) => Number(one.replaceAll(',', '')));

function pointsOf(rows) {
  const { positive, neutral, negative, net } = figuresOf(rows);
  const points = (100 * (positive - negative)) / (positive + neutral + negative);
  return net === null ? undefined : { asymmetricMatch: (said) => Math.abs(said - points) <= 0.5 };
}

it('tells the story of a random slice as a recount does', async () => {
  const random = seeded(SEED);
  const { json, posts, span } = await served(random);
  const told = new Set<string>();
  for (let turn = 0; turn < SLICES; turn++) {
    const { asked, isWithin, passes } = randomSlice(random, turn);
    const hint = JSON.stringify(asked);
    const ask = (name: string, more = {}) => json(`/api/${name}?${new URLSearchParams({ ...asked, ...more })}`);
    const passing = rowsOf(posts, asked.topic).filter(passes);
    const between = (from: number, to: number) => passing.filter(({ ms }) => ms >= from && ms < to);
    const [rows, summary] = [passing.filter(isWithin), await ask('summary')];

    const spread = spreadOf(rows, posts);
    expect((await ask('spread', { limit: 5 })).posts, hint).toMatchObject(spread.slice(0, 5));

    const replies = repliesOf(rows, posts, Date.parse(summary.start));
    expect(await ask('replies'), hint).toMatchObject(asked.topic === 'acme' ? replies : { lack: 'accounts' });
    if (asked.topic === 'acme' && replies.answered > 0) told.add('answered');

    const notes = NOTED_MS.filter((ms) => isWithin({ ms })).map((ms) => {
      const length = DAY_MS * Math.min(7, Math.floor(Math.min(ms - span[0], span[1] - ms) / DAY_MS));
      const { reach: _, ...previous } = figuresOf(between(ms - length, ms));
      return { date: new Date(ms).toISOString(), after: { ...figuresOf(between(ms, ms + length)), previous } };
    });
    expect((await ask('notes')).notes, hint).toMatchObject(notes);
    if (notes.length > 0) told.add('note');

    const before = summary.previous && between(Date.parse(summary.previous_start), Date.parse(summary.previous_end));
    const [net, earlierNet] = [pointsOf(rows), before ? pointsOf(before) : undefined];
    const voices = rowsOf(posts, 'acme').concat(rowsOf(posts, 'bolt')).filter(passes).filter(isWithin).length;
    const [top] = spread;
    const count = rows.length;
    const wanted = {
      change: asked.label || (count > 0 && !net) ? [count] : !net ? [] : earlierNet ? [earlierNet, net] : [net, count],
      volume: before && count + before.length > 0 ? [...new Set([count, before.length])] : [],
      spread: top?.posts >= Math.max(10, count / 50) ? [top.reposts, top.replies, top.quotes].filter(Boolean) : [],
      rivals: asked.topic !== 'all' && count > 0 ? [Math.round((100 * count) / voices), 2] : [],
    };
    const { findings } = await ask('findings');
    for (const [kind, numbers] of Object.entries(wanted)) {
      expect(numbersIn(findings.find((one) => one.kind === kind)?.text), hint + kind).toEqual(numbers);
      if (numbers.length > 0) told.add(kind);
    }
  }
  expect([...told].sort()).toEqual(['answered', 'change', 'note', 'rivals', 'spread', 'volume']);
});
