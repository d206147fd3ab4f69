// Reads what the teachers made of texts and of words, from models/teacher. models/transformer describes both files.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { probabilitiesOf } from '../../src/scoring/learned/logits.js';
import type { Probabilities } from '../../src/scoring/scorer.js';
import type { Example } from '../../src/training/example.js';
import type { Course } from '../../src/training/learned/lessons.js';
import type { WordDescription } from '../../src/training/learned/vocabulary.js';
import { keyOf } from './teacher-rows.js';

const STEPS_PER_UNIT = 8;
const BYTES = { key: 4, logits: 2 };
/** A change in which texts count as copies, or as held out, leaves a few unread. */
const MIN_SHARE_FOUND = 0.9;

const read = (name: string): Buffer => gunzipSync(readFileSync(new URL(`../teacher/${name}`, import.meta.url)));

export class TeacherVerdicts {
  private readonly bytes = read('verdicts.bin.gz');
  private readonly places = new Map<number, number>();

  constructor() {
    const count = this.bytes.length / (BYTES.key + BYTES.logits);
    for (let row = 0; row < count; row++)
      this.places.set(this.bytes.readUInt32LE(row * BYTES.key), count * BYTES.key + row * BYTES.logits);
  }

  on(example: Example): Probabilities | undefined {
    const at = this.places.get(keyOf(example));
    if (at === undefined) return undefined;
    const logits = Float64Array.of(this.bytes.readInt8(at), this.bytes.readInt8(at + 1));
    return probabilitiesOf(logits.map((steps) => steps / STEPS_PER_UNIT));
  }

  taught(examples: readonly Example[]): Course['examples'] {
    const found = examples.flatMap((example) => {
      const verdict = this.on(example);
      return verdict ? { ...example, shares: [verdict.positive, verdict.negative] as [number, number] } : [];
    });
    if (found.length < MIN_SHARE_FOUND * examples.length)
      throw new Error(`the teachers have read only ${found.length} of ${examples.length} texts; run them again`);
    return found;
  }
}

export function wordDescriptions(): Map<string, WordDescription> {
  const lines = read('words.tsv.gz').toString().trimEnd().split('\n');
  return new Map(
    lines.map((line) => {
      const [word, ...steps] = line.split('\t');
      const [positive, negative, ...vector] = steps.map((each) => Number(each) / STEPS_PER_UNIT);
      return [word, { logits: Float64Array.of(positive, negative), vector }];
    }),
  );
}
