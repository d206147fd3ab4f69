import { statSync } from 'node:fs';
import { packagePath } from '../package-path.js';

export const DEFAULT_MODEL = 'learned';
const WORD_MODELS = ['learned', 'classic'];

/** The folder of the transformer that `--model` names, if it names one. */
export function transformerFolderOf(model: string): string | undefined {
  if (model === 'deep') return packagePath('models/deep');
  return !WORD_MODELS.includes(model) && statSync(model, { throwIfNoEntry: false })?.isDirectory() ? model : undefined;
}

/** The model that reads words one by one, and so finds drivers and aspects. Before a transformer, that is `learned`. */
export const wordModelOf = (model: string): string => (transformerFolderOf(model) ? 'learned' : model);
