// Writes the word table from what the earlier steps left in a folder: words.ts WORK_DIR
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { KNOWN_ASPECT } from '../../../src/aspects/lexeme.js';
import { probability } from '../../../src/aspects/statistics.js';
import { WORD_CLASSES, WordNet } from '../../../src/formats/wordnet.js';
import { DICTIONARY_PATH, DICTIONARY_VERSION } from '../../../src/text/dictionary.js';
import { readLexicon, readStrengths } from '../../../src/text/lexicon.js';
import { stemOf } from '../../../src/text/stemmer.js';
import { leacockChodorow } from '../../../src/training/aspects/leacock-chodorow.js';
import { fitLogistic } from '../../../src/training/aspects/logistic.js';
import { readCorpus } from './corpora.js';

const DIMENSIONS = 384;
const CATEGORIES = 29;
/** Two nouns merge when WordNet or their stems relate them, and their vectors confirm it is in their usual senses. */
const MERGE = { leacockChodorow: 3.6, cosine: 0.74, leastUses: 8 };

const rowsOf = (name: string): string[][] =>
  readFileSync(join(process.argv[2], name), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
const wordsIn = (text: string): string[] =>
  text
    .replace(/^[#;].*/gm, '')
    .split(/\s+/)
    .filter(Boolean);
const listed = (name: string): string[] => wordsIn(readFileSync(new URL(name, import.meta.url), 'utf8'));

const wordNet = new WordNet();
const vectors = new Float32Array(readFileSync(join(process.argv[2], 'vectors.f32')).buffer);
const placed = rowsOf('clusters.tsv');
const entries = rowsOf('vocabulary.tsv').map(([word, uses, namePercent], row) => {
  const classes = WORD_CLASSES.map((name) => {
    const lemma = wordNet.lemma(word, name);
    return { name, lemma, uses: lemma ? wordNet.uses(lemma, name) : 0 };
  })
    .filter(({ uses }) => uses > 0)
    .sort((a, b) => b.uses - a.uses);
  const noun = wordNet.lemma(word, 'noun') ?? word;
  const senses = wordNet.senses(noun, 'noun');
  const isName =
    senses.length > 0 &&
    senses.every((sense) => !wordNet.synset(sense).words.some((form) => form === noun || form === noun.toUpperCase()));
  const vector = vectors.subarray(row * DIMENSIONS, (row + 1) * DIMENSIONS);
  return {
    word,
    uses: +uses,
    namePercent: isName ? 100 : +namePercent,
    classes,
    noun,
    category: senses[0]?.category ?? 0,
    vector,
    placed: placed[row],
  };
});
type Entry = (typeof entries)[number];
const byWord = new Map(entries.map((entry) => [entry.word, entry]));

function cosine({ vector: first }: Entry, { vector: second }: Entry): number {
  let sum = 0;
  for (let i = 0; i < DIMENSIONS; i++) sum += first[i] * second[i];
  return sum;
}

/** Learns a word list's kind from its members' vectors. */
function generalise(
  members: string[],
  others: string[],
  describe: (entry: Entry) => ArrayLike<number>,
  decay: number,
): (entry: Entry) => number {
  const examples = [members, others].flatMap((words) =>
    words
      .flatMap((word) => byWord.get(word) ?? [])
      .map((entry) => ({ values: describe(entry), isPositive: words === members })),
  );
  const weights = fitLogistic(examples, 20, decay);
  return (entry) => probability(weights, describe(entry));
}

const strengths = readStrengths('words');
const [positive, negative] = ['positive', 'negative'].map((sign) =>
  wordsIn(readCorpus(`opinion-lexicon/${sign}-words.txt`)),
);
const polar = new Set([...positive, ...negative, ...strengths.keys()]);
const plain = entries.filter(({ word, uses }) => uses > 20 && !polar.has(word)).map(({ word }) => word);
const withClass = ({ vector, classes }: Entry): number[] => [
  ...vector,
  ...WORD_CLASSES.map((name) => Number(classes[0]?.name === name) / 3),
];
const isPositive = generalise(positive, [...negative, ...plain], withClass, 1e-5);
const isNegative = generalise(negative, [...positive, ...plain], withClass, 1e-5);
const polarityOf = (entry: Entry): number =>
  strengths.get(entry.word) ?? Math.trunc(1.7 * (isPositive(entry) - isNegative(entry)));

const withCategory = ({ vector, category, uses, namePercent }: Entry): number[] => [
  ...vector,
  ...Array.from({ length: CATEGORIES }, (_, i) => Number(i === category) / 4),
  Math.log1p(uses) / 20,
  namePercent / 300,
];
const aspectNouns = listed('aspect-nouns.txt');
const otherNouns = [...listed('other-nouns.txt'), ...readLexicon('aspects/never').keys()];
const likeAnAspect = generalise(aspectNouns, otherNouns, withCategory, 3e-4);
const aspectnessOf = (entry: Entry): number =>
  aspectNouns.includes(entry.word)
    ? KNOWN_ASPECT
    : otherNouns.includes(entry.word)
      ? 0
      : Math.min(KNOWN_ASPECT - 1, Math.floor(10 * likeAnAspect(entry)));

// Plurals that WordNet lacks ("apps").
for (const entry of entries) {
  const singular =
    entry.classes.length === 0 && /[a-z]{2}[^s]s$/.test(entry.word) && byWord.get(entry.word.slice(0, -1));
  if (singular && cosine(entry, singular) > MERGE.cosine) entry.noun = singular.word;
}
const singularOf = (entry: Entry): Entry => byWord.get(entry.noun) ?? entry;

const heads: Entry[] = [];
const groups = new Map<string, string>();
const nouns = entries.filter(
  (entry) =>
    entry.noun === entry.word &&
    entry.classes[0]?.name === 'noun' &&
    entry.uses >= MERGE.leastUses &&
    entry.namePercent < 80 &&
    aspectnessOf(entry) >= 5,
);
for (const entry of nouns.sort((a, b) => b.uses - a.uses)) {
  const head = heads.find(
    (other) =>
      cosine(entry, other) >= MERGE.cosine &&
      ((stemOf(entry.word) === stemOf(other.word) && entry.category === other.category) ||
        leacockChodorow(wordNet, entry.word, other.word) >= MERGE.leacockChodorow),
  );
  if (head) groups.set(entry.word, head.word);
  else heads.push(entry);
}

// Shoes and headphones go by their plurals.
for (const entry of entries) {
  const isOnlyNoun = entry.classes.every(({ name, uses }) => name === 'noun' || 10 * uses < entry.classes[0].uses);
  if (
    isOnlyNoun &&
    entry.word.endsWith('s') &&
    entry.uses > 2 * singularOf(entry).uses &&
    !groups.has(entry.noun) &&
    aspectnessOf(entry) >= 5
  )
    groups.set(entry.noun, entry.word);
}

const lines = entries.map((entry) => {
  const { word, classes, noun } = entry;
  const unlessSame = (form = word): string => (form === word ? '' : form);
  const classLetters = classes
    .filter(({ uses }) => uses * 20 > classes[0].uses)
    .map(({ name }) => (name === 'adv' ? 'r' : name[0]))
    .join('');
  return [
    word,
    unlessSame(classes[0]?.lemma ?? noun),
    unlessSame(noun),
    groups.get(groups.get(noun) ?? '') ?? groups.get(noun) ?? '',
    classLetters,
    entry.category,
    entry.uses,
    entry.namePercent,
    polarityOf(entry),
    aspectnessOf(aspectNouns.includes(word) ? entry : singularOf(entry)),
    ...entry.placed,
  ].join('\t');
});
writeFileSync(DICTIONARY_PATH, gzipSync(`#version ${DICTIONARY_VERSION}\n${lines.join('\n')}\n`, { level: 9 }));
