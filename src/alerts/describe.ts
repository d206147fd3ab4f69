import { isoMinute } from '../panes/iso-minute.js';
import type { TrendRule } from '../topics/alert-rules.js';
import { type AlertFigures, type AlertRecord, firingRecord } from './alert-record.js';
import type { Period } from './period.js';
import type { Breach } from './rules.js';
import { netOf, sizeOf } from './votes.js';

const QUOTED_WORDS = 3;
const LEAST_COPIES = 5;

const rounded = (value: number | null, scale: number): number | null =>
  value === null ? null : Math.round(value * scale) / scale;
export const points = (net: number | null): string =>
  `${(net ?? 0) >= 0.005 ? '+' : ''}${Math.round((net ?? 0) * 100)}`;
export const whole = (count: number): string => Math.round(count).toLocaleString('en');
const quote = (label: string, words: string[]): string =>
  words.length > 0 ? ` ${label}: ${words.slice(0, QUOTED_WORDS).join(', ')}.` : '';

export function figuresOf(breach: Breach, { counts, highlights, startMinute, endMinute }: Period): AlertFigures {
  const minutes = endMinute - startMinute;
  return {
    minutes,
    posts: counts.posts,
    authors: highlights.authors,
    net: rounded(sizeOf(breach.votes) > 0 ? netOf(breach.votes) : null, 10_000),
    baseline_net: rounded(breach.baselineNet, 10_000),
    expected_posts: rounded(breach.voicesPerMinute === null ? null : breach.voicesPerMinute * minutes, 10),
  };
}

export function describeBreach(rule: TrendRule, breach: Breach, period: Period): AlertRecord {
  const { topic } = period;
  const figures = figuresOf(breach, period);
  const { drivers, hashtags, aspects } = period.highlights;
  const isAboutNet = rule.kind === 'drop' || (rule.kind === 'threshold' && rule.netBelow !== undefined);
  const side = isAboutNet || (figures.net ?? 0) < 0 ? 'negative' : 'positive';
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
    `${topic}: ${headline(rule, figures)}.`,
    copies >= LEAST_COPIES ? ` Among them are ${isExact ? '' : 'about '}${whole(copies)} copies of one text.` : '',
    quote('Rising', risen),
    quote(side === 'negative' ? 'Blamed' : 'Praised', about),
    quote('Words', words),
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

export function describeCalm(figures: AlertFigures): string {
  return figures.net === null
    ? `there were ${volume(figures)}`
    : `net sentiment is ${points(figures.net)} over ${volume(figures)}`;
}

function volume({ posts, authors, minutes }: AlertFigures): string {
  return `${whole(posts)} posts${authors === null ? '' : ` by ${whole(authors)} authors`} in ${minutes} min`;
}

function headline(rule: TrendRule, figures: AlertFigures): string {
  const net = points(figures.net);
  if (rule.kind === 'drop')
    return `net sentiment fell from ${points(figures.baseline_net)} to ${net} over ${volume(figures)}`;
  if (rule.kind === 'spike') return `${volume(figures)}, where about ${whole(figures.expected_posts ?? 0)} are usual`;
  if (rule.netBelow === undefined) return `${volume(figures)}, past the limit of ${whole(rule.minAuthors)} authors`;
  return `net sentiment is ${net}, below ${points(rule.netBelow)}, over ${volume(figures)}`;
}
