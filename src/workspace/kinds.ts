import { InputError } from '../errors.js';
import type { Edit, Kind } from './change.js';
import { MODEL } from './model.js';
import { NOTE } from './note.js';
import { KEY, PERSON, SIGN_OUTS } from './people.js';
import { DELETED_POST, REVIEW } from './review.js';
import { ASPECT, ORDER, OVERRIDE, RULE, TOPIC } from './setup.js';
import { VIEW } from './view.js';

const LISTED: Kind<unknown>[] = [
  TOPIC,
  ASPECT,
  OVERRIDE,
  RULE,
  ORDER,
  MODEL,
  REVIEW,
  DELETED_POST,
  NOTE,
  KEY,
  PERSON,
  SIGN_OUTS,
  VIEW,
];

const KINDS = new Map(LISTED.map((kind) => [kind.name, kind]));

/** The edit as it is to be stored. Throws an InputError with the cause if its kind does not take it. */
export function checked(edit: Edit): Edit {
  const kind = KINDS.get(edit.kind);
  if (!kind) throw new InputError(`this moodwire knows no entry of the kind "${edit.kind}": upgrade it`);
  return { ...edit, value: kind.check(edit.value) };
}
