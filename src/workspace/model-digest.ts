import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError } from '../errors.js';
import { readFault } from '../formats/files/small-file.js';
import { packagePath } from '../package-path.js';
import type { AspectChoice, ModelChoice } from './model.js';

const SHIPPED = new Map([
  ['learned', 'models/learned.bin'],
  ['classic', 'models/classic.bin'],
  ['deep', 'models/deep'],
]);
const shippedDigests = new Map<string, string>();

export const isShipped = (model: string): boolean => SHIPPED.has(model);

function filesOf(path: string): string[] {
  if (statSync(path).isFile()) return [path];
  const names = readdirSync(path).filter((name) => !name.startsWith('.'));
  return names.sort().flatMap((name) => filesOf(join(path, name)));
}

function digestOf(path: string): string {
  const hash = createHash('sha256');
  try {
    for (const file of filesOf(path)) hash.update(readFileSync(file));
  } catch (error) {
    throw new InputError(`cannot read ${path}: ${readFault(error)}`);
  }
  return hash.digest('hex').slice(0, 16);
}

/** What `--model` names here and now. Models are told apart by what their files hold, wherever they lie. */
export function modelChoiceOf(model: string): ModelChoice {
  const shipped = SHIPPED.get(model);
  if (!shipped) return { name: resolve(model), digest: digestOf(model) };
  const digest = shippedDigests.get(model) ?? digestOf(packagePath(shipped));
  shippedDigests.set(model, digest);
  return { name: model, digest };
}

/** What `--aspects` and `--target-model` say here and now. */
export function aspectChoiceOf({ aspects, targetModel }: { aspects?: boolean; targetModel?: string }): AspectChoice {
  if (!aspects) return false;
  return targetModel ? { name: resolve(targetModel), digest: digestOf(targetModel) } : undefined;
}
