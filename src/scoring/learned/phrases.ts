import { keyOf, MISSING } from '../key-table.js';
import type { Entries } from './entries.js';
import { EntryFlag, Placeholder, Role, Rule } from './model.js';
import { chainKeys } from './pairs.js';
import { State, Unit, type UnitSequence } from './unit-sequence.js';

const GAP_KEY = keyOf(Placeholder.gap);
const MAX_GAP_UNITS = 4;

/** Few neighbours start a phrase. A small set of bits rules out the rest, and stays in the processor's cache. */
enum Starts {
  Words = 4096,
}

export function phraseStartsOf(keys: Iterable<number>): Int32Array {
  const starts = new Int32Array(Starts.Words);
  for (const key of keys) starts[(key >>> 5) & (Starts.Words - 1)] |= 1 << key;
  return starts;
}

/**
 * Makes one unit of each listed phrase, taking the longest. Phrases form a tree in the table of entries: the key of
 * `fed up` chains those of `fed` and `up`.
 */
export class PhraseJoiner {
  private longestEnd = 0;
  private longestEntry = MISSING;
  private readonly fullStop: number;

  constructor(
    private readonly sequence: UnitSequence,
    private readonly entries: Entries,
    private readonly starts: Int32Array,
  ) {
    this.fullStop = entries.find('.');
  }

  /** Also lists the units that act on others. */
  join(): void {
    const { sequence } = this;
    this.listOpenersAndActors();
    let kept = 0;
    let next = 0;
    for (let opener = 0; opener < sequence.openerCount; opener++) {
      const unit = sequence.openers[opener];
      if (unit < next) continue;
      this.longestEnd = 0;
      this.extend(sequence.entry(unit), sequence.key(unit), unit + 1);
      if (this.longestEnd === 0) continue;
      const rules = (sequence.state(unit) & (Rule.WithGain | Rule.StartsLine)) | Rule.Phrase;
      this.entries.write(this.longestEntry, rules, sequence.units, unit * Unit.Size);
      kept = this.keep(next, unit + 1, kept);
      next = this.longestEnd;
    }
    if (next === 0) return;
    sequence.count = this.keep(next, sequence.count, kept);
    this.listOpenersAndActors();
  }

  /** Lists openers and actors without a branch: each unit is written down, and kept only if it is one. */
  private listOpenersAndActors(): void {
    const { sequence, starts } = this;
    const { units, actors, openers, count } = sequence;
    let actorCount = 0;
    let openerCount = 0;
    let allStates = 0;
    let key = units[Unit.Key];
    for (let unit = 0, at = 0; unit < count; unit++, at += Unit.Size) {
      const state = units[at + Unit.State];
      // What lies past the last unit is stale, and can only add an opener that leads nowhere.
      const nextKey = units[at + Unit.Size + Unit.Key];
      const start = chainKeys(key, nextKey);
      actors[actorCount] = unit;
      actorCount += (state >> State.ActsShift) & 1;
      openers[openerCount] = unit;
      openerCount += ((starts[(start >>> 5) & (Starts.Words - 1)] >>> start) | (state >> State.OpensGapShift)) & 1;
      allStates |= state;
      key = nextKey;
    }
    sequence.actorCount = actorCount;
    sequence.openerCount = openerCount;
    // A state has the sign of its valence.
    sequence.hasBlame = allStates < 0;
  }

  /** Moves units down to `kept`, and returns how many are kept then. */
  private keep(from: number, to: number, kept: number): number {
    const { units } = this.sequence;
    const shift = (from - kept) * Unit.Size;
    if (shift > 0) for (let at = from * Unit.Size; at < to * Unit.Size; at++) units[at - shift] = units[at];
    return kept + to - from;
  }

  private extend(node: number, key: number, next: number): void {
    const { sequence } = this;
    const flags = this.entries.flagsOf(node);
    // The end of a post reads as a full stop, but only after two words: no opener is listed for that.
    if (flags & EntryFlag.Continues && (next < sequence.count || key !== sequence.key(next - 1))) this.step(key, next);
    if (!(flags & EntryFlag.ContinuesAfterGap)) return;
    const gapKey = chainKeys(key, GAP_KEY);
    for (let unit = next; unit <= next + MAX_GAP_UNITS && unit < sequence.count; unit++) {
      this.step(gapKey, unit);
      // A gap swallows only words that mean nothing to the score.
      if (sequence.valence(unit) !== 0 || sequence.breaksClause(unit) || sequence.role(unit) === Role.negator) break;
    }
  }

  private step(key: number, unit: number): void {
    const { sequence, entries } = this;
    const isPastEnd = unit === sequence.count;
    if (!isPastEnd && !(sequence.state(unit) & Rule.InPhrase)) return;
    const longerKey = chainKeys(key, isPastEnd ? entries.table.keys[this.fullStop] : sequence.key(unit));
    const node = entries.table.slotOf(longerKey);
    if (node === MISSING) return;
    // A phrase may need a mark after it, but leaves the mark to end the clause.
    const end = isPastEnd || sequence.role(unit) === Role.pause || sequence.role(unit) >= Role.stop ? unit : unit + 1;
    if (entries.flagsOf(node) & EntryFlag.EndsPhrase && end >= this.longestEnd) {
      this.longestEnd = end;
      this.longestEntry = node;
    }
    if (!isPastEnd) this.extend(node, longerKey, unit + 1);
  }
}
