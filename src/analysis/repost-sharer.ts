import type { TopicsFile } from '../topics/topics-file.js';
import { type BatchAnalyzer, type PostText, writerOf } from './batch-analyzer.js';
import type { Analysis } from './scored-post.js';

/** Counted in posts and not in texts, as a text may keep alive all of the input that was read with it. */
const POSTS_A_GENERATION = 4000;
const MOST_CHARACTERS = 1000;

interface Entry {
  /** All but the text that the analysis depends on. Undefined where it is not to be shared. */
  circumstances: string | undefined;
  analysis: Analysis | undefined;
  /** Until there is an analysis: the batch that will bring it, and its place there. */
  batch: PostText[] | undefined;
  place: number;
}

/** Gives the reposts of one text one analysis, which nobody may then change. In a busy feed they are two posts in five. */
export class RepostSharer implements BatchAnalyzer {
  private newer = new Map<string, Entry>();
  private older = new Map<string, Entry>();
  private posts = 0;

  constructor(private readonly analyzer: BatchAnalyzer) {}

  get topics(): TopicsFile | undefined {
    return this.analyzer.topics;
  }

  watch(topics: TopicsFile): void {
    this.analyzer.watch(topics);
    this.newer.clear();
    this.older.clear();
  }

  rest(isResting: boolean): void {
    this.analyzer.rest?.(isResting);
  }

  explain(post: PostText): ReturnType<BatchAnalyzer['explain']> {
    return this.analyzer.explain(post);
  }

  analyzeBatch(posts: readonly PostText[]): Analysis[] | Promise<Analysis[]> {
    if (!posts.some(({ repost }) => repost)) return this.analyzer.analyzeBatch(posts);
    const batch: PostText[] = [];
    const entries = posts.map((post) => this.entryOf(post, batch));
    const fill = (analyses: Analysis[]): Analysis[] =>
      entries.map((entry) => {
        entry.batch = undefined;
        entry.analysis ??= analyses[entry.place];
        return entry.analysis;
      });
    const analyses = this.analyzer.analyzeBatch(batch);
    return Array.isArray(analyses) ? fill(analyses) : analyses.then(fill);
  }

  /** Adds the post to the batch unless another's analysis will do. */
  private entryOf(post: PostText, batch: PostText[]): Entry {
    const { text, lang, repost } = post;
    const isShared = repost && text.length <= MOST_CHARACTERS;
    const circumstances = isShared
      ? `${this.topics?.matcher.factsOf(post) ?? ''} ${lang} ${writerOf(post)}`
      : undefined;
    let entry = isShared ? (this.newer.get(text) ?? this.older.get(text)) : undefined;
    if (!entry || entry.circumstances !== circumstances || (!entry.analysis && entry.batch !== batch))
      entry = { circumstances, analysis: undefined, batch, place: batch.push(post) - 1 };
    if (isShared) this.newer.set(text, entry);
    if (++this.posts % POSTS_A_GENERATION === 0) [this.newer, this.older] = [new Map(), this.newer];
    return entry;
  }
}
