import { Context, Role } from './model.js';
import type { UnitSequence } from './unit-sequence.js';

const OPENING_UNITS = 5;

const isPraise = (sequence: UnitSequence, unit: number): boolean =>
  sequence.valence(unit) > 0 && sequence.context(unit) === Context.Plain;

const opensSentence = (sequence: UnitSequence, unit: number): boolean =>
  unit < OPENING_UNITS || sequence.lastWith(Role.stop, unit - OPENING_UNITS, unit) >= 0;

/** Finds praise that opens a complaint, as in "love being ignored", and smiles among words of blame. */
export function findMockPraise(sequence: UnitSequence, onFound: (unit: number) => void): void {
  let [moodAhead, wordsMood, hasSmile] = [0, 0, false];
  for (let unit = sequence.count - 1; unit >= 0; unit--) {
    const role = sequence.role(unit);
    if (role >= Role.concession) moodAhead = 0;
    if (sequence.valence(unit) === 0) continue;
    const mood = sequence.mood(unit, unit + 1);
    if (role === Role.face) hasSmile ||= mood > 0;
    else if (moodAhead < 0 && isPraise(sequence, unit) && opensSentence(sequence, unit)) onFound(unit);
    moodAhead += mood;
    if (role !== Role.face) wordsMood += mood;
  }
  if (!hasSmile || wordsMood >= 0) return;
  for (let unit = 0; unit < sequence.count; unit++)
    if (sequence.role(unit) === Role.face && isPraise(sequence, unit)) onFound(unit);
}
