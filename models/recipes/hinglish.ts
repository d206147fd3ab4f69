// The words of Hindi in Latin letters, from UMSAB's training tweets. Many of those are in English, or partly so.
import type { Corpora } from './corpora.js';
import { UMSAB_TRAINED } from './other-corpora.js';

const LEAST_POSTS = 2;
const MOST_ENGLISH_PER_MILLION = 1.5;
/** A name is in tweets of every language, so a word counts only if its tweets are seldom plain English. */
const LEAST_FOREIGN_SHARE = 0.35;

const wordsOf = (text: string): string[] =>
  text.toLowerCase().match(/(?<![\p{L}\d@#/.'])[a-z]{2,}(?![\p{L}\d/'])/gu) ?? [];

export async function hinglishWords(corpora: Corpora, englishRateOf: (word: string) => number): Promise<string[]> {
  const tweetsOf = (language: string): Promise<string[]> => corpora.lines(`umsab/${language}/train_text.txt`);
  const others = UMSAB_TRAINED.filter((language) => language !== 'hindi');
  const elsewhere = new Set((await Promise.all(others.map(tweetsOf))).flat().flatMap(wordsOf));
  const isForeign = (word: string): boolean => englishRateOf(word) < MOST_ENGLISH_PER_MILLION;
  const balance = new Map<string, number>();
  for (const words of (await tweetsOf('hindi')).map(wordsOf)) {
    const foreign = words.filter(isForeign);
    const step = foreign.length >= LEAST_FOREIGN_SHARE * words.length ? 1 : -1;
    for (const word of new Set(foreign)) balance.set(word, (balance.get(word) ?? 0) + step);
  }
  return [...balance].flatMap(([word, posts]) => (posts >= LEAST_POSTS && !elsewhere.has(word) ? word : []));
}
