import { InputError } from '../errors.js';
import type { Kind } from './change.js';

/** A model is known by its digest. `name` says where to find it: a name that ships, or a whole path. */
interface ModelFile {
  name: string;
  digest: string;
}

/** How aspects are found, where that is not the usual way: not at all, or with a model of opinion targets. */
export type AspectChoice = false | ModelFile | undefined;

export interface ModelChoice extends ModelFile {
  aspects?: AspectChoice;
}

export const aspectsDigestOf = ({ aspects }: ModelChoice): string | false | undefined =>
  aspects ? aspects.digest : aspects;

export const areAlike = (one: ModelChoice, other: ModelChoice): boolean =>
  one.digest === other.digest && aspectsDigestOf(one) === aspectsDigestOf(other);

function checkFile(value: unknown): ModelFile {
  const { name, digest } = { ...(value as Partial<ModelFile>) };
  if (typeof name === 'string' && typeof digest === 'string') return { name, digest };
  throw new InputError('a model needs a "name" and a "digest"');
}

export const MODEL_ID = 'model';

/** Its one entry has the id `MODEL_ID`. */
export const MODEL: Kind<ModelChoice> = {
  name: 'model',
  check(value) {
    const { aspects } = { ...(value as ModelChoice) };
    return { ...checkFile(value), ...(aspects !== undefined && { aspects: aspects !== false && checkFile(aspects) }) };
  },
};
