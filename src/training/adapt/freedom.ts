import { Entries } from '../../scoring/learned/entries.js';
import type { LearnedModel } from '../../scoring/learned/model.js';
import type { Example } from '../example.js';
import { blankEntry } from '../learned/draft.js';
import type { Levers } from './levers.js';
import { useReader } from './uses.js';

/** A word rarer than this moves freely, as does a pair whose words' rarities add up to the next. Rarity is -4 ln(frequency). */
const FREE_RARITY = 56;
const FREE_PAIR_RARITY = 66;
/** For listed phrases, which were never counted, and for emoticons and emoji, which training texts have too few of. */
const UNCOUNTED_RARITY = 31;
const COMMONEST_RARITY = 12;
const KNOWN_PAIR_FREEDOM = 0.05;
/** A word is being taught when it is no everyday word, but several posts use it, far more than usual and with one label. */
const TAUGHT = { posts: 3, agreement: 0.9, rarity: 31, timesUsual: 30, freedom: 20 };

const freedomAt = (rarity: number, freeFrom: number): number => Math.min(1, Math.exp((rarity - freeFrom) / 4));

/** The levers that move one post, and how far each does. */
export interface Effects {
  levers: number[];
  effects: number[];
}

/** How the examples use one word. */
interface WordUses {
  posts: number;
  postsByLabel: Record<string, number>;
  timesSubject: number;
  isSign: boolean;
}

/**
 * For each example, the levers that move it, each with its effect. A word that is common, in English or in this file,
 * would move unrelated posts too, and is held back unless the file is plainly about its sense.
 */
export function effectsOn(model: LearnedModel, examples: readonly Example[], levers: Levers): Effects[] {
  const [entries, usesIn] = [new Entries(model), useReader(model, examples)];
  const words: WordUses[] = Array.from(model.entryKeys, () => ({
    posts: 0,
    postsByLabel: {},
    timesSubject: 0,
    isSign: false,
  }));
  const postsByPair = new Map<number, number>();
  let useCount = 0;
  for (const example of examples) {
    const [uses, label] = [usesIn(example), String(example.label)];
    useCount += uses.length;
    for (const pair of new Set(uses.map(({ pair }) => pair))) postsByPair.set(pair, (postsByPair.get(pair) ?? 0) + 1);
    for (const word of new Set(uses.map(({ entry }) => words[entry]))) {
      word.posts++;
      word.postsByLabel[label] = (word.postsByLabel[label] ?? 0) + 1;
    }
    for (const { entry, isWord, isSubjectMatter } of uses) {
      words[entry].timesSubject += Number(isSubjectMatter);
      words[entry].isSign ||= !isWord;
    }
  }

  function rarityOf(entry: number): number {
    if (entry === entries.unknown || entry === entries.number) return COMMONEST_RARITY;
    const rarity = entries.rarity(entry);
    return rarity === blankEntry().rarity || words[entry].isSign ? Math.min(rarity, UNCOUNTED_RARITY) : rarity;
  }

  function wordFreedom(entry: number): number {
    const { posts, postsByLabel, timesSubject } = words[entry];
    const rarity = rarityOf(entry);
    const isTaught =
      posts >= TAUGHT.posts &&
      rarity >= TAUGHT.rarity &&
      posts >= TAUGHT.timesUsual * useCount * Math.exp(-rarity / 4) &&
      2 * timesSubject < posts &&
      Math.max(...Object.values(postsByLabel)) / posts >= TAUGHT.agreement;
    return isTaught ? TAUGHT.freedom : freedomAt(rarity, FREE_RARITY) / posts ** 2;
  }

  return examples.map((example) => {
    const uses = usesIn(example);
    const effects = new Map<number, number>();
    for (const [index, { entry, context, pair, effect }] of uses.entries()) {
      const rarity = rarityOf(entry) + (index > 0 ? rarityOf(uses[index - 1].entry) : COMMONEST_RARITY);
      const pairFreedom = (isKnown: boolean): number =>
        ((isKnown ? KNOWN_PAIR_FREEDOM : 1) * freedomAt(rarity, FREE_PAIR_RARITY)) / (postsByPair.get(pair) ?? 1) ** 2;
      for (const lever of [levers.ofWord(entry, context, wordFreedom), levers.ofPair(pair, pairFreedom)])
        if (lever !== undefined) effects.set(lever, (effects.get(lever) ?? 0) + effect);
    }
    return { levers: [...effects.keys()], effects: [...effects.values()] };
  });
}
