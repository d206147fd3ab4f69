import { Company } from './company.js';
import { type IndexedWord, indexWords } from './word-index.js';

const MOST_THEMES = 9;
const MOST_WORDS = 5;
const MOST_SPELLINGS = 4;
const NAME_WORDS = 3;
const LEAST_LIKENESS = 0.27;
const LEAST_POSTS = 3;
const LEAST_SHARE = 0.006;
/** In more posts than this, a word is the topic's everyday word ("flight"), unless it is news. */
const EVERYDAY_SHARE = 0.15;
/** Such a word is news if it rose, or if so many of its posts share one more word. */
const STORY_SHARE = 0.4;
/** A theme of more posts than this parts none from another. It leaves room for the forms that only a query finds. */
const MOST_SHARE = 0.45;
/** Even a word that rose is no theme in nearly every post. */
const MOST_RISING_SHARE = 0.8;
/** Words such as "time" and "help" are common in any text, and "terrible" says how, not what. */
const MOST_USES_PER_10_MILLION = 4000;
const OPINION_STRENGTH = 2;

export interface Theme {
  name: string;
  terms: string[];
  /** The query for its posts: those with one of its terms, and none of an earlier theme's. */
  q: string;
  /** The place in the sample of the post that is most like the others. */
  typical: number;
}

export interface ThemeHints {
  /** Words that can be no theme, such as the topic's name. */
  ignored?: ReadonlySet<string>;
  /** Words that rose against the period before. */
  rising?: ReadonlySet<string>;
}

interface Subject extends IndexedWord {
  number: number;
  company: Company;
}

const isIn = (words: ReadonlySet<string> | undefined, { spellings }: IndexedWord): boolean =>
  spellings.some((spelling) => words?.has(spelling));

/** The words that could be what posts are about, the most telling first. */
function subjectsAmong(words: IndexedWord[], postCount: number, hints: ThemeHints): Subject[] {
  const pairsByWord = words.map(({ posts }) => posts.reduce((sum, post) => sum + post.length - 1, 0));
  const pairs = pairsByWord.reduce((sum, count) => sum + count, 0);
  const weight = ({ company, posts }: Subject): number => (1 + company.focus) * Math.sqrt(posts.length);
  return words
    .flatMap((word, number): Subject[] => {
      const count = word.posts.length;
      const isCommon = word.usesPer10Million >= MOST_USES_PER_10_MILLION && !isIn(hints.rising, word);
      if (count < Math.max(LEAST_POSTS, LEAST_SHARE * postCount) || isCommon) return [];
      if (count > (isIn(hints.rising, word) ? MOST_RISING_SHARE : MOST_SHARE) * postCount) return [];
      if (word.strength >= OPINION_STRENGTH || isIn(hints.ignored, word)) return [];
      const company = new Company(number, word.posts, pairsByWord, pairs);
      const isNews = isIn(hints.rising, word) || company.mostShared >= STORY_SHARE * count;
      return count > EVERYDAY_SHARE * postCount && !isNews ? [] : [{ ...word, number, company }];
    })
    .sort((a, b) => weight(b) - weight(a));
}

const postsOf = (group: Subject[]): number[][] => [...new Set(group.flatMap((word) => word.posts))];

/** Each word joins the earlier one whose company is most like its own, or leads a group of its own. */
function grouped(subjects: Subject[], postCount: number): Subject[][] {
  const groups: Subject[][] = [];
  for (const subject of subjects) {
    const likenesses = groups.map(([leader]) => subject.company.likeness(leader.company));
    const most = Math.max(0, ...likenesses);
    if (most >= LEAST_LIKENESS) groups[likenesses.indexOf(most)].push(subject);
    else if (groups.length < MOST_THEMES) groups.push([subject]);
  }
  return groups.map((group) => {
    const kept = group.slice(0, MOST_WORDS);
    while (kept.length > 1 && postsOf(kept).length > MOST_SHARE * postCount) kept.pop();
    return kept;
  });
}

/** Quotes keep a word such as "or" from being read as an operator. */
const anyOf = (terms: string[]): string =>
  `(${terms.map((term) => (/^(and|or|not|o?near\d.*|around\d.*|adj\d.*)$/.test(term) ? `"${term}"` : term)).join(' OR ')})`;

/**
 * Finds the themes of a sample of posts. A theme is a query, so its figures can be counted exactly over the whole
 * period, and it opens the very posts that were counted.
 */
export function themesOf(sample: readonly { text: string; lang?: string }[], hints: ThemeHints = {}): Theme[] {
  const { posts, words } = indexWords(sample);
  const placeOf = new Map(posts.map((post, place) => [post, place]));
  const earlierTerms: string[] = [];
  const themes: Theme[] = [];
  for (const group of grouped(subjectsAmong(words, posts.length, hints), posts.length)) {
    const members = postsOf(group).filter((post) => placeOf.has(post));
    if (members.length < LEAST_POSTS) continue;
    const likeness = (post: number[]): number =>
      post.reduce((sum, word) => sum + group[0].company.weightOf(word), 0) / Math.sqrt(post.length + NAME_WORDS);
    const typical = members.reduce((best, post) => (likeness(post) > likeness(best) ? post : best));
    const terms = group.flatMap(({ spellings }) => spellings.slice(0, MOST_SPELLINGS));
    const names = group.slice(0, NAME_WORDS).map(({ spellings }) => spellings[0]);
    themes.push({
      name: names.join(', '),
      terms,
      q: anyOf(terms) + (earlierTerms.length > 0 ? ` NOT ${anyOf(earlierTerms)}` : ''),
      typical: placeOf.get(typical) as number,
    });
    earlierTerms.push(...terms);
    for (const post of members) placeOf.delete(post);
  }
  return themes;
}
