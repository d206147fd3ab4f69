import type { RankedTerm } from '../../archive/queries/terms.js';
import { aspectsOnSide } from '../../aspects/ranking.js';
import { driversFor } from '../../scoring/verdict.js';
import type { Sides } from '../../summaries/examples.js';
import { type Highlights, type TermCount, withoutName } from '../../summaries/highlights.js';
import type { ScoredRecord } from '../../task/scored-record.js';
import type { Example } from './answers.js';

/** Enough further terms to make up for those that are the topic's own name, or the product as a whole. */
export const SPARE_TERMS = 5;
const MOST_CHARACTERS = 300;
const LEAD_IN_CHARACTERS = 100;
const MOST_SPANS = 6;

/** The lists of one topic, from its leading terms. They count posts, and are in the order of different texts. */
export function evidenceOf(leading: readonly RankedTerm[], topic: string, limit: number): Omit<Highlights, 'authors'> {
  const rows = withoutName(leading, topic, ({ term }) => term);
  const aspects = rows
    .filter(({ kind }) => kind === 'aspect')
    .map((row) => ({ aspect: row.term, positive: row.positive_texts, negative: row.negative_texts }));
  const top = (kind: RankedTerm['kind'], side: 'positive' | 'negative'): RankedTerm[] => {
    const worthReading =
      kind === 'aspect' ? new Set(aspectsOnSide(aspects, side).map(({ aspect }) => aspect)) : undefined;
    return rows
      .filter((row) => row.kind === kind && row[side] > 0 && (worthReading?.has(row.term) ?? true))
      .sort((a, b) => b[`${side}_texts`] - a[`${side}_texts`] || b[side] - a[side])
      .slice(0, limit);
  };
  const sides = (kind: RankedTerm['kind']): Sides<TermCount> => ({
    positive: top(kind, 'positive').map(({ term, positive }) => ({ term, count: positive })),
    negative: top(kind, 'negative').map(({ term, negative }) => ({ term, count: negative })),
  });
  const [praised, blamed] = (['positive', 'negative'] as const).map((side) =>
    top('aspect', side).map(({ term, positive, negative }) => ({ aspect: term, positive, negative })),
  );
  return { drivers: sides('driver'), hashtags: sides('hashtag'), aspects: { praised, blamed } };
}

/** Moves an offset off the middle of a surrogate pair. */
const wholeCharacter = (text: string, offset: number): number =>
  offset > 0 && (text.codePointAt(offset - 1) ?? 0) > 0xffff ? offset - 1 : offset;

export function exampleOf(post: ScoredRecord, topic: string): Example {
  const { id, created_at, text } = post;
  const drivers = driversFor(post.drivers, topic).sort((a, b) => Math.abs(b.share) - Math.abs(a.share));
  const wantedStart = Math.min((drivers[0]?.start ?? 0) - LEAD_IN_CHARACTERS, text.length - MOST_CHARACTERS);
  const from = wholeCharacter(text, Math.max(0, wantedStart));
  const to = wholeCharacter(text, Math.min(text.length, from + MOST_CHARACTERS));
  const opening = from > 0 ? '…' : '';
  const shift = opening.length - from;
  const spans = drivers
    .filter(({ start, end }) => start >= from && end <= to)
    .slice(0, MOST_SPANS)
    .sort((a, b) => a.start - b.start)
    .map(({ start, end, share }) => ({ start: start + shift, end: end + shift, share: Math.round(share * 100) / 100 }));
  const { score } = post.topics.find((verdict) => verdict.topic === topic) ?? post;
  const shown = `${opening}${text.slice(from, to)}${to < text.length ? '…' : ''}`;
  return { id, created_at, text: shown, score: score ?? 0, spans };
}
