// A row as student.py reads it: a post cut at its names, with the share of each label that it should get.
import type { GoldLabel } from '../../src/formats/read-files.js';
import type { Probabilities } from '../../src/scoring/scorer.js';
import { seededRandom, shuffled } from '../../src/training/aspects/random.js';

export type Shares = [neutral: number, positive: number, negative: number];

export interface Lesson {
  parts: string[];
  post?: Shares;
  /** One for each name. */
  towards?: (Shares | undefined)[];
  emotions?: string[];
  /** Added to the logits in training, so that the network does not learn how common each label is in this corpus. */
  prior?: Shares;
}

const ORDER: GoldLabel[] = ['neutral', 'positive', 'negative'];
/** People disagree on about this share of labels. */
const DOUBT = 0.06;
/** A corpus with no neutral posts teaches only which side a post is on. */
export const TWO_SIDED: Shares = [-30, 0, 0];

export const random = seededRandom();
export const pick = <T>(items: readonly T[]): T => items[Math.floor(random() * items.length)];

/** Each item once before any comes twice. */
export function sample<T>(items: readonly T[], count: number): T[] {
  const order = shuffled([...items], random);
  return Array.from({ length: Math.round(count) }, (_, at) => order[at % order.length]);
}

export function sharesOf(label: GoldLabel | undefined, doubt = DOUBT): Shares | undefined {
  return label && (ORDER.map((each) => (each === label ? 1 - doubt : doubt / 2)) as Shares);
}

export function taughtShares(verdict: Probabilities | undefined): Shares | undefined {
  return verdict && [verdict.neutral, verdict.positive, verdict.negative];
}

export function mixed(first: Shares | undefined, second: Shares | undefined, secondShare: number): Shares | undefined {
  if (!first || !second) return first ?? second;
  return first.map((share, at) => share + secondShare * (second[at] - share)) as Shares;
}

export function logPrior(labels: readonly (GoldLabel | undefined)[], strength = 1): Shares {
  const counts = ORDER.map((label) => labels.filter((each) => each === label).length);
  return counts[0] === 0 ? TWO_SIDED : (counts.map((count) => strength * Math.log(count / labels.length)) as Shares);
}

const SYLLABLES = 'vo zen tel ka ri mo lux or bia net sky go fin tra ex al nu pix da ver'.split(' ');

/** How a party that is not watched reaches the network: as a handle, or under a name that it has never seen. */
export function stranger(): string {
  if (random() < 0.5) return '@user';
  return Array.from({ length: 2 + Math.floor(random() * 1.5) }, () => pick(SYLLABLES)).join('');
}

/** Two lessons as one post, so that a name must find its own words. Often only one side's name is watched. */
export function contrasted(first: Lesson, second: Lesson, joint: string): Lesson {
  const unwatched = pick([0, 0, 1, 1, undefined]);
  const [left, right] = [first, second].map(
    (side, at): Lesson => (at === unwatched ? { parts: [side.parts.join(` ${stranger()} `)], towards: [] } : side),
  );
  return {
    parts: [...left.parts.slice(0, -1), `${left.parts.at(-1)}${joint}${right.parts[0]}`, ...right.parts.slice(1)],
    towards: [...(left.towards ?? []), ...(right.towards ?? [])],
  };
}

/** A post that is addressed to someone, as one that is addressed to a watched name. */
export function addressed(lesson: Lesson): Lesson {
  const [text] = lesson.parts;
  const handle = /@\w+/.exec(text);
  const tagged = random() < 0.7 ? ['', ` ${text}`] : [`${text} `, ''];
  const parts = handle ? [text.slice(0, handle.index), text.slice(handle.index + handle[0].length)] : tagged;
  return { ...lesson, parts, towards: [lesson.post] };
}
