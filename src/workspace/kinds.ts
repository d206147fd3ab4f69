import type { Kind } from './change.js';
import { MODEL } from './model.js';
import { ASPECT, ORDER, OVERRIDE, RULE, TOPIC } from './setup.js';

const LISTED: Kind<unknown>[] = [TOPIC, ASPECT, OVERRIDE, RULE, ORDER, MODEL];

/** Every kind of entry, by its name. */
export const KINDS: ReadonlyMap<string, Kind<unknown>> = new Map(LISTED.map((kind) => [kind.name, kind]));
