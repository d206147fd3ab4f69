import { describe, expect, it } from 'vitest';
import { NOON, post } from '../archive/support.js';
import { contentsOf } from './support.js';
import { teamWith } from './team-with-posts.js';

const timeAt = (minute: number) => new Date((NOON + minute) * 60_000).toISOString();
const between = (from: number, to: number) => `from=${timeAt(from)}&to=${timeAt(to)}`;
const said = (count: number, hour: number, label, topic: string, more = {}) =>
  Array.from({ length: count }, (_, at) => post(60 * hour + Math.floor((59 * at) / (count - 1)), label, topic, more));
const blaming = (aspect: string) => ({ aspects: [{ aspect, start: 0, end: 1, label: 'negative', score: -0.5 }] });

/** Acme's bags go missing in the second hour. Zeta's third is in a language that the model does not read. */
const POSTS = [
  ...said(60, 0, 'positive', 'acme'),
  ...said(20, 0, 'negative', 'acme', blaming('seat')),
  ...said(40, 1, 'positive', 'acme'),
  ...said(25, 1, 'negative', 'acme', blaming('seat')),
  ...said(35, 1, 'negative', 'acme', { ...blaming('bag'), repost_of: { id: 'o', author: 'ann' } }),
  ...[0, 1].flatMap((hour) => [...said(90 + hour, hour, 'positive', 'bolt'), ...said(10, hour, 'negative', 'bolt')]),
  ...said(30, 1, 'positive', 'zeta'),
  ...said(30, 2, 'unscored', 'zeta'),
  ...said(10, 2, 'negative', 'zeta'),
  ...said(30, 3, 'positive', 'zeta'),
];

describe('the opening sentences', () => {
  it('say what changed, why and against whom, and open their posts', async () => {
    const { admin, invite } = await teamWith(POSTS);
    const { findings } = (await admin(`/api/findings?${between(60, 120)}`)).json;
    expect(findings.map(({ text }) => text)).toEqual([
      'Net sentiment towards Acme fell from +50 to -20, which is more than chance.',
      'The largest shift behind it: 35% of the posts blamed “bag”, up from 0%.',
      'There were 100 posts, up from 80 in the period before.',
      'The post that spread most, by ann, drew 35 reposts.',
      'At -20, Acme is behind Bolt (+80). It had 50% of the posts about it and its rival.',
    ]);
    const totals = [];
    for (const { topic, filter } of findings)
      totals.push(
        (await admin(`/api/posts?${between(60, 120)}&${new URLSearchParams({ topic, ...filter })}`)).json.total,
      );
    expect(totals).toEqual([100, 35, 100, 35, 100]);

    const saved = contentsOf((await admin(`/api/report?${between(60, 120)}&topic=Acme`)).text);
    expect(saved.findings.findings).toEqual(findings);
    const limited = await invite('viewer', { topics: ['acme'] });
    expect((await limited(`/api/findings?${between(60, 120)}`)).json.findings).toEqual(findings.slice(0, -1));
  });

  it('name what is new in a fall with many causes, before the standing complaint', async () => {
    const usual = (hour) => [
      ...said(200, hour, 'positive', 'acme'),
      ...said(40, hour, 'negative', 'acme', blaming('food')),
    ];
    const crisis = [...said(20, 1, 'negative', 'acme', blaming('outage')), ...said(300, 1, 'negative', 'acme')];
    const { admin } = await teamWith([...usual(0), ...usual(1), ...crisis]);
    const { findings } = (await admin(`/api/findings?topic=Acme&${between(60, 120)}`)).json;
    expect(findings.slice(1, 3).map(({ text }) => text)).toEqual([
      'No one cause stands out. The clearest shift: 4% of the posts blamed “outage”, up from 0%.',
      'The leading complaint: 40 posts blamed “food”.',
    ]);
  });

  it('count the posts of one label, whose net says nothing', async () => {
    const { admin } = await teamWith(POSTS);
    const { findings } = (await admin(`/api/findings?topic=Acme&label=negative&${between(60, 120)}`)).json;
    const text = findings.map(({ text }) => text).join(' ');
    expect(text).toMatch(/^There were 60 negative posts about Acme\..* Acme had 86% of the negative posts about it/);
    expect(text).not.toContain('-100');
  });

  it('take chance for no change, and compare no partial or mostly unscored period', async () => {
    const { admin } = await teamWith(POSTS);
    const textOf = async (topic: string, from: number, to: number) =>
      (await admin(`/api/findings?topic=${topic}&${between(from, to)}`)).json.findings
        .map(({ text }) => text)
        .join(' ');
    expect(await textOf('Bolt', 60, 120)).toContain('went from +80 to +80, which may be chance.');
    expect(await textOf('Acme', 0, 60)).toContain(
      'no comparison, as the data does not cover all of the period before.',
    );
    const partial = await textOf('Acme', -30, 120);
    expect(partial).toContain('no comparison, as part of this period has no data.');
    expect(partial).not.toMatch(/Bolt|rival|up from/);
    expect(await textOf('Zeta', 120, 180)).toContain('is not known, as most of the 40 posts are unscored.');
    expect(await textOf('Zeta', 180, 240)).toContain('no comparison, as most posts of the period before are unscored.');
  });
});

describe('a note', () => {
  it('sets after against before, and is seen only with its topic', async () => {
    const { admin, invite } = await teamWith(POSTS);
    const editor = await invite('editor', { topics: ['acme'] });
    const add = async (who, note: object) =>
      (await who('POST /api/workspace/notes', { date: timeAt(70), ...note })).status;
    expect(await add(editor, { text: 'New  bags', topic: 'acme' })).toBe(201);
    expect(await add(admin, { text: 'Bolt strikes', date: timeAt(900) })).toBe(201);
    expect(await add(editor, { text: 'For all' })).toBe(403);
    for (const bad of [{ text: ' ' }, { date: '2009-02-30' }, { date: '2009-06-01T12:00' }, { when: 1 }])
      expect(await add(admin, { text: 'x', ...bad })).toBe(400);

    const notesOf = async (who, topic: string) => (await who(`/api/notes?window=all&topic=${topic}`)).json.notes;
    const { net, previous, posts } = (await admin(`/api/summary?topic=Acme&${between(70, 130)}`)).json;
    const own = {
      text: 'New bags',
      topic: 'Acme',
      after: { start: timeAt(70), end: timeAt(130), net, previous, posts },
    };
    expect(previous).not.toBeNull();
    expect(await notesOf(admin, 'Acme')).toMatchObject([own, { text: 'Bolt strikes', topic: null, after: null }]);
    expect(await notesOf(editor, 'Acme')).toMatchObject([own]);
    expect(await notesOf(admin, 'Bolt')).toMatchObject([{ text: 'Bolt strikes' }]);
  });
});
