import { foreignOpinions } from '../../terms/filler.js';
import { lookUp } from '../../text/dictionary.js';
import { stemOf } from '../../text/stemmer.js';
import { foldAccents } from '../../text/word.js';
import { TermIndex } from '../term-index.js';

const MOST_WORDS_A_POST = 40;
const MOST_STRENGTH = 3;

/** The spellings of one stem, and where they are. */
export interface IndexedWord {
  /** The commonest first. */
  spellings: string[];
  /** Each as the numbers of its words. */
  posts: number[][];
  usesPer10Million: number;
  /** From 0 to 3. */
  strength: number;
}

/** How often each account is named, as a query for the same word would find it. */
function handleUses(texts: readonly { text: string }[]): Map<string, number> {
  const uses = new Map<string, number>();
  for (const { text } of texts)
    for (const [, name] of text.toLowerCase().matchAll(/@(\w+)/g)) uses.set(name, (uses.get(name) ?? 0) + 1);
  return uses;
}

/** Posts as numbered stems, and each stem with its posts. A word that is more often an account's name is left out. */
export function indexWords(texts: readonly { text: string; lang?: string }[]): {
  posts: number[][];
  words: IndexedWord[];
} {
  const index = new TermIndex(1);
  for (const [place, { text, lang }] of texts.entries()) index.add(place, text, lang);
  const handles = handleUses(texts);
  const posts = texts.map((): number[] => []);
  const numberByStem = new Map<string, number>();
  const words: IndexedWord[] = [];
  for (const { term, places } of index.terms().sort((a, b) => b.places.size - a.places.size)) {
    const spelling = term.replace(/^#/, '');
    const folded = foldAccents(spelling);
    if ((handles.get(folded) ?? 0) > places.size) continue;
    const stem = stemOf(folded);
    const number =
      numberByStem.get(stem) ?? words.push({ spellings: [], posts: [], usesPer10Million: 0, strength: 0 }) - 1;
    numberByStem.set(stem, number);
    const word = words[number];
    if (!word.spellings.some((other) => foldAccents(other) === folded)) {
      const entry = lookUp(folded);
      word.spellings.push(spelling);
      word.usesPer10Million += entry?.usesPer10Million ?? 0;
      word.strength = Math.max(
        word.strength,
        foreignOpinions().has(folded) ? MOST_STRENGTH : Math.abs(entry?.polarity ?? 0),
      );
    }
    for (const place of places) {
      const post = posts[place];
      if (post.length === MOST_WORDS_A_POST || post.includes(number)) continue;
      post.push(number);
      word.posts.push(post);
    }
  }
  return { posts, words };
}
