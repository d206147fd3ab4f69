import { TokenKind, type Tokens } from '../../text/tokens.js';
import { driverOf, LEAST_DRIVER_SHARE } from '../driver.js';
import type { Driver } from '../scorer.js';
import type { Embedding } from './embedding.js';
import { lengthScale } from './logits.js';
import { Channel, Context, GAIN_RULES, Role, Rule } from './model.js';
import type { UnitRange } from './rivals.js';
import { isEcho } from './rules.js';
import type { UnitSequence } from './unit-sequence.js';

/** Brings a clearly polar word in a post of usual length to about 1. */
const SHARE_PER_LOGIT = 0.35;
const ROLE_NAMES = new Map<number, string>([
  [Role.negator, 'negator'],
  [Role.shortNegator, 'negator'],
  [Role.contrast, 'contrast'],
  [Role.concession, 'contrast'],
  [Role.foil, 'comparison'],
]);

/** One past the last token of a unit. */
function endToken(tokens: Tokens, sequence: UnitSequence, unit: number): number {
  const first = sequence.token(unit);
  if (!(sequence.state(unit) & Rule.Phrase)) return first + 1;
  let end = unit + 1 < sequence.count ? sequence.token(unit + 1) : tokens.count;
  while (end > first + 1 && tokens.kind[end - 1] === TokenKind.Url) end--;
  return Math.max(first + 1, end);
}

/** A unit's push on the positive logit, less that on the negative. */
function shareOf(embedding: Embedding, unit: number): number {
  const push = embedding.weightOf(unit, Channel.Positive) - embedding.weightOf(unit, Channel.Negative);
  return SHARE_PER_LOGIT * lengthScale(embedding.spokenCount) * push;
}

/** A phrase's words share alike. */
export function sharesByToken(
  tokens: Tokens,
  sequence: UnitSequence,
  embedding: Embedding,
  [from, to]: UnitRange,
): Float32Array {
  const shares = new Float32Array(tokens.count);
  for (let unit = from; unit < to; unit++) {
    const first = sequence.token(unit);
    const end = endToken(tokens, sequence, unit);
    for (let token = first; token < end; token++) shares[token] += shareOf(embedding, unit) / (end - first);
  }
  return shares;
}

/** Words that merely lean one way, as "flight" and "today" do, move a score but would puzzle a reader. */
export function driversOf(tokens: Tokens, sequence: UnitSequence, embedding: Embedding): Driver[] {
  const drivers: Driver[] = [];
  for (let unit = sequence.count - 1; unit >= 0; unit--) {
    if (sequence.valence(unit) === 0) continue;
    const end = endToken(tokens, sequence, unit);
    const mood = sequence.mood(unit, unit + 1);
    let share = shareOf(embedding, unit);
    let needsNegator = sequence.context(unit) === Context.Negated;
    while (unit > 0 && (needsNegator || sequence.token(unit - 1) === sequence.token(unit))) {
      share += shareOf(embedding, --unit);
      needsNegator &&= sequence.role(unit) !== Role.negator && sequence.role(unit) !== Role.shortNegator;
    }
    if (Math.sign(mood) * share >= LEAST_DRIVER_SHARE) drivers.push(driverOf(tokens, sequence.token(unit), end, share));
  }
  return drivers.reverse();
}

function rulesOf(sequence: UnitSequence, unit: number): string[] {
  const names = sequence.state(unit) & Rule.Phrase ? ['phrase'] : [];
  const roleName = ROLE_NAMES.get(sequence.role(unit));
  if (roleName) names.push(roleName);
  if (sequence.context(unit) === Context.Silent)
    return sequence.role(unit) === Role.silent
      ? names
      : [...names, sequence.role(unit) === Role.diminisher ? 'diminisher' : 'intensifier'];
  if (isEcho(sequence.role(unit))) names.push('follows the mood');
  else if (sequence.context(unit) === Context.Negated) names.push('negated');
  // The remaining rules cover whole clauses, and are worth naming only where there is something to weigh.
  if (sequence.valence(unit) === 0) return names;
  if (sequence.context(unit) === Context.Hypothetical) names.push('hypothetical');
  return [...names, ...GAIN_RULES.filter((_, bit) => sequence.state(unit) & (1 << bit))];
}

export function rulesByToken(tokens: Tokens, sequence: UnitSequence): string[][] {
  const byToken = Array.from({ length: tokens.count }, () => new Set<string>());
  for (let unit = 0; unit < sequence.count; unit++) {
    const end = endToken(tokens, sequence, unit);
    for (const name of rulesOf(sequence, unit))
      for (let at = sequence.token(unit); at < end; at++) byToken[at].add(name);
  }
  return byToken.map((names) => [...names]);
}
