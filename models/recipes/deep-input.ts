// Writes the rows that student.py reads, a file for each group: deep-input.ts CORPORA WORK [GROUP...]
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Corpora } from './corpora.js';
import { englishLessons } from './deep-english.js';
import { foreignLessons } from './deep-foreign.js';
import { madeUpLessons } from './deep-phrases.js';
import type { Lesson } from './deep-rows.js';
import { brandLessons, sarcasmLessons } from './deep-sarcasm.js';

const GROUPS: Record<string, (corpora: Corpora) => Promise<Record<string, Lesson[]>>> = {
  foreign: foreignLessons,
  english: englishLessons,
  'english-sarcasm': sarcasmLessons,
  'foreign-sarcasm': brandLessons,
  'english-made-up': async () => madeUpLessons(false),
  'foreign-made-up': async () => madeUpLessons(true),
};

const [folder, work, ...chosen] = process.argv.slice(2);
const corpora = new Corpora(folder);
const short = (_: string, value: unknown): unknown => (typeof value === 'number' ? Number(value.toFixed(3)) : value);
mkdirSync(join(work, 'lessons'), { recursive: true });
for (const group of chosen.length > 0 ? chosen : Object.keys(GROUPS)) {
  const sets = Object.entries(await GROUPS[group](corpora));
  const isForeign = group.startsWith('foreign');
  const lines = sets.flatMap(([set, lessons]) =>
    lessons.map((each) => JSON.stringify({ set, isForeign, ...each }, short)),
  );
  writeFileSync(join(work, 'lessons', `${group}.jsonl`), `${lines.join('\n')}\n`);
  console.error(sets.map(([set, lessons]) => `${set} ${lessons.length}`).join(', '));
}
