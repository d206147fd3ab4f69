import { InputError } from '../errors.js';
import { type Fact, factOf } from './facts.js';
import { refuseUnknownOperator, resultFactOf } from './result-facts.js';
import { refuseSlip } from './slips.js';
import type { Manner } from './term-symbols.js';

const MAX_QUERY_DEPTH = 64;
const MAX_TERM_LENGTH = 500;
const DEFAULT_WORDS_BETWEEN = 10;

/** A word, #hashtag, @handle or phrase. With `isPrefix`, its last word may go on. */
export interface Term extends Manner {
  kind: 'term';
  text: string;
}

/** Each of its two operands is a term, or terms joined by OR. */
export interface Near {
  kind: 'near';
  operands: Query[];
  mostBetween: number;
}

export type Query = Term | Fact | Near | { kind: 'not'; operand: Query } | { kind: 'and' | 'or'; operands: Query[] };

const QUOTED = '["“”„][^"“”„]*["“”„]';
const WORD = '[^\\s()"“”„]';
const PIECE = new RegExp(
  [
    '[()]',
    `(?:from|lang|label|sentiment|emotion|aspect|field\\.${WORD}{1,200}):${QUOTED}`,
    `field\\.${QUOTED}:(?:${QUOTED}|${WORD}*)`,
    '-(?=[^\\s)-])',
    '=?["“”„][^"“”„]*(?:["“”„]\\*?)?',
    `${WORD}+`,
  ].join('|'),
  'gi',
);
const PHRASE = /^["“”„](.*)["“”„](\*?)$/s;
const FACT = /^(from|lang|is):["“”„]?(.*?)["“”„]?$/is;
/** `=D` is a face. */
const EXACT = /^=(?![DPp]$)[\p{L}\p{N}@#$"“”„]/u;
const NEAR = /^NEAR(?:\/(\d{1,4}))?$/;

const isWordList = (query: Query): boolean =>
  query.kind === 'term' || (query.kind === 'or' && query.operands.every(isWordList));

/** A word or phrase from a list, such as an override. It needs no quotes, and may be a face such as `:*`. */
export function listedTermOf(written: string): Term {
  if (EXACT.test(written)) return { ...listedTermOf(written.slice(1)), isExact: true };
  const isPrefix = /[\p{L}\p{N}\p{M}]\*$/u.test(written);
  return { kind: 'term', text: isPrefix ? written.slice(0, -1) : written, isPrefix };
}

function termOf(piece: string): Term {
  if (EXACT.test(piece)) return { ...termOf(piece.slice(1)), isExact: true };
  if (piece.length > MAX_TERM_LENGTH)
    throw new InputError(`a word or phrase is over ${MAX_TERM_LENGTH} characters; is a quote missing?`);
  const phrase = PHRASE.exec(piece);
  if (!phrase && /^["“”„]/.test(piece)) throw new InputError(`the quote before ${piece.slice(1, 30)} is never closed`);
  if (!phrase) refuseSlip(piece);
  const written = phrase ? phrase[1].trim() + phrase[2] : piece;
  const isPrefix = written.endsWith('*');
  // Weibo closes a hashtag with a second #.
  const text = isPrefix ? written.slice(0, -1) : written.replace(/^(#[^#\s]+)#$/, '$1');
  if ((!phrase && text.includes('*')) || (isPrefix && !/[\p{L}\p{N}\p{M}_]$/u.test(text)))
    throw new InputError(`in ${piece}, * must follow the start of a word, as in fly*`);
  if (!/[\p{L}\p{N}\p{So}]/u.test(text)) throw new InputError(`${piece} holds no word to look for`);
  return { kind: 'term', text, isPrefix };
}

class Parser {
  private at = 0;

  constructor(
    private readonly pieces: string[],
    private readonly isSearch: boolean,
  ) {}

  whole(): Query {
    const query = this.either(0);
    if (this.at < this.pieces.length) throw new InputError('a ) has no ( before it');
    return query;
  }

  private take(piece: string): boolean {
    const isNext = this.pieces[this.at] === piece;
    if (isNext) this.at++;
    return isNext;
  }

  private either(depth: number): Query {
    const operands = [this.both(depth)];
    while (this.take('OR')) operands.push(this.both(depth));
    return operands.length === 1 ? operands[0] : { kind: 'or', operands };
  }

  /** Terms side by side must all be there, as if AND stood between them. */
  private both(depth: number): Query {
    const operands = [this.single(depth)];
    while (this.take('AND') || ![undefined, 'OR', ')'].includes(this.pieces[this.at]))
      operands.push(this.single(depth));
    return operands.length === 1 ? operands[0] : { kind: 'and', operands };
  }

  private single(depth: number): Query {
    if (depth > MAX_QUERY_DEPTH) throw new InputError(`the query is nested over ${MAX_QUERY_DEPTH} deep`);
    if (this.take('NOT') || this.take('-')) return { kind: 'not', operand: this.single(depth + 1) };
    return this.near(depth);
  }

  /** `a NEAR b NEAR c` asks for each pair of neighbours. */
  private near(depth: number): Query {
    let left = this.operand(depth);
    const pairs: Query[] = [];
    for (let near = NEAR.exec(this.pieces[this.at]); near; near = NEAR.exec(this.pieces[this.at])) {
      this.at++;
      const right = ['NOT', '-'].includes(this.pieces[this.at]) ? undefined : this.operand(depth);
      if (!right || !isWordList(left) || !isWordList(right))
        throw new InputError(`${near[0]} joins words, phrases, or lists of them such as (late OR delayed)`);
      pairs.push({ kind: 'near', operands: [left, right], mostBetween: Number(near[1] ?? DEFAULT_WORDS_BETWEEN) });
      left = right;
    }
    return pairs.length > 1 ? { kind: 'and', operands: pairs } : (pairs[0] ?? left);
  }

  private operand(depth: number): Query {
    if (this.take('(')) {
      const inner = this.either(depth + 1);
      if (!this.take(')')) throw new InputError('a ( is never closed');
      return inner;
    }
    const piece = this.pieces[this.at];
    if (![undefined, 'AND', 'OR', ')'].includes(piece)) {
      this.at++;
      if (piece.startsWith('NEAR/') && NEAR.test(piece)) throw new InputError(`${piece} needs a word on each side`);
      return this.leaf(piece);
    }
    if (this.at > 0) throw new InputError(`a word or phrase must follow ${this.pieces[this.at - 1]}`);
    throw new InputError(piece ? `the query cannot start with ${piece}` : 'the query is empty');
  }

  private leaf(piece: string): Query {
    const result = resultFactOf(piece);
    if (result && !this.isSearch)
      throw new InputError(
        `${piece} works in a search, but cannot define a topic; for these words, put them in quotes`,
      );
    if (result) return { kind: 'fact', key: piece, result };
    const fact = FACT.exec(piece);
    if (fact) return factOf(fact[1].toLowerCase(), fact[2]);
    if (this.isSearch) refuseUnknownOperator(piece);
    return termOf(piece);
  }
}

function parse(typed: string, isSearch: boolean): Query {
  // Editors turn the dash of `-word` into a longer one.
  const text = typed.replace(/(["“”„][^"“”„]*["“”„])|(?<![^\s(])[–—]/g, (_, phrase) => phrase ?? '-');
  const pieces = text.match(PIECE) ?? [];
  // A dash that stands alone is a slip, and must not be read as the dash of `-word`.
  if (/(?:^|\s)-(?:\s|$)/.test(text.replace(/["“”„][^"“”„]*["“”„]/g, 'phrase'))) termOf('-');
  return new Parser(pieces, isSearch).whole();
}

/** NEAR binds tightest, then NOT, AND and OR. Throws an InputError that names the fault. */
export const parseQuery = (typed: string): Query => parse(typed, false);

/** The same, where it may also ask of the posts' results. */
export const parseSearch = (typed: string): Query => parse(typed, true);
