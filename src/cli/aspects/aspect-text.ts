import { aspectsOnSide } from '../../aspects/ranking.js';
import { type AspectReport, type AspectSummary, type CollectionSummary, mentionsOf } from '../../aspects/summary.js';
import { plural } from '../../wording.js';
import { printable, table } from '../terminal/terminal.js';

const BAR_CELLS = 24;
const HEADLINE_ASPECTS = 5;
const SHOWN_OPINIONS = 4;
/** A side is quoted when it has this share of the other's count. */
const QUOTED_SHARE = 0.25;

/** `top` limits each table; the headlines draw on every aspect. */
export function aspectsText(report: AspectReport, top: number): string {
  const topics = report.topics?.filter(({ posts }) => posts > 0) ?? [];
  if (topics.length > 0) return topics.map((summary) => collectionText(summary.topic, summary, top)).join('\n');
  return collectionText(report.topics ? 'No post matches a topic. All posts' : 'All posts', report, top);
}

function collectionText(title: string, { posts, aspects }: CollectionSummary, top: number): string {
  const heading = `${printable(title)}: ${plural(posts, 'post')}\n`;
  if (aspects.length === 0) return `${heading}No aspects found.\n`;
  const shown = aspects.slice(0, top);
  const rows = shown.map(({ aspect, negative, neutral, positive }) => [aspect, negative, neutral, positive]);
  const [header, ...lines] = table([['aspect', 'negative', 'neutral', 'positive'], ...rows]).split('\n');
  const most = shown.reduce((count, aspect) => Math.max(count, mentionsOf(aspect)), 0);
  const body = shown.map((aspect, row) => `${lines[row]}  ${bar(aspect, most)}\n${details(aspect)}`);
  const headlines = headline('Most blamed: ', aspects, 'negative') + headline('Most praised:', aspects, 'positive');
  return `${heading}${headlines}\n${header}  █ negative ░ neutral ▒ positive\n${body.join('')}`;
}

function headline(title: string, aspects: AspectSummary[], side: 'positive' | 'negative'): string {
  const leaders = aspectsOnSide(aspects, side).slice(0, HEADLINE_ASPECTS);
  const [other, verb] = side === 'positive' ? (['negative', 'blamed'] as const) : (['positive', 'praised'] as const);
  const named = (one: AspectSummary): string =>
    `${one.aspect} (${one[side]}${one[other] ? `; ${one[other]} ${verb}` : ''})`;
  return leaders.length > 0 ? `${title} ${printable(leaders.map(named).join(', '))}\n` : '';
}

function bar({ negative, neutral, positive }: AspectSummary, most: number): string {
  const cells = (count: number): number => Math.round((BAR_CELLS * count) / most);
  const drawn = '█'.repeat(cells(negative)) + '░'.repeat(cells(neutral)) + '▒'.repeat(cells(positive));
  return drawn || (neutral > Math.max(negative, positive) ? '░' : negative > positive ? '█' : '▒');
}

function details({ positive, negative, praise, blame, examples, opinions }: AspectSummary): string {
  const called = opinions.toSorted((a, b) => b.count - a.count).slice(0, SHOWN_OPINIONS);
  called.sort((a, b) => b.strength - a.strength);
  const lines = [
    blame && negative >= QUOTED_SHARE * positive && `- ${blame}`,
    praise && positive >= QUOTED_SHARE * negative && `+ ${praise}`,
    !blame && !praise && `  ${examples[0]}`,
    opinions.length > 1 && `  called: ${called.map(({ word }) => word).join(', ')}`,
  ];
  return lines.map((line) => (line ? `    ${printable(line)}\n` : '')).join('');
}
