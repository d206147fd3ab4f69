import { isMostlyUnscored, NO_NET } from '../panes/counts.js';
import { isoMinute } from '../panes/iso-minute.js';
import type { BadDayRule, TrendRule } from '../topics/alert-rules.js';
import { percent, points, whole } from '../wording.js';
import { type AlertFigures, type AlertRecord, firingRecord, NO_FIGURES, type Origin } from './alert-record.js';
import type { Period } from './period.js';
import type { Breach } from './rules.js';
import { netOf, sizeOf } from './votes.js';

const QUOTED_WORDS = 3;
const LEAST_COPIES = 5;

const rounded = (value: number | null, scale: number): number | null =>
  value === null ? null : Math.round(value * scale) / scale;
const quote = (label: string, words: string[]): string =>
  words.length > 0 ? ` ${label}: ${words.slice(0, QUOTED_WORDS).join(', ')}.` : '';

export function figuresOf(breach: Breach, { counts, highlights, startMinute, endMinute }: Period): AlertFigures {
  const minutes = endMinute - startMinute;
  const hasNet = !isMostlyUnscored(counts);
  return {
    minutes,
    posts: counts.posts,
    authors: highlights.authors,
    net: rounded(hasNet && sizeOf(breach.votes) > 0 ? netOf(breach.votes) : null, 10_000),
    baseline_net: rounded(hasNet ? breach.baselineNet : null, 10_000),
    expected_posts: rounded(breach.voicesPerMinute === null ? null : breach.voicesPerMinute * minutes, 10),
  };
}

export function describeBreach(rule: TrendRule, breach: Breach, period: Period): AlertRecord {
  const figures = figuresOf(breach, period);
  const isAboutNet = rule.kind === 'drop' || (rule.kind === 'threshold' && rule.netBelow !== undefined);
  const side = isAboutNet || netOf(breach.votes) < 0 ? 'negative' : 'positive';
  return described(rule, period, figures, headline(rule, figures), side);
}

/** Its votes are only the negative ones, so its net is that of the posts. */
export function describeBadDay(rule: BadDayRule, timesUsual: number, period: Period): AlertRecord {
  const { counts, highlights, startMinute, endMinute } = period;
  const figures = {
    ...NO_FIGURES,
    minutes: endMinute - startMinute,
    posts: counts.posts,
    authors: highlights.authors,
    net: rounded(counts.net, 10_000),
  };
  const what = `negative posts are ${timesUsual.toFixed(1)} times the usual for these hours: ${whole(counts.negative)} of ${volume(figures)}`;
  return described(rule, period, figures, what, 'negative');
}

function described(
  rule: TrendRule | BadDayRule,
  period: Period,
  figures: AlertFigures,
  what: string,
  side: 'positive' | 'negative',
): AlertRecord {
  const { topic } = period;
  const { drivers, hashtags, aspects } = period.highlights;
  const rising = period.rising();
  const risen = rising.map(({ term }) => term);
  const { copies, isExact } = period.mostCopies();
  // What only one post said explains nothing.
  const about = aspects[side === 'negative' ? 'blamed' : 'praised'].flatMap((each) =>
    each[side] > 1 ? each.aspect : [],
  );
  const words = [...drivers[side], ...hashtags[side]]
    .filter(({ term, count }) => count > 1 && !risen.slice(0, QUOTED_WORDS).includes(term))
    .sort((a, b) => b.count - a.count)
    .map(({ term }) => term);
  const sentences = [
    `${topic}: ${what}.`,
    copies >= LEAST_COPIES ? ` Among them are ${isExact ? '' : 'about '}${whole(copies)} copies of one text.` : '',
    quote('Rising', risen),
    quote(side === 'negative' ? 'Blamed' : 'Praised', about),
    quote('Words', words),
    isMostlyUnscored(period.counts) ? ` ${NO_NET}` : '',
  ];
  return firingRecord(rule, topic, isoMinute(period.endMinute), {
    started_at: isoMinute(period.startMinute),
    fired_at: isoMinute(period.endMinute),
    message: sentences.join(''),
    figures,
    drivers,
    hashtags,
    aspects,
    example_ids: period.exampleIds(side),
    rising: rising.map((rise) => ({ ...rise, q: `"${rise.term}"` })),
    copies: copies >= LEAST_COPIES ? copies : undefined,
  });
}

export const describeOrigin = ({ author, posts, share }: Origin): string =>
  `One post${author ? `, by ${author},` : ''} is behind it: ${whole(posts)} posts (${percent(share)}) repost, answer or quote it.`;

export function describeCalm(figures: AlertFigures): string {
  return figures.net === null
    ? `there were ${volume(figures)}`
    : `net sentiment is ${points(figures.net)} over ${volume(figures)}`;
}

function volume({ posts, authors, minutes }: AlertFigures): string {
  const time = minutes >= 6 * 60 ? `${Math.round(minutes / 60)} h` : `${minutes} min`;
  return `${whole(posts)} posts${authors === null ? '' : ` by ${whole(authors)} authors`} in ${time}`;
}

function headline(rule: TrendRule, figures: AlertFigures): string {
  const net = points(figures.net);
  if (rule.kind === 'drop' && figures.net === null) return `sentiment fell among the scored ones of ${volume(figures)}`;
  if (rule.kind === 'drop')
    return `net sentiment fell from ${points(figures.baseline_net)} to ${net} over ${volume(figures)}`;
  if (rule.kind === 'spike') return `${volume(figures)}, where about ${whole(figures.expected_posts ?? 0)} are usual`;
  if (rule.netBelow === undefined) return `${volume(figures)}, past the limit of ${whole(rule.minAuthors)} authors`;
  return `net sentiment is ${net}, below ${points(rule.netBelow)}, over ${volume(figures)}`;
}
