// What people may do to the entries that are theirs. Each function is a plan for `Workspace.change`.

import { randomBytes } from 'node:crypto';
import { InputError, RefusedError } from '../errors.js';
import { type Edit, type Entry, type Kind, put, type Revision, retire } from './change.js';
import type { Decisions } from './decisions.js';

export const newId = (): string => randomBytes(6).toString('hex');

export function adding(decisions: Decisions, kind: Kind<unknown>, id: string, value: unknown): Edit[] {
  if (!decisions.entry(kind, id)) return [put(kind, id, value)];
  throw new RefusedError('conflict', `The id "${id}" is taken, by another ${kind.name} or a retired one.`);
}

export const missing = (kind: string, id: string): RefusedError =>
  new RefusedError('missing', `No ${kind} has the id "${id}".`);

/** `seen` is the revision on which the person decided, if they said. */
function ownEntry(decisions: Decisions, kind: string, id: string, seen?: number): Entry {
  const entry = decisions.entry({ name: kind }, id);
  if (!entry) throw missing(kind, id);
  if (entry.source === 'file')
    throw new RefusedError('conflict', `This ${kind} comes from the topics file, and can be changed only there.`);
  if (seen === undefined || (entry.revision <= seen && seen <= decisions.revision)) return entry;
  throw new RefusedError(
    'stale',
    `This ${kind} is not as it was at revision ${seen}: ${entry.by} changed it at ${entry.at}, in revision ${entry.revision}.`,
  );
}

/** A key that is null goes. `retired: false` brings a retired entry back. */
export function patching(
  decisions: Decisions,
  kind: Kind<unknown>,
  id: string,
  { retired, ...keys }: Record<string, unknown>,
  seen?: number,
): Edit[] {
  const entry = ownEntry(decisions, kind.name, id, seen);
  if (retired !== undefined && retired !== false) throw new InputError('"retired" can only be false; use DELETE.');
  if (entry.retired && retired === undefined)
    throw new RefusedError('missing', `This ${kind.name} is retired. {"retired": false} brings it back.`);
  const kept = Object.entries({ ...(entry.value as object), ...keys }).filter(([, value]) => value !== null);
  return [put(kind, id, Object.fromEntries(kept))];
}

export function retiring(decisions: Decisions, kind: Kind<unknown>, id: string, seen?: number): Edit[] {
  const entry = ownEntry(decisions, kind.name, id, seen);
  return entry.retired ? [] : [retire(entry)];
}

/** Puts back what a change replaced, as long as its entries are as it left them. */
export function undoing(decisions: Decisions, { entries, previous }: Revision): Edit[] {
  const stateOf = ({ value, retired }: Entry): string => JSON.stringify([value, retired]);
  return entries.map((made, at) => {
    const [now, before] = [ownEntry(decisions, made.kind, made.id), previous[at]];
    if (stateOf(now) !== stateOf(made))
      throw new RefusedError(
        'conflict',
        `The ${made.kind} was changed again in revision ${now.revision}: undo that first.`,
      );
    return before && !before.retired ? put({ name: made.kind }, made.id, before.value) : retire(before ?? made);
  });
}
