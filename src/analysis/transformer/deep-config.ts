import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../errors.js';
import type { Emotion } from '../scored-post.js';
import type { Logits } from './classifier.js';

const VERSION = 2;

export type VerdictKind = 'post' | 'topic';

/** A verdict's logits are `deep` times the transformer's, plus `learned` times the first stage's, plus `bias`. */
export interface Blend {
  deep: number;
  learned: number;
  bias: Logits;
}

/** A place where a verdict may leave the network. */
export interface Exit {
  /** The network's `depth` input, which runs the layers since the exit before. */
  depth: number;
  /** A verdict leaves if its likeliest label has at least this probability. The last exit's is 0. */
  leaveFrom: number;
}

export interface DeepConfig {
  version: number;
  /** Of model.onnx. */
  sha256: string;
  maxTokens: number;
  ids: Record<'start' | 'end' | 'unknown' | 'name', number>;
  emotions: (Emotion | 'none')[];
  languages: string[];
  /** The first stage keeps a verdict whose likeliest label has at least this probability. */
  keepFrom: Record<VerdictKind, number>;
  exits: Record<'english' | 'other', Exit[]>;
  blend: Record<'english' | 'other', Record<VerdictKind, Blend>>;
}

export function readDeepConfig(folder: string): DeepConfig {
  const config: DeepConfig = JSON.parse(readFileSync(join(folder, 'config.json'), 'utf8'));
  if (config.version > VERSION)
    throw new InputError(`${folder} has format version ${config.version}; this moodwire reads version ${VERSION}`);
  if (config.version > 1) return config;
  const exits = { english: [{ depth: 1, leaveFrom: 0 }], other: [{ depth: 2, leaveFrom: 0 }] };
  return { ...config, exits };
}
