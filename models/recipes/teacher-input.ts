// Writes what the scripts in models/transformer read: teacher-input.ts CORPORA WORK
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { WORD_CLASSES, WordNet } from '../../src/formats/wordnet.js';
import { readLexicon } from '../../src/text/lexicon.js';
import { seededRandom } from '../../src/training/aspects/random.js';
import type { Example } from '../../src/training/example.js';
import { countForms } from '../../src/training/learned/vocabulary.js';
import { Corpora, FILES, fingerprint } from './corpora.js';
import { validationSets } from './held-out.js';
import { templatePosts } from './made-up-posts.js';
import { emoEvent, goEmotions, labelledTable, newsTargets, UMSAB_TRAINED, umsab } from './other-corpora.js';
import { taughtPosts, withNames } from './taught-posts.js';
import { joined, keyOf, type Row, rowAbout, rowOf, rowOfSentence } from './teacher-rows.js';

const COMMON_FROM_USES = 5;
const JOINED_POSTS = { labelled: 6000, taught: 30_000 };

const [folder, work] = process.argv.slice(2);
const corpora = new Corpora(folder);
const random = seededRandom();
const pick = <T>(items: readonly T[]): T => items[Math.floor(random() * items.length)];
const files = { labelled: [] as string[], taught: [] as string[], validation: [] as string[] };

function add(file: keyof typeof files, set: string, rows: Row[], isForeign = false): void {
  for (const row of rows) files[file].push(JSON.stringify({ set, isForeign, ...row }));
}

const aboutBoth = (example: Example): Row => ({ ...rowOf(example), post: example.label });
const emotionRow = ({ text, emotions }: { text: string; emotions: string[] }): Row => ({ parts: [text], emotions });
const templateRows = (name: 'english' | 'foreign' | 'rivals'): Row[] =>
  templatePosts(name).map(({ text, labels: [Acme, Globex] }) => ({
    ...rowAbout(text, { Acme, Globex }),
    post: Globex ? undefined : Acme,
  }));

async function addEnglish(): Promise<void> {
  const tweeteval = await corpora.read('tweeteval');
  const postLabels = new Map(tweeteval.map(({ text, label }) => [fingerprint(text), label]));
  add('labelled', 'tweeteval', tweeteval.map(rowOf));
  add('labelled', 'kaggle', (await corpora.read('kaggle')).map(rowOf));
  const named: Row[] = [];
  for (const name of ['topics', 'earlyTopics', 'dong'] as const) {
    const rows = (await corpora.read(name)).map((each) => ({
      ...rowOf(each),
      post: postLabels.get(fingerprint(each.text)),
    }));
    add('labelled', name, rows);
    named.push(...rows);
  }
  const airline = await corpora.read('airline');
  add('labelled', 'airline', airline.map(aboutBoth));
  const short = [...named, ...airline.map(rowOf)].filter(({ parts }) => parts[1] && parts.join('').length < 100);
  for (const file of ['labelled', 'taught'] as const)
    add(
      file,
      'joined',
      Array.from({ length: JOINED_POSTS[file] }, () => joined(pick(short), pick(short))),
    );
  const sentences = async (set: string, all: Parameters<typeof rowOfSentence>[0][]): Promise<void> =>
    add('labelled', set, (await corpora.withoutHeldOut(all)).filter(({ targets }) => targets[0]).map(rowOfSentence));
  for (const file of [...FILES.reviews, 'mams/train.xml.gz']) await sentences('reviews', await corpora.annotated(file));
  await sentences('news', await newsTargets(corpora));
  add('labelled', 'templates', [...templateRows('english'), ...templateRows('rivals')]);
  const comments = await corpora.withoutHeldOut(await goEmotions(corpora, 'train.tsv.gz'));
  add('labelled', 'goemotions', comments.map(emotionRow));
  add(
    'labelled',
    'emoevent',
    (await corpora.withoutHeldOut(await emoEvent(corpora, 'en/train.tsv.gz'))).map(emotionRow),
  );
}

async function addForeign(): Promise<void> {
  const sets: Record<string, Example[]> = {
    afrisenti: await labelledTable(corpora, 'afrisenti-pt/train.tsv.gz'),
    potts: await labelledTable(corpora, 'potts/corpus_label_text.tsv.gz'),
  };
  for (const language of UMSAB_TRAINED) sets[language] = await umsab(corpora, language, 'train');
  for (const [set, examples] of Object.entries(sets))
    add('labelled', set, (await corpora.withoutHeldOut(examples)).map(rowOf), true);
  const spanish = await corpora.withoutHeldOut(await emoEvent(corpora, 'es/train.tsv.gz'));
  add('labelled', 'emoevent', spanish.map(emotionRow), true);
  add('labelled', 'templates', templateRows('foreign'), true);
  sets.events = spanish;
  for (const language of ['french', 'spanish'])
    sets[`${language}Brands`] = (await corpora.lines(`brand-posts-unlabelled/${language}.txt`)).map((text) => ({
      text,
    }));
  for (const [set, all] of Object.entries(sets)) {
    const posts = (await corpora.withoutHeldOut(all)).map(({ text }) => ({ text }));
    add('taught', set, [...posts, ...withNames(posts)].map(rowOf), true);
  }
}

async function addValidation(): Promise<void> {
  for (const [set, examples] of Object.entries(await validationSets(corpora)))
    add(
      'validation',
      set,
      examples.map((each) => ({ ...(set === 'airline' ? aboutBoth : rowOf)(each), topic: each.topic })),
    );
  for (const language of UMSAB_TRAINED)
    add('validation', language, (await umsab(corpora, language, 'val')).map(rowOf), true);
  add('validation', 'goemotions', (await goEmotions(corpora, 'dev.tsv')).map(emotionRow));
}

await addEnglish();
await addForeign();
await addValidation();
const taught = await taughtPosts(corpora);
for (const [set, examples] of Object.entries(taught))
  add(
    'taught',
    set,
    examples.map((each) => ({ parts: rowOf(each).parts, key: keyOf(each) })),
  );
for (const [name, lines] of Object.entries(files)) writeFileSync(join(work, `${name}.jsonl`), `${lines.join('\n')}\n`);

const wordNet = new WordNet();
const forms = countForms([...taught.varied, ...taught.chatter].map(({ text }) => text));
const words = new Set([
  ...[...forms].flatMap(([form, { uses }]) => (uses >= COMMON_FROM_USES ? form : [])),
  ...WORD_CLASSES.flatMap((each) => wordNet.words(each).filter((word) => wordNet.uses(word, each) > 2)),
  ...(await corpora.opinionWords()).keys(),
  ...readLexicon('words').keys(),
]);
writeFileSync(join(work, 'words.txt'), [...words].filter((word) => /^[a-z]{2,20}$/.test(word)).join('\n'));
