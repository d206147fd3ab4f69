import type { ReviewSource } from '../analysis/batch-analyzer.js';
import type { Analysis } from '../analysis/scored-post.js';
import type { Post, Review } from '../formats/post.js';
import { areSameReviews, reviewedRecord } from '../task/review.js';
import type { ScoredRecord } from '../task/scored-record.js';
import { ALL_POSTS } from '../topics/topic.js';
import type { Edit, Entry, Revision } from './change.js';
import { type Judged, putReview, REVIEW, type ReviewValue, versionOf } from './review.js';
import { StrayReviews } from './stray-reviews.js';
import type { Workspace } from './workspace.js';

const markOf = (change: Revision | undefined): string => `${change?.revision} ${change?.at}`;

/** A workspace's reviews by post. Topics are ids. */
export class ReviewBook implements ReviewSource {
  readonly strays: StrayReviews;
  private readonly byPost = new Map<string, Map<string, Entry<ReviewValue>>>();
  private readonly listeners = new Set<(post: string) => void>();

  constructor(readonly workspace: Workspace) {
    this.strays = new StrayReviews(workspace, (post) => this.adopting(post));
    this.take(workspace.withRetired(REVIEW));
    workspace.onChange(({ entries }) =>
      this.take(entries.filter(({ kind }) => kind === REVIEW.name) as Entry<ReviewValue>[]),
    );
  }

  get isEmpty(): boolean {
    return this.byPost.size === 0;
  }

  /** Names this moment of this workspace. */
  get mark(): string {
    return markOf(this.workspace.history.at(-1));
  }

  /** The posts whose reviews have changed since a mark: all, if it is another workspace's. */
  posts(since?: string): string[] {
    const { revision = 0 } = this.workspace.history.findLast((each) => markOf(each) === since) ?? {};
    return [...this.byPost].flatMap(([post, entries]) =>
      [...entries.values()].some((one) => one.revision > revision) ? post : [],
    );
  }

  has(post: string): boolean {
    return this.byPost.has(post);
  }

  entry(post: string, topic: string): Entry<ReviewValue> | undefined {
    return this.byPost.get(post)?.get(topic);
  }

  /** Calls back with each post whose reviews change. Returns a function that ends this. */
  onChange(listener: (post: string) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** Those that a record carries and the workspace has never heard of. */
  unadopted({ id, reviewed = [] }: Omit<Judged, 'text'>): Review[] {
    return reviewed.filter(({ topic }) => !this.entry(id, topic));
  }

  /** The edits by which those become the workspace's own. */
  adopting(post: Judged): Edit[] {
    return this.unadopted(post).map(({ topic, label, random }) =>
      putReview({ post: post.id, topic, label, random, version: versionOf(post.text) }),
    );
  }

  /** The reviews that hold for a post. One that was made of another text rests until that text is back. */
  of(post: Judged): Review[] {
    const reviews = this.unadopted(post);
    for (const { value } of this.byPost.get(post.id)?.values() ?? []) {
      const { topic, label, random, version } = value;
      if (label && version === versionOf(post.text)) reviews.push({ topic, label, random });
    }
    return reviews;
  }

  forInput({ id, text, reviews }: Post, analysis: Pick<Analysis, 'topics'>): Review[] | undefined {
    const known = id === undefined || this.isEmpty ? undefined : this.byPost.get(id);
    if (!known && !reviews) return undefined;
    const { topics } = this.workspace;
    // An export names topics as they were then called. Beside reviews of the workspace's own, it could mean another.
    const hasTopics = [...(known?.keys() ?? [])].some((topic) => topic !== ALL_POSTS);
    const brought = (reviews ?? [])
      .filter(({ topic }) => topic === ALL_POSTS || !hasTopics)
      .map((review) => ({ ...review, topic: topics?.ids[topics.names.indexOf(review.topic)] ?? review.topic }));
    if (id === undefined) return brought;
    const post = { id, text, reviewed: brought };
    const isAbout = (topic: string): boolean => analysis.topics.some((verdict) => verdict.topic === topic);
    if (brought.some(({ topic }) => topic !== ALL_POSTS && !isAbout(topic))) this.strays.add(post);
    return this.of(post);
  }

  /** The record with the reviews that hold, or undefined if it has them. */
  laidOver(record: ScoredRecord): ScoredRecord | undefined {
    const laid = reviewedRecord(record, this.of(record), this.workspace.topics?.ids ?? []);
    return areSameReviews(laid.reviewed, record.reviewed) ? undefined : laid;
  }

  private take(entries: readonly Entry<ReviewValue>[]): void {
    for (const entry of entries) {
      const { post, topic } = entry.value;
      const standing = entry.retired ? { ...entry, value: { ...entry.value, label: null } } : entry;
      this.byPost.set(post, (this.byPost.get(post) ?? new Map()).set(topic, standing));
      for (const listener of this.listeners) listener(post);
    }
  }
}
