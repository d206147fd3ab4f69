import { grown } from '../../text/grown.js';
import { Context, Role, Rule } from './model.js';

/** The numbers that make a unit. One array holds them all, which is what keeps the loops over it quick. */
export enum Unit {
  Key = 0,
  Entry = 1,
  State = 2,
  /** The entry's four bytes for the unit's context. */
  Weights = 3,
  /** The first token that it covers. */
  Token = 4,
  Size = 5,
}

/** Where a state keeps its parts. Its lowest bits are those of Rule. */
export enum State {
  ContextShift = 13,
  /** Set if the unit's role makes it act on others. */
  ActsShift = 15,
  /** Set if a phrase starts with it and a gap. */
  OpensGapShift = 16,
  RoleShift = 17,
  ValenceShift = 25,
}

/** A post as the learned model reads it: a row of units, each a word, a piece of a hashtag, a phrase or a name. */
export class UnitSequence {
  count = 0;
  units = new Int32Array(64 * Unit.Size);
  /** The units that act on others, and those at which a phrase may start. */
  actors = new Int32Array(64);
  actorCount = 0;
  openers = new Int32Array(64);
  openerCount = 0;
  /** Whether any unit has a valence below 0. */
  hasBlame = false;
  /** For each unit, the number of its clause and of its sentence. Only `divide` fills them in. */
  clause = new Int32Array(64);
  sentence = new Int32Array(64);

  reserve(count: number): void {
    if (count < this.actors.length) return;
    this.units = grown(this.units, count * Unit.Size);
    for (const field of ['actors', 'openers', 'clause', 'sentence'] as const) this[field] = grown(this[field], count);
  }

  key(unit: number): number {
    return this.units[unit * Unit.Size + Unit.Key];
  }

  entry(unit: number): number {
    return this.units[unit * Unit.Size + Unit.Entry];
  }

  token(unit: number): number {
    return this.units[unit * Unit.Size + Unit.Token];
  }

  /** Test it against the bits of Rule. */
  state(unit: number): number {
    return this.units[unit * Unit.Size + Unit.State];
  }

  context(unit: number): Context {
    return (this.state(unit) >> State.ContextShift) & 3;
  }

  role(unit: number): Role {
    return (this.state(unit) >> State.RoleShift) & 0xff;
  }

  /** A rough polarity from -3 to 3, known before any weight is: the rules go by it. */
  valence(unit: number): number {
    return this.state(unit) >> State.ValenceShift;
  }

  /** The sum of the valences, each in its context, of the units from `from` to the one before `to`. */
  mood(from: number, to: number): number {
    let mood = 0;
    for (let unit = from; unit < to; unit++) {
      const context = this.context(unit);
      if (context !== Context.Silent) mood += context === Context.Negated ? -this.valence(unit) : this.valence(unit);
    }
    return mood;
  }

  /** The last unit from `from` to the one before `to` that has this role, or -1. */
  lastWith(role: Role, from: number, to: number): number {
    let unit = to - 1;
    while (unit >= Math.max(0, from) && this.role(unit) !== role) unit--;
    return unit < from ? -1 : unit;
  }

  addRules(unit: number, rules: number): void {
    this.units[unit * Unit.Size + Unit.State] |= rules;
  }

  /** Whether a unit is an emoji, a conjunction or a mark that ends a clause, or is the first of a line. */
  breaksClause(unit: number): boolean {
    return this.role(unit) >= Role.face || (this.state(unit) & Rule.StartsLine) !== 0;
  }

  divide(): void {
    let clauses = 0;
    let sentences = 0;
    for (let unit = 0; unit < this.count; unit++) {
      if (this.state(unit) & Rule.StartsLine && unit > 0 && this.role(unit - 1) < Role.face) clauses++;
      this.clause[unit] = clauses;
      this.sentence[unit] = sentences;
      if (this.role(unit) >= Role.face) clauses++;
      if (this.role(unit) >= Role.stop) sentences++;
    }
  }

  /** The units that cover the tokens from `first` to the one before `end`: the first, and one past the last. */
  unitsOf(first: number, end: number): [number, number] {
    const from = this.unitFrom(first);
    const to = this.unitFrom(end);
    const isInsideUnit = from > 0 && (from === this.count || this.token(from) > first);
    return isInsideUnit ? [from - 1, Math.max(from, to)] : [from, Math.max(from + 1, to)];
  }

  /** The first unit that starts at `token` or later. */
  private unitFrom(token: number): number {
    let low = 0;
    for (let high = this.count; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.token(middle) < token) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
