import { expect, it } from 'vitest';
import { has, madeUp, rowsOf, seeded } from '../server/slice-recount.js';
import { newArchive } from './support.js';

const SEED = Number(process.env.MOODWIRE_TEST_SEED ?? 1);
const SEGMENTS = 8;

const FILTERS: [asked: object, passes: (row) => boolean][] = [
  [{}, () => true],
  [{ label: 'negative' }, (row) => row.label === 'negative'],
  [{ author: '@RARE' }, (row) => row.author === 'Rare'],
  [{ q: 'from:rare OR zebra' }, (row) => row.author === 'Rare' || has(row, 'zebra')],
  [{ q: 'bag' }, (row) => has(row, 'bag')],
  [{ q: 'NOT bag', label: 'positive' }, (row) => !has(row, 'bag') && row.label === 'positive'],
  [{ q: 'zeb* -crew' }, (row) => has(row, 'zebra') && !has(row, 'crew')],
  [{ q: '"gate late"' }, (row) => row.text.includes('gate late')],
  [{ q: 'zebra OR followers>1000' }, (row) => has(row, 'zebra') || row.followers > 1000],
  [{ q: 'quillair' }, () => false],
];
const VALUES = { time: 'ms', score: 'score', reach: 'followers', engagement: 'engagement' };

it('gives the pages of any search in any order as a sort of all its posts does', async () => {
  const random = seeded(SEED);
  const { keep, seal, index, json } = await newArchive({ postsASegment: 200 });
  const made = Array.from({ length: 200 * SEGMENTS + 50 }, (_, at) => {
    const one = madeUp(random, `s${at}`);
    const rare = { text: `zebra ${one.text}`, followers: random.below(9000) };
    return { ...one, ...(at % 37 === 0 && rare), ...(at % 301 === 0 && { author: 'Rare' }) };
  });
  // The first segment overlaps all the others.
  const posts = [...made.slice(0, 200), ...made.slice(200).sort((a, b) => a.created_at.localeCompare(b.created_at))];
  for (let at = 0; at <= SEGMENTS; at++) {
    await keep(posts.slice(200 * at, 200 * at + 200));
    if (at < SEGMENTS) await (at < SEGMENTS - 1 ? index() : seal());
  }
  await keep(posts.filter((_, at) => at % 11 === 0).map(({ id }) => ({ deleted: id })));
  const kept = posts.filter((_, at) => at % 11 > 0);

  for (const [turn, [filter, passes]] of [...FILTERS, ...FILTERS, ...FILTERS].entries()) {
    const [by, name] = Object.entries(VALUES)[(turn + Math.floor(turn / 20)) % 4];
    const [sign, topic, limit] = [
      random.pick([1, -1]),
      random.pick(['all', 'all', 'acme', 'bolt']),
      random.pick([1, 3, 20]),
    ];
    const rank = (row) => (row[name] == null ? 1e15 : sign * row[name]);
    const rows = rowsOf(kept, topic).filter(passes);
    const wanted = (sign < 0 ? rows.reverse() : rows).sort((a, b) => rank(a) - rank(b)).map(({ id }) => id);
    const asked = { ...filter, topic, limit, sort: sign < 0 ? `-${by}` : by };
    const first = await json(`/api/posts/page?${new URLSearchParams(asked)}`);
    const second = await json(
      `/api/posts?${new URLSearchParams({ ...asked, ...(first.next && { cursor: first.next }) })}`,
    );
    const listed = [...first.posts, ...(first.next ? second.posts : [])].map(({ id }) => id);
    expect([listed, second.total, second.next !== null], JSON.stringify(asked)).toEqual([
      wanted.slice(0, 2 * limit),
      wanted.length,
      wanted.length > 2 * limit,
    ]);
  }
});
