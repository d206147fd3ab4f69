import { type Dimension, dimensionOf } from '../../archive/queries/dimensions.js';
import { type Groups, groupsOf } from '../../archive/queries/groups.js';
import { fieldNames } from '../../archive/queries/posts.js';
import { select } from '../../archive/queries/selection.js';
import { allTerms, type TermRow } from '../../archive/queries/terms.js';
import { totalIn, totalsIn } from '../../archive/queries/totals.js';
import { Counts } from '../../panes/counts.js';
import { languageName } from '../../scoring/language/tags.js';
import { ALL_POSTS } from '../../topics/topic.js';
import type { Answers, Group } from './answers.js';
import { breakdownCsv } from './csv.js';
import { DIMENSIONS } from './filters.js';
import { parsed, text, wholeNumber } from './parameters.js';
import { type Asked, formatOf, postsAsked, question } from './question.js';
import type { Scope } from './scope.js';

/** More than there are. */
const ALL_LANGUAGES = 1000;
const LISTED = { usual: 50, most: 10_000 };

/** A post may be in several topics, and has its own label towards each. */
async function topicGroups(scope: Scope, { period, topic, filter }: Asked): Promise<Groups> {
  const { snapshot } = scope;
  const named = topic === ALL_POSTS ? scope.topics : [topic];
  const totals = await totalsIn(snapshot, period, undefined, filter);
  const groups: Groups['groups'] = [...totals]
    .flatMap(([value, total]) => (named.includes(value) && !total.counts.isEmpty ? { value, ...total } : []))
    .sort((a, b) => b.counts.posts - a.counts.posts || a.value.localeCompare(b.value));
  const total = groups.length;
  const rest = await totalIn(snapshot, period, topic, { ...filter, without: [...(filter.without ?? []), 'topic'] });
  return { total, groups: rest.counts.isEmpty ? groups : [...groups, { value: null, ...rest }] };
}

function groupOf(by: Dimension, { value, counts, reach }: Groups['groups'][0]): Group {
  const name = value !== null && by === 'lang' ? languageName(value) : (value ?? 'Unknown');
  const filter = value === null ? { without: by } : { [by]: value };
  return { value, name, filter, posts: counts.posts, ...counts.figures(), reach };
}

/** Topics and languages are few, and are sought by their names here. */
async function grouped(
  scope: Scope,
  asked: Asked,
  by: Dimension,
  limit: number,
  like?: string,
): Promise<Pick<Answers['breakdown'], 'total' | 'groups'>> {
  if (by !== 'topic' && by !== 'lang') {
    const sought = by === 'author' ? like?.replace(/^@/, '') : like;
    const { total, groups } = await groupsOf(scope.snapshot, postsAsked(asked), by, limit, sought);
    return { total, groups: groups.map((group) => groupOf(by, group)) };
  }
  const found = await (by === 'topic'
    ? topicGroups(scope, asked)
    : groupsOf(scope.snapshot, postsAsked(asked), by, ALL_LANGUAGES));
  const groups = found.groups.map((group) => groupOf(by, group));
  const known = groups.filter(
    ({ value, name }) => value !== null && `${value} ${name}`.toLowerCase().includes(like?.toLowerCase() ?? ''),
  );
  return {
    total: known.length,
    groups: [...known.slice(0, limit), ...groups.filter(({ value }) => value === null && !like)],
  };
}

export const breakdown = question<Answers['breakdown']>()({
  about:
    "The figures of each language, emotion, label, aspect, author, topic or value of the user's own column. These are also the choices of each filter.",
  takes: {
    by: parsed(`What to break down by: ${DIMENSIONS}.`, DIMENSIONS, dimensionOf),
    like: text('Only the values that hold this text.'),
    limit: wholeNumber(`The most to list: ${LISTED.usual} by default, or in CSV ${LISTED.most}.`, LISTED.most),
    format: formatOf(['csv']),
  },
  files: { csv: breakdownCsv },
  async answer(scope, asked) {
    const { by, period, topic, filter, limit = asked.format === 'csv' ? LISTED.most : LISTED.usual } = asked;
    if (by) return grouped(scope, asked, by, limit, asked.like);
    const rows = await allTerms(scope.snapshot, period, topic, ['lang', 'emotion'], filter);
    const ofKind = (wanted: string): TermRow[] => rows.filter(({ kind }) => kind === wanted);
    const netOf = ({ positive, neutral, negative, posts }: TermRow): number | null =>
      new Counts(positive, neutral, negative, posts - positive - neutral - negative).net;
    return {
      languages: ofKind('lang').map((row) => ({ lang: row.term, posts: row.posts, net: netOf(row) })),
      emotions: ofKind('emotion').map(({ term, posts }) => ({ emotion: term, posts })),
    };
  },
});

export const fields = question<Answers['fields']>()({
  about: "The names of the user's own columns that these posts have, for field.NAME.",
  takes: {},
  async answer({ snapshot }, asked) {
    const names = await fieldNames(snapshot, await select(snapshot, postsAsked(asked)));
    return { fields: [...new Map(names.toReversed().map((name) => [name.toLowerCase(), name])).values()].sort() };
  },
});
