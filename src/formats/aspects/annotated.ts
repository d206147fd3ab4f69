import { InputError, messageOf } from '../../errors.js';
import { labelNamed } from '../files/labels.js';

export type Polarity = 'positive' | 'neutral' | 'negative';

/** UTF-16 offsets into a text: the first unit, and one past the last. */
export interface Span {
  start: number;
  end: number;
}

export interface AnnotatedTarget {
  term: string;
  /** Absent where the sentence only implies the term. */
  span?: Span;
  /** Absent where the annotation gives none, or says that the sentence is both for and against. */
  label?: Polarity;
}

export interface AnnotatedSentence {
  text: string;
  targets: AnnotatedTarget[];
}

/** Nothing for `conflict` or for no label. Any other word is a slip, which would leave its target out of the figures. */
export function polarityNamed(name: unknown): Polarity | undefined {
  const text = String(name ?? '');
  const polarity = labelNamed(text);
  if (polarity || /^\s*(?:conflict)?\s*$/i.test(text)) return polarity;
  throw new InputError(`the label ${JSON.stringify(name)} is not positive, neutral, negative or conflict`);
}

/** The first place where the text has the term as whole words, in any case or typography, singular or plural. */
export function findTerm(text: string, term: string): Span | undefined {
  const pattern = [...new Set([term, term.normalize('NFC'), term.normalize('NFD')])]
    .map((form) => form.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'))
    .join('|')
    .replace(/[ \u00A0]/g, '[ \u00A0]')
    .replace(/['’]/g, "['’]");
  for (const match of text.matchAll(new RegExp(`(?<![a-z0-9])(?:${pattern})(e?s)?(?![a-z0-9])`, 'gi'))) {
    if (match[0]) return { start: match.index, end: match.index + match[0].length };
  }
  return undefined;
}

/** Says where in a file the reading failed. */
export function at<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new InputError(`${place}: ${messageOf(error)}`);
  }
}
