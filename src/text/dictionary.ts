import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { InputError } from '../errors.js';
import { packagePath } from '../package-path.js';
import { hashText } from './hash.js';
import { lazy } from './libraries.js';

export const DICTIONARY_PATH = packagePath('models/aspects/words.tsv.gz');
export const DICTIONARY_VERSION = 1;

/** What is known of a word before any post is read. */
export interface WordEntry {
  lemma: string;
  /** Its singular, if it is a noun. */
  noun: string;
  /** The commonest of the noun's near synonyms. */
  group: string;
  /** WordNet's word classes, commonest first: n, v, a (adjective), r (adverb). */
  classes: string;
  /** WordNet's broad meaning of the noun, or 0. */
  category: number;
  /** In a background of text about no product. */
  usesPer10Million: number;
  /** How often it is written as a name. */
  namePercent: number;
  /** From -3 to 3. */
  polarity: number;
  /** From 0 to 9: how like a part, a property or a service of some product it is. */
  aspectness: number;
  /** For `clustersOf`. One string, as every live object lengthens a full garbage collection. */
  clusters: string;
}

export const OFTEN_A_NAME_PERCENT = 20;
export const SURE_ASPECTNESS = 9;

/** Words of like meaning share clusters. Coarse to fine. */
export const clustersOf = (entry: WordEntry | undefined): string[] => entry?.clusters.split(' ') ?? [];

const SLOTS = 2 ** 17;

/** The table stays one string, and only a hash of where each word's line begins is built. */
const table = lazy(() => {
  const text = gunzipSync(readFileSync(DICTIONARY_PATH)).toString('latin1');
  if (!text.startsWith(`#version ${DICTIONARY_VERSION}\n`))
    throw new InputError(`${DICTIONARY_PATH} belongs to another version of moodwire; install the package again`);
  const lineAt = new Int32Array(SLOTS);
  for (let start = text.indexOf('\n') + 1; start < text.length; start = text.indexOf('\n', start) + 1) {
    let slot = hashText(text, start, text.indexOf('\t', start)) & (SLOTS - 1);
    while (lineAt[slot] !== 0) slot = (slot + 1) & (SLOTS - 1);
    lineAt[slot] = start;
  }
  return { text, lineAt };
});

function lineOf(word: string): string | undefined {
  const { text, lineAt } = table();
  for (let slot = hashText(word) & (SLOTS - 1); lineAt[slot] !== 0; slot = (slot + 1) & (SLOTS - 1)) {
    const start = lineAt[slot];
    if (text[start + word.length] === '\t' && text.startsWith(word, start))
      return text.slice(start, text.indexOf('\n', start));
  }
  return undefined;
}

export function lookUp(word: string): WordEntry | undefined {
  const fields = lineOf(word)?.split('\t');
  if (!fields) return undefined;
  const noun = fields[2] || word;
  return {
    lemma: fields[1] || word,
    noun,
    group: fields[3] || noun,
    classes: fields[4],
    category: +fields[5],
    usesPer10Million: +fields[6],
    namePercent: +fields[7],
    polarity: +fields[8],
    aspectness: +fields[9],
    clusters: fields[10],
  };
}
