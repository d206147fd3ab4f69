// iSarcasmEval's English tweets, which their own authors marked as sarcastic or not.
import Papa from 'papaparse';
import { readTextFile } from '../../src/formats/read-files.js';
import type { Course } from '../../src/training/learned/lessons.js';
import type { Corpora } from './corpora.js';

/** The corpus gives no polarity. Sarcasm is seldom praise, and about as often a joke as a complaint. */
const SHARES: [positive: number, negative: number] = [0, 0.6];

export async function sarcasticPosts(corpora: Corpora, file: 'train.En' | 'task_A_En_test'): Promise<string[]> {
  const content = await readTextFile(corpora.path(`isarcasmeval/${file}.csv`));
  const { data } = Papa.parse<Record<string, string>>(content, { header: true });
  return data.filter(({ sarcastic }) => sarcastic === '1').map(({ tweet, text }) => tweet ?? text);
}

export async function sarcasmExamples(corpora: Corpora): Promise<Course['examples']> {
  return (await sarcasticPosts(corpora, 'train.En')).map((text) => ({ text, shares: SHARES }));
}
