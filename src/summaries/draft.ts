import type { ScoredPost } from '../analysis/scored-post.js';
import { LABELS, type Verdict } from '../scoring/verdict.js';
import { AuthorSampler } from './author-sample.js';
import {
  type BigPost,
  biggestPosts,
  bigPostOf,
  EXAMPLES_PER_SIDE,
  isBig,
  isPlainlyNegative,
  LONGEST_NAME,
  textKeyOf,
} from './examples.js';
import { aspectsOf, driversOf, type HeldText, hashtagsOf, NONE, sideOf } from './post-words.js';
import { isHashed, type SharedTerms } from './shared-terms.js';
import { KEPT_TERMS, type Summary, type Words } from './summary.js';
import { TextSampler } from './text-sample.js';
import { POSITIVE, type Side, WordSums } from './word-counts.js';

const AUTHOR_BYTES = 8;
const MOST_FOREIGN_WORDS = 10;
const POST_BYTES = 400;

/** Holds no more of a post than it must: whatever outlives a batch is copied twice by the garbage collector. */
interface Note {
  id: string;
  atMs: number;
  text: HeldText;
  lang: string | undefined;
  side: Side | undefined;
  score: number;
  /** How many posts it stands for. */
  weight: number;
  drivers: readonly string[];
  hashtags: readonly string[];
  aspects: readonly [string, Side][];
}

/** An array that has been pushed to keeps room for 17. */
const compact = <T>(list: T[]): readonly T[] => (list.length > 0 ? list.slice() : NONE);

function termsOf({ text, lang }: Note, sharedTerms: SharedTerms): string[] {
  text.terms ??= sharedTerms.of(text.text, lang, text.who);
  return text.terms;
}

/** A foreign post has no drivers, so the words that it shares with other authors stand for them. */
function wordsOf(note: Note, sharedTerms: SharedTerms): readonly string[] {
  if (note.drivers.length > 0 || (note.lang ?? 'en') === 'en') return note.drivers;
  const words = termsOf(note, sharedTerms).filter((term) => !isHashed(term) && !term.startsWith('#'));
  return words.slice(0, MOST_FOREIGN_WORDS);
}

/** What one pane has seen since its summary was last written. Adding to it only appends. */
export class Draft {
  /** All of the pane's posts, those from before this draft too. */
  panePosts = 0;
  bigPosts: BigPost[] = [];
  private readonly posts = [0, 0, 0, 0];
  private readonly anonymous = [0, 0, 0, 0];
  private readonly authors = new AuthorSampler();
  private readonly texts: TextSampler | undefined;
  private notes: Note[] = [];

  /** With `hasRules` it also gathers what only alerts need: texts, terms and big posts. */
  constructor(
    readonly minute: number,
    readonly topic: string,
    readonly hasRules: boolean,
  ) {
    this.texts = hasRules ? new TextSampler() : undefined;
  }

  /** A post's words are noted if `weight` is above 0. Returns about how much memory the draft has gained. */
  add(post: ScoredPost, text: HeldText, verdict: Verdict, weight: number): number {
    const labelIndex = LABELS.indexOf(verdict.label);
    this.posts[labelIndex]++;
    const { author } = post.post;
    if (!author) this.anonymous[labelIndex]++;
    const isAuthorKept = author && this.authors.add(text.who, labelIndex);
    const isTextKept = this.texts?.add(text, labelIndex);
    if (this.hasRules && isPlainlyNegative(verdict) && isBig(post))
      this.bigPosts = biggestPosts([...this.bigPosts, bigPostOf(post)]);
    if (weight > 0) this.note(post, text, verdict, weight);
    return (isAuthorKept ? AUTHOR_BYTES : 0) + (isTextKept || weight > 0 ? POST_BYTES + text.text.length : 0);
  }

  forget(id: string): void {
    this.notes = this.notes.filter((note) => note.id !== id);
    this.bigPosts = this.bigPosts.filter((post) => post.id !== id);
  }

  /** Give it the summary that it will be added to, and it leaves out the texts that would be dropped there. */
  summary(sharedTerms: SharedTerms, earlier: Summary | undefined): Summary {
    return {
      posts: this.posts,
      anonymous: this.anonymous,
      authors: this.authors.take(),
      words: this.notes.length > 0 ? this.words(sharedTerms) : undefined,
      texts: this.texts?.take(earlier?.texts),
      bigPosts: this.bigPosts.length > 0 ? this.bigPosts : undefined,
    };
  }

  private note({ id, createdAtMs, analysis }: ScoredPost, text: HeldText, verdict: Verdict, weight: number): void {
    const side = sideOf(verdict.label);
    if (side && side !== text.side) {
      const { drivers } = analysis;
      text.drivers = compact(driversOf(drivers, side, this.topic));
      // Where topics differ in their drivers, the next works out its own.
      text.side = drivers?.some(({ topics }) => topics) ? undefined : side;
    }
    this.notes.push({
      id,
      atMs: createdAtMs,
      text,
      lang: analysis.lang,
      side,
      score: verdict.score ?? 0,
      weight,
      drivers: side ? text.drivers : NONE,
      hashtags: side ? compact(hashtagsOf(analysis)) : NONE,
      aspects: compact(aspectsOf(analysis, this.topic)),
    });
  }

  private words(sharedTerms: SharedTerms): Words {
    const [drivers, hashtags, aspects, terms] = [new WordSums(), new WordSums(), new WordSums(), new WordSums()];
    const examples: Words['examples'] = { positive: [], negative: [] };
    for (const note of this.notes.reverse().sort((a, b) => b.atMs - a.atMs)) {
      const { id, atMs, text, side, score, weight } = note;
      for (const [aspect, side] of note.aspects) aspects.add(aspect, side, weight);
      if (this.hasRules) for (const term of termsOf(note, sharedTerms)) terms.add(term, POSITIVE, 1);
      if (!side) continue;
      const deciding = wordsOf(note, sharedTerms);
      for (const word of deciding) drivers.add(word, side, weight);
      for (const tag of note.hashtags) hashtags.add(tag, side, weight);

      const kept = side === POSITIVE ? examples.positive : examples.negative;
      if (kept.length === EXAMPLES_PER_SIDE || id.length > LONGEST_NAME) continue;
      const textKey = textKeyOf(text.text);
      if (kept.some((example) => example.textKey === textKey)) continue;
      const words = [...deciding, ...note.hashtags, ...note.aspects.map(([aspect]) => aspect)];
      kept.push({ id, atMs, score, textKey, words });
    }
    return {
      drivers: drivers.kept(),
      hashtags: hashtags.kept(),
      aspects: aspects.kept(),
      terms: terms.kept(KEPT_TERMS),
      termPosts: this.hasRules ? this.notes.length : 0,
      examples,
    };
  }
}
