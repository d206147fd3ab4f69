import { findMockPraise } from './mock-praise.js';
import { Context, Packed, Role, Rule } from './model.js';
import { State, Unit, type UnitSequence } from './unit-sequence.js';

/** A negator reaches every word that is near, and looks further only for a polar one. */
enum Reach {
  Near = 3,
  Far = 8,
}

export const isEcho = (role: Role): boolean => role === Role.echo || role === Role.exclamation;

/** Lets the units that act on others do so. Every scan is short or stops at the next of its kind, so all are linear. */
export class Rules {
  constructor(
    private readonly sequence: UnitSequence,
    private readonly packedRows: Int32Array,
  ) {}

  apply(): void {
    const { sequence } = this;
    let hasEcho = false;
    for (let actor = 0; actor < sequence.actorCount; actor++) {
      const unit = sequence.actors[actor];
      const role = sequence.role(unit);
      if (role <= Role.shortNegator) this.negate(unit);
      else if (role <= Role.diminisher) this.modify(unit);
      else if (role === Role.exclamation) this.exclaim(unit);
      else if (role === Role.modal) this.suppose(unit);
      else if (role === Role.question) this.ask(unit);
      else if (role === Role.contrast) this.contrast(unit);
      else if (role === Role.concession) this.concede(unit);
      hasEcho ||= isEcho(role);
    }
    if (sequence.hasBlame) findMockPraise(sequence, this.doubt);
    if (hasEcho) this.echo();
  }

  /** Mock praise counts as a wish does. */
  private readonly doubt = (unit: number): void => this.setContext(unit, Context.Hypothetical);

  /** Negates what follows, up to the end of the clause, a new subject, or the first polar words. */
  private negate(negator: number): void {
    const { sequence } = this;
    const end = Math.min(
      sequence.count,
      negator + 1 + (sequence.role(negator) === Role.negator ? Reach.Far : Reach.Near),
    );
    let isBridged = false;
    let hasMetPolar = false;
    for (let unit = negator + 1; unit < end && !sequence.breaksClause(unit); unit++) {
      const role = sequence.role(unit);
      const isPolar = sequence.valence(unit) !== 0;
      const startsHashtag = (sequence.state(unit) & ~sequence.state(negator) & Rule.Hashtag) !== 0;
      if (role === Role.negator || role === Role.shortNegator || role === Role.echo) return;
      if (unit > negator + 1 && (startsHashtag || (role === Role.subject && !isBridged))) return;
      if (hasMetPolar && !isPolar && role !== Role.bridge) return;
      isBridged ||= role === Role.bridge;
      hasMetPolar ||= isPolar && role !== Role.bridge;
      const isFar = unit > negator + Reach.Near;
      if (role !== Role.silent && (isPolar || !isFar)) this.setContext(unit, Context.Negated);
      if (isPolar && isFar) sequence.addRules(unit, Rule.FarFromNegator);
    }
  }

  /** Hands an intensifier's or diminisher's effect to the polar word after it. It then says nothing of its own. */
  private modify(modifier: number): void {
    const { sequence } = this;
    const end = Math.min(sequence.count, modifier + Reach.Near);
    let unit = modifier + 1;
    while (unit < end && (sequence.role(unit) === Role.intensifier || sequence.role(unit) === Role.diminisher)) unit++;
    if (unit === sequence.count || sequence.valence(unit) === 0 || sequence.breaksClause(unit)) return;
    const emphasis = sequence.state(modifier) & (Rule.Capitals | Rule.Stretched);
    // "Not very good" is no worse than "not good".
    if (sequence.context(modifier) !== Context.Negated)
      sequence.addRules(
        unit,
        sequence.role(modifier) === Role.intensifier ? Rule.Intensified | emphasis : Rule.Diminished,
      );
    this.setContext(modifier, Context.Silent);
  }

  private suppose(modal: number): void {
    const { sequence } = this;
    const end = Math.min(sequence.count, modal + 1 + Reach.Far);
    for (let unit = modal + 1; unit < end && !sequence.breaksClause(unit); unit++)
      if (sequence.context(unit) === Context.Plain) this.setContext(unit, Context.Hypothetical);
  }

  private ask(mark: number): void {
    const { sequence } = this;
    for (let unit = mark - 1; unit >= 0 && sequence.role(unit) < Role.face; unit--) {
      if (sequence.context(unit) === Context.Plain) this.setContext(unit, Context.Hypothetical);
      if (sequence.state(unit) & Rule.StartsLine) return;
    }
  }

  private exclaim(mark: number): void {
    const { sequence } = this;
    for (let unit = mark - 1; unit >= 0 && sequence.role(unit) < Role.stop; unit--)
      sequence.addRules(unit, Rule.Exclaimed);
  }

  /** At the start of a sentence, `but` answers the sentence before. */
  private contrast(but: number): void {
    const { sequence } = this;
    for (let unit = but - 1; unit >= 0 && (unit === but - 1 || sequence.role(unit) < Role.contrast); unit--) {
      sequence.units[unit * Unit.Size + Unit.State] &= ~Rule.Contrasted;
      sequence.addRules(unit, Rule.Conceded);
      if (sequence.role(unit) === Role.contrast) break;
    }
    this.mark(but + 1, Role.concession, Rule.Contrasted);
  }

  private concede(although: number): void {
    const end = this.mark(although + 1, Role.pause, Rule.Conceded);
    if (end < this.sequence.count && this.sequence.role(end) === Role.pause)
      this.mark(end + 1, Role.concession, Rule.Contrasted);
  }

  /** Adds a rule to units until one whose role is `until` or a stronger break, and returns where that is. */
  private mark(from: number, until: Role, rule: Rule): number {
    const { sequence } = this;
    let unit = from;
    for (; unit < sequence.count && sequence.role(unit) < until; unit++) sequence.addRules(unit, rule);
    return unit;
  }

  /** `!` and 😭 take the mood of the rest, so their three sets of weights are for good, bad and neither. */
  private echo(): void {
    const { sequence } = this;
    const mood = sequence.mood(0, sequence.count);
    const context = mood > 0 ? Context.Plain : mood < 0 ? Context.Negated : Context.Hypothetical;
    for (let actor = 0; actor < sequence.actorCount; actor++)
      if (isEcho(sequence.role(sequence.actors[actor]))) this.setContext(sequence.actors[actor], context);
  }

  private setContext(unit: number, context: Context): void {
    const { units } = this.sequence;
    const at = unit * Unit.Size;
    units[at + Unit.State] = (units[at + Unit.State] & ~(3 << State.ContextShift)) | (context << State.ContextShift);
    if (context === Context.Silent) return;
    units[at + Unit.Weights] = this.packedRows[units[at + Unit.Entry] * Packed.Size + Packed.Weights + context];
  }
}
