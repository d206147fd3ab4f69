import { type AuthorSample, mergeAuthors } from './author-sample.js';
import { type BigPost, biggestPosts, type KeptExample, latestExamples, type Sides } from './examples.js';
import { isHashed } from './shared-terms.js';
import { type SampledText, sampleOf } from './text-sample.js';
import { NEGATIVE, POSITIVE, type WordCount, WordSums, withoutPostWords } from './word-counts.js';

/** What some posts said. It is the first thing to go when memory is short. */
export interface Words {
  drivers: readonly WordCount[];
  hashtags: readonly WordCount[];
  aspects: readonly WordCount[];
  /** What a sample of them was about, whatever their side, and the size of that sample. */
  terms: readonly WordCount[];
  termPosts: number;
  examples: Sides<KeptExample>;
}

/** Who wrote some posts of one topic, and what they said. Summaries add up over partitions and over time. */
export interface Summary {
  /** How many posts it has seen under each of LABELS, and how many of those named no author. */
  posts: readonly number[];
  anonymous: readonly number[];
  authors: AuthorSample;
  words?: Words;
  texts?: readonly SampledText[];
  bigPosts?: readonly BigPost[];
}

export const KEPT_TERMS = 60;

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Many times faster than flatMap. */
export const joined = <From, T>(all: readonly From[], pick: (from: From) => readonly T[] | undefined): T[] =>
  ([] as T[]).concat(...all.map((from) => pick(from) ?? []));

function mergeWords(parts: readonly Words[]): Words {
  const summed = (list: 'drivers' | 'hashtags' | 'aspects' | 'terms'): WordSums => {
    const sums = new WordSums();
    for (const part of parts) sums.addAll(part[list]);
    return sums;
  };
  const examplesOn = (side: keyof Sides<unknown>): KeptExample[] =>
    latestExamples(joined(parts, ({ examples }) => examples[side]));
  return {
    drivers: summed('drivers').kept(),
    hashtags: summed('hashtags').kept(),
    aspects: summed('aspects').kept(),
    terms: summed('terms').kept(KEPT_TERMS),
    termPosts: sum(parts.map(({ termPosts }) => termPosts)),
    examples: { positive: examplesOn('positive'), negative: examplesOn('negative') },
  };
}

/** Their posts and authors alone, which costs far less than a whole merge. */
export function mergePeople(summaries: readonly Summary[]): Summary {
  const posts = [0, 0, 0, 0];
  const anonymous = [0, 0, 0, 0];
  let authors: AuthorSample = [];
  for (const summary of summaries) {
    for (let label = 0; label < posts.length; label++) {
      posts[label] += summary.posts[label];
      anonymous[label] += summary.anonymous[label];
    }
    authors = mergeAuthors(authors, summary.authors);
  }
  return { posts, anonymous, authors };
}

export function mergeSummaries(summaries: readonly Summary[]): Summary {
  if (summaries.length === 1) return summaries[0];
  const merged = mergePeople(summaries);
  const all = summaries.map(({ words }) => words).filter((words) => words !== undefined);
  const texts = joined(summaries, (summary) => summary.texts);
  const bigPosts = joined(summaries, (summary) => summary.bigPosts);
  if (texts.length > 0) merged.texts = sampleOf(texts);
  if (bigPosts.length > 0) merged.bigPosts = biggestPosts(bigPosts);
  if (all.length > 0) merged.words = mergeWords(all);
  return merged;
}

export function withoutExamples(summary: Summary): Summary {
  return { ...summary, words: summary.words && { ...summary.words, examples: { positive: [], negative: [] } } };
}

/** What a span longer than a minute keeps. */
export function withoutSinglePosts({ posts, anonymous, authors, words }: Summary): Summary {
  const terms = words?.terms.filter(([term]) => !isHashed(term)) ?? [];
  return withoutExamples({ posts, anonymous, authors, words: words && { ...words, terms } });
}

/** Takes out a post that the summary names, and if it is an example, its words. */
export function withoutPost(summary: Summary, id: string): Summary {
  let { words } = summary;
  for (const [name, side] of [['positive', POSITIVE] as const, ['negative', NEGATIVE] as const]) {
    const example = words?.examples[name].find((candidate) => candidate.id === id);
    if (!words || !example) continue;
    const [drivers, hashtags, aspects] = [words.drivers, words.hashtags, words.aspects].map((counts) =>
      withoutPostWords(counts, example.words, side),
    );
    const others = words.examples[name].filter((candidate) => candidate !== example);
    words = { ...words, drivers, hashtags, aspects, examples: { ...words.examples, [name]: others } };
  }
  return { ...summary, words, bigPosts: summary.bigPosts?.filter((post) => post.id !== id) };
}
