import { TokenFlag, TokenKind, type Tokens } from '../../text/tokens.js';
import { Mark, type Marks } from '../marks.js';
import { Cell, Cells, Keyless } from './cells.js';
import { Entries } from './entries.js';
import { type LearnedModel, OVERRIDE_STEPS, overrideForm, Rule } from './model.js';
import { PhraseJoiner } from './phrases.js';
import { Rules } from './rules.js';
import { silenceTitles } from './titles.js';
import { Unit, UnitSequence } from './unit-sequence.js';

export type SequenceModel = Pick<LearnedModel, 'entryKeys' | 'rows' | 'phraseStarts'>;

function withTokenRules(state: number, flags: number): number {
  if (!(flags & (TokenFlag.AllCaps | TokenFlag.AfterLineBreak))) return state;
  const capitals = flags & TokenFlag.AllCaps && state & Rule.TakesEmphasis ? Rule.Capitals : 0;
  return state | capitals | (flags & TokenFlag.AfterLineBreak ? Rule.StartsLine : 0);
}

/** Turns tokens into units, joins phrases and applies the rules. */
export class SequenceBuilder {
  readonly entries: Entries;
  private readonly sequence = new UnitSequence();
  private readonly cells: Cells;
  private readonly phrases: PhraseJoiner;
  private readonly rules: Rules;
  /** The bits of the states of all words with a capital. Few posts have a polar one, so few are searched for titles. */
  private capitalStates = 0;

  constructor(model: SequenceModel) {
    this.entries = new Entries(model);
    this.cells = new Cells(this.entries);
    this.phrases = new PhraseJoiner(this.sequence, this.entries, model.phraseStarts);
    this.rules = new Rules(this.sequence, this.entries.packedRows);
  }

  /** The result is good until the next call. */
  build(tokens: Tokens, marks: Marks): UnitSequence {
    const { sequence } = this;
    this.cells.cache.begin(tokens.table, 1);
    sequence.count = 0;
    this.capitalStates = 0;
    sequence.reserve(tokens.count);
    for (let index = 0; index < tokens.count; index++) {
      const marked = marks.firstFrom(index, tokens.count);
      index = this.addWords(tokens, index, marked);
      while (index < marked) index = this.addWords(tokens, this.addOther(tokens, index), marked);
      if (index < tokens.count) this.addMarked(tokens, marks, index);
    }
    this.phrases.join();
    if (this.capitalStates & Rule.TakesEmphasis) silenceTitles(tokens, marks, sequence, this.entries);
    this.rules.apply();
    return sequence;
  }

  /** Adds known words from token `from` on, and returns the first token that is anything else, or `to`. */
  private addWords({ flags, wordId }: Tokens, from: number, to: number): number {
    const { units } = this.sequence;
    const cells = this.cells.cache.values;
    let at = this.sequence.count * Unit.Size;
    let index = from;
    let capitalStates = 0;
    for (; index < to; index++, at += Unit.Size) {
      const cell = (wordId[index] + 1) * Cell.Size;
      const key = cells[cell + Unit.Key];
      if (key === 0) break;
      units[at + Unit.Key] = key;
      units[at + Unit.Entry] = cells[cell + Unit.Entry];
      units[at + Unit.State] = withTokenRules(cells[cell + Unit.State], flags[index]);
      units[at + Unit.Weights] = cells[cell + Unit.Weights];
      units[at + Unit.Token] = index;
      capitalStates |= cells[cell + Unit.State] & -(flags[index] & TokenFlag.Capitalized);
    }
    this.capitalStates |= capitalStates;
    this.sequence.count += index - from;
    return index;
  }

  /** Deals with a token that is not a known word, and returns the token to go on from. */
  private addOther(tokens: Tokens, index: number): number {
    const kind = tokens.kind[index];
    if (kind === TokenKind.Mention) this.add(this.entries.name, 0, tokens, index);
    if (kind === TokenKind.Mention || kind === TokenKind.Url) return index + 1;
    const { cache, pieces } = this.cells;
    const what = cache.values[(tokens.wordId[index] + 1) * Cell.Size + Unit.Entry];
    if (what === Keyless.NotWorkedOut) {
      this.cells.workOut(tokens, index);
      return index;
    }
    if (what >= Keyless.Pieces) {
      const first = what - Keyless.Pieces;
      this.sequence.reserve(this.sequence.count + pieces[first] + tokens.count - index);
      for (let piece = 1; piece <= pieces[first]; piece++) this.add(pieces[first + piece], Rule.Hashtag, tokens, index);
    } else if (index + 1 === tokens.count || !(tokens.flags[index] & tokens.flags[index + 1] & TokenFlag.Glued)) {
      // Only a hyphen that stands apart is a dash: `top-notch` reads as `top notch`.
      this.add(this.entries.dash, 0, tokens, index);
    }
    return index + 1;
  }

  private addMarked(tokens: Tokens, marks: Marks, index: number): void {
    const { entries } = this;
    if (marks.kind[index] === Mark.Name || marks.kind[index] === Mark.Unread) this.add(entries.name, 0, tokens, index);
    if (marks.kind[index] !== Mark.Override) return;
    const entry = entries.find(overrideForm(Math.round(marks.score[index] * OVERRIDE_STEPS)));
    this.add(entry, marks.kind[index + 1] === Mark.RestOfOverride ? Rule.Phrase : 0, tokens, index);
  }

  private add(entry: number, rules: number, tokens: Tokens, index: number): void {
    const { units } = this.sequence;
    const at = this.sequence.count++ * Unit.Size;
    this.entries.write(entry, rules, units, at);
    units[at + Unit.State] = withTokenRules(units[at + Unit.State], tokens.flags[index]);
    units[at + Unit.Token] = index;
  }
}
