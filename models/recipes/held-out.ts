// What no teacher and no student trains on: the test sets, and the validation sets that settings are chosen on.
import { readdirSync } from 'node:fs';
import type { Example } from '../../src/training/example.js';
import type { CorpusFiles } from './corpus-files.js';
import { goEmotions, UMSAB_TRAINED, umsab } from './other-corpora.js';
import { worldTestTexts } from './world-corpora.js';

const HELD_AIRLINES = /^@(jetblue|virginamerica)$/i;

/** Few of the 100 topics are disliked, so every second of the lowest 20 is taken, and every eighth of the rest. */
function heldTopics(examples: Example[]): Example[] {
  const net = (posts: Example[]): number =>
    posts.reduce((sum, { label }) => sum + +(label === 'positive') - +(label === 'negative'), 0) / posts.length;
  return [...new Set(examples.map(({ topic }) => topic))]
    .map((name) => examples.filter(({ topic }) => topic === name))
    .sort((a, b) => net(a) - net(b))
    .filter((_, rank) => rank % (rank < 20 ? 2 : 8) === 1)
    .flat();
}

/** Hu and Liu's product reviews, a corpus that is left out whole: the sentences that take one side. */
async function productReviews(corpora: CorpusFiles): Promise<Example[]> {
  const examples: Example[] = [];
  for (const file of readdirSync(corpora.path('hu-liu-2004-reviews')).filter((name) => name !== 'Readme.txt'))
    for (const { text, targets } of await corpora.annotated(`hu-liu-2004-reviews/${file}`))
      if (new Set(targets.map(({ label }) => label)).size === 1) examples.push({ text, label: targets[0].label });
  return examples.filter(({ label }) => label);
}

export async function validationSets(corpora: CorpusFiles): Promise<Record<string, Example[]>> {
  return {
    tweeteval: await corpora.readAll('tweetevalValidation'),
    topics: heldTopics(await corpora.readAll('topics')),
    airline: (await corpora.readAll('airline')).filter(({ topic }) => HELD_AIRLINES.test(topic ?? '')),
    products: await productReviews(corpora),
  };
}

export async function heldOutTexts(corpora: CorpusFiles): Promise<string[]> {
  const sets: { text: string }[][] = [await corpora.readAll('test'), ...Object.values(await validationSets(corpora))];
  for (const language of [...UMSAB_TRAINED, 'spanish'])
    for (const split of ['val', 'test']) sets.push(await umsab(corpora, language, split));
  for (const file of ['dev.tsv', 'test.tsv']) sets.push(await goEmotions(corpora, file));
  sets.push(await worldTestTexts(corpora));
  return sets.flat().map(({ text }) => text);
}
