import { InputError } from '../errors.js';
import type { Kind } from './change.js';

/** A model is known by its digest. `name` says where to find it: a name that ships, or a whole path. */
export interface ModelChoice {
  name: string;
  digest: string;
}

export const MODEL_ID = 'model';

/** Its one entry has the id `MODEL_ID`. */
export const MODEL: Kind<ModelChoice> = {
  name: 'model',
  check(value) {
    const { name, digest } = value as Partial<ModelChoice>;
    if (typeof name === 'string' && typeof digest === 'string') return { name, digest };
    throw new InputError('a model needs a "name" and a "digest"');
  },
};
