import { retweetedIn } from '../formats/parts/links.js';
import type { Post, Review } from '../formats/post.js';
import type { TopicsFile } from '../topics/topics-file.js';
import type { Recipe } from './recipe.js';
import type { Analysis, ExplainedAnalysis } from './scored-post.js';

/** All that an analysis may depend on. Queries ask after the author, and whether a post is a repost or a reply. */
export type PostText = Pick<Post, 'text' | 'lang' | 'author' | 'repost' | 'repost_of' | 'reply'>;

/** Whose words all of the text is. One that still opens with its `RT @name: ` may end in a comment, and is read as a quote. */
export function writerOf({ text, author, repost, repost_of }: PostText): string | undefined {
  if (!repost) return author;
  return retweetedIn(text) === repost_of?.author ? undefined : repost_of?.author;
}

/** The step between decoding and counting. A transformer makes its caller wait; the other models answer at once. */
export interface BatchAnalyzer {
  /** People's labels, which its caller lays over its results. */
  readonly reviews?: ReviewSource;
  readonly topics: TopicsFile | undefined;
  /** Where it knows what it makes results by. */
  readonly recipe?: Recipe;
  /** Batches handed in from now on are analysed with these topics. */
  watch(topics: TopicsFile): void;
  /** While it rests, it keeps no threads. */
  rest?(isResting: boolean): void;
  /** One result a post, in order. Several calls may be under way at once. */
  analyzeBatch(posts: readonly PostText[]): Analysis[] | Promise<Analysis[]>;
  explain(post: PostText): ExplainedAnalysis | Promise<ExplainedAnalysis>;
}

/** The reviews that hold for a post, with topics by their ids. */
export interface ReviewSource {
  /** As it arrives. */
  forInput(post: Post, analysis: Analysis): readonly Review[] | undefined;
  /** As an archive has it. */
  of(post: { id: string; text: string; reviewed?: readonly Review[] }): readonly Review[];
}
