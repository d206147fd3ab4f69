// What a search can ask beside a topic's query: of a post's results, its audience and the user's own columns.
import { InputError } from '../errors.js';
import { EMOTIONS, LABELS, type Label } from './topic.js';

const NAMED = /^(label|sentiment|emotion|aspect|field\.[^:]+):(.*)$/is;
const MEASURED = /^(followers|engagement)(?::?([<>]=?|=)|:)(.*)$/is;
const THOUSANDS: Record<string, number> = { '': 1, k: 1e3, m: 1e6 };

export type ResultFact =
  | { of: 'label'; value: Label }
  | { of: 'emotion' | 'aspect'; value: string }
  | { of: 'field'; name: string; value: string }
  | { of: 'followers' | 'engagement'; comparison: string; value: number }
  | { of: 'question' };

const SEARCH_OPERATORS =
  'from:, lang:, label:, emotion:, aspect:, field.NAME:, followers>N, engagement>N, is:repost, is:reply and is:question';

const unquoted = (text: string): string => text.replace(/^["“”„](.*)["“”„]$/s, '$1').trim();

function oneOf<T extends string>(operator: string, value: string, choices: readonly T[]): T {
  const found = choices.find((choice) => choice === value.toLowerCase());
  if (found) return found;
  throw new InputError(`${operator}: takes one of ${choices.join(', ')}, and "${value}" is none`);
}

function measured(of: 'followers' | 'engagement', comparison: string | undefined, written: string): ResultFact {
  const [, digits, unit] = /^(\d{1,15}|\d{1,3}(?:,\d{3}){1,4}|\d{1,3}\.\d{1,3}(?=[km]))([km]?)$/i.exec(written) ?? [];
  if (!digits || !comparison) throw new InputError(`${of} takes a comparison and a number, as in ${of}>1000`);
  return { of, comparison, value: Math.round(Number(digits.replaceAll(',', '')) * THOUSANDS[unit.toLowerCase()]) };
}

/** Undefined for a piece of a query that is no such fact. */
export function resultFactOf(piece: string): ResultFact | undefined {
  if (piece.toLowerCase() === 'is:question') return { of: 'question' };
  const measure = MEASURED.exec(piece);
  if (measure) return measured(measure[1].toLowerCase() as 'followers' | 'engagement', measure[2], measure[3]);
  const [, name, written] = NAMED.exec(piece) ?? [];
  if (!name) return undefined;
  const [operator, value] = [name.toLowerCase(), unquoted(written)];
  if (!value) throw new InputError(`${name}: takes a value with no space before it, in quotes if it has several words`);
  if (operator === 'aspect') return { of: 'aspect', value };
  if (operator === 'emotion') return { of: 'emotion', value: oneOf(operator, value, EMOTIONS) };
  if (operator.startsWith('field.')) return { of: 'field', name: unquoted(name.slice('field.'.length)), value };
  return { of: 'label', value: oneOf(operator, value, LABELS) };
}

/** In a search, `region:emea` or `likes>10` is far more often meant as an operator than as words. */
export function refuseUnknownOperator(piece: string): void {
  const [, name, sign] = /^(\p{L}[\p{L}\p{N}_.]+)(:(?!\/\/)|[<>]=?|=)./u.exec(piece) ?? [];
  if (!name) return;
  const own = sign === ':' ? `For a column of your own, write field.${piece}; for these words, ` : 'For these words, ';
  throw new InputError(`${name}${sign} is no operator: a search knows ${SEARCH_OPERATORS}. ${own}put them in quotes`);
}
