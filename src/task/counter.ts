import type { Contribution, ScoredPost } from '../analysis/scored-post.js';
import { MINUTE_MS, minuteOf } from '../duration.js';
import type { Post } from '../formats/post.js';
import { dateOf, type Input } from './input.js';
import { Ledger, type LedgerLimits, type Relation } from './ledger.js';
import type { Exclusion } from './outcomes.js';
import { PartitionClock } from './partition-clock.js';
import type { ScoredRecord } from './scored-record.js';

const MOST_AHEAD_MS = 5 * MINUTE_MS;

export const isFuture = (createdAtMs: number, arrivalMs: number): boolean => createdAtMs > arrivalMs + MOST_AHEAD_MS;

/** Where posts are added up. */
export interface Sums {
  add(minute: number, post: ScoredPost): void;
  retract(id: string, contribution: Contribution): void;
}

export interface CounterOptions extends LedgerLimits {
  /** Infinite for a file's report, which counts every post whatever its date. */
  horizonMs: number;
}

/** The counting rules of one partition: each id once, in its latest version, within the horizon. */
export class Counter {
  readonly clock: PartitionClock;
  readonly ledger: Ledger;

  constructor(
    options: CounterOptions,
    private readonly sums: Sums,
  ) {
    this.clock = new PartitionClock(options.horizonMs);
    this.ledger = new Ledger(options);
  }

  /** The ledger's entry for a post's id, or 0. */
  entryOf({ id }: Post): number {
    return id === undefined ? 0 : this.ledger.find(id);
  }

  /** The same words are an edit if they bring reviews, or a date under which they would be counted anew. */
  relation(post: Post, input: Input, entry: number): Relation {
    const relation = this.ledger.relation(entry, post);
    // A review's copy of a post comes from an archive, which may be behind, so it never replaces another version.
    if (input.reviews && (relation === 'edit' || (entry === 0 && input.record?.headers?.if_counted)))
      return 'superseded';
    if (relation !== 'repeat') return relation;
    const minute = this.ledger.minute(entry);
    const isMoved = minute === undefined || (post.createdAtMs !== undefined && minuteOf(post.createdAtMs) !== minute);
    if (input.reviews) return isMoved && minute !== undefined ? 'superseded' : 'edit';
    if (post.undated && minute !== undefined) return 'repeat';
    return (isMoved || post.reviews) && !this.exclusion(post, input, entry) ? 'edit' : 'repeat';
  }

  /** Why a post would stay out of the totals. `entry` is its earlier version. */
  exclusion(post: Post, input: Input, entry: number): Exclusion | undefined {
    const { horizonMinute, finalBeforeMinute } = this.clock;
    const earlierMinute = this.ledger.minute(entry);
    // A review leaves a post in the totals that it was in, however old it is.
    if (input.reviews && (entry === 0 || earlierMinute !== undefined)) return undefined;
    const dateMs = dateOf(post, input);
    if (isFuture(dateMs, input.arrivalMs)) return 'future';
    // One that another partition forwarded in time is not late here, whatever came before it.
    const isLate = minuteOf(dateMs) < (input.wasInTime ? finalBeforeMinute : horizonMinute);
    // An edit of a post in a final minute would be counted twice.
    return isLate || (earlierMinute ?? finalBeforeMinute) < finalBeforeMinute ? 'past_horizon' : undefined;
  }

  count(post: Post, input: Input, entry: number, scored: ScoredPost, excluded: Exclusion | undefined): void {
    const minute = excluded ? undefined : minuteOf(scored.createdAtMs);
    const isOpen = minute !== undefined && minute >= this.clock.finalBeforeMinute;
    // What a forgotten post added cannot be taken out again.
    if (input.reviews && entry === 0 && isOpen) return;
    this.retract(scored.id, entry);
    // Nothing can refer to a file's row that has no id.
    if (post.id !== undefined || input.record) this.ledger.notePost(scored.id, post, minute, scored.analysis);
    if (!isOpen) return;
    this.sums.add(minute, scored);
    if (input.reviews) return;
    if (post.createdAtMs === undefined) this.clock.noteUndated(input.sentAtMs);
    else this.clock.noteDated(post.createdAtMs, input.arrivalMs);
  }

  /** False if the id was deleted already. A delete is remembered even when it comes before its post. */
  delete(id: string): boolean {
    const entry = this.ledger.find(id);
    if (this.ledger.isDeleted(entry)) return false;
    this.retract(id, entry);
    this.ledger.noteDelete(id);
    return true;
  }

  /** Takes back one record of `scored`, oldest first. */
  remember(id: string, record: ScoredRecord | null): void {
    if (record === null) {
      this.ledger.noteDelete(id);
      return;
    }
    const editedAtMs = record.edited_at === undefined ? undefined : Date.parse(record.edited_at);
    const minute = record.excluded ? undefined : minuteOf(Date.parse(record.created_at));
    this.ledger.notePost(id, { text: record.text, editedAtMs }, minute, record);
  }

  private retract(id: string, entry: number): void {
    const contribution = this.ledger.contribution(entry);
    if (contribution && contribution.minute >= this.clock.finalBeforeMinute) this.sums.retract(id, contribution);
  }
}
