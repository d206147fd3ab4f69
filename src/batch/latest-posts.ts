import { minuteOf } from '../duration.js';
import type { Decoded, Post } from '../formats/post.js';
import { Counter } from '../task/counter.js';
import { rowInput } from '../task/input.js';
import type { Verdicts } from '../task/ledger-page.js';
import { increment, Outcomes } from '../task/outcomes.js';
import { NO_SUMS } from './file-run.js';
import { SortedSpool } from './sorted-spool.js';

const UNLIMITED = Number.POSITIVE_INFINITY;
const NOT_YET_SCORED: Verdicts = { label: 'unscored', score: null, topics: [] };

/** Undated posts come last. */
const rankOf = (post: Post): number => post.createdAtMs ?? Number.MAX_SAFE_INTEGER;

/**
 * The posts that `report` would count, for work that cannot take a post back. They wait on disk until every edit and
 * delete is known. They can be read more than once, and nothing may be added afterwards.
 */
export class LatestPosts {
  /** What became of the other rows. */
  readonly outcomes = new Outcomes();
  private readonly spool = new SortedSpool();
  private readonly counter = new Counter({ ledgerBytes: UNLIMITED, horizonMs: UNLIMITED }, NO_SUMS);
  /** Of the post that was added last. */
  private lastRank = 0;
  private isInDateOrder = true;
  /** Undefined if no post has a date. */
  newestMs: number | undefined;

  add(row: Decoded, nowMs: number): void {
    const { counter, outcomes } = this;
    if (row.kind === 'delete') increment(outcomes.skips, counter.delete(row.id) ? 'delete' : 'repeat');
    if (row.kind !== 'post') return;
    const [post, input, entry] = [row.post, rowInput(row, nowMs), counter.entryOf(row.post)];
    const relation = counter.relation(post, input, entry);
    if (relation === 'edit') outcomes.edits++;
    else if (relation !== 'new') return void increment(outcomes.skips, relation);
    const excluded = counter.exclusion(post, input, entry);
    const minute = excluded ? undefined : minuteOf(post.createdAtMs ?? nowMs);
    if (post.id !== undefined) counter.ledger.notePost(post.id, post, minute, NOT_YET_SCORED);
    if (excluded) increment(outcomes.excluded, excluded);
    else this.keep(post);
  }

  /** In the order added. */
  *posts(): Generator<Post> {
    for (const { text } of this.spool.sorted()) {
      const [entry, post]: [number, Post] = JSON.parse(text);
      if (this.counter.entryOf(post) === entry) yield post;
    }
  }

  *byDate(): Generator<Post> {
    if (this.isInDateOrder) return yield* this.posts();
    const dated = new SortedSpool();
    try {
      for (const post of this.posts()) dated.add(rankOf(post), JSON.stringify(post));
      for (const { text } of dated.sorted()) yield JSON.parse(text);
    } finally {
      dated.close();
    }
  }

  close(): void {
    this.spool.close();
  }

  private keep(post: Post): void {
    this.spool.add(0, JSON.stringify([this.counter.entryOf(post), post]));
    this.isInDateOrder &&= rankOf(post) >= this.lastRank;
    this.lastRank = rankOf(post);
    if ((post.createdAtMs ?? -1) > (this.newestMs ?? -1)) this.newestMs = post.createdAtMs;
  }
}
