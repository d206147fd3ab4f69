import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../errors.js';
import { oneAtATime } from '../log/one-at-a-time.js';
import type { Verdict } from '../scoring/verdict.js';
import { applyReviews, type Review } from '../task/review.js';
import type { ScoredRecord } from '../task/scored-record.js';
import { ALL_POSTS } from '../topics/topic.js';
import type { Archive } from './archive.js';
import type { KeyedValue } from './pending.js';
import { recordsOf } from './queries/posts.js';
import { reviewsIn } from './queries/reviews.js';
import { NotFoundError } from './store/faults.js';

const WAIT = { tries: 12, restMs: 250 };
const MOST_UNDER_WAY = 1000;

/** Sees to it that the post comes to have these reviews and no others. */
export type Delivery = (post: ScoredRecord, reviews: readonly Review[]) => Promise<void>;

/** The record with these reviews in place of those it has. */
export function reviewedRecord({ reviewed = [], ...post }: ScoredRecord, reviews: readonly Review[]): ScoredRecord {
  const models = <T extends Verdict>(verdict: T, topic: string): T => {
    const review = reviewed.find((one) => one.topic === topic);
    return review ? { ...verdict, label: review.model_label, score: review.model_score } : verdict;
  };
  const unreviewed = {
    ...models(post, ALL_POSTS),
    topics: post.topics.map((verdict) => models(verdict, verdict.topic)),
  };
  return { ...unreviewed, ...applyReviews(unreviewed, reviews) };
}

const keyOf = (reviews: readonly Review[]): string =>
  JSON.stringify(reviews.map(({ topic, label, random }) => [topic, label, Boolean(random)]).sort());

/** Takes people's labels for archived posts. */
export class Reviewer {
  /** What was sent, until the archive has it. A second review of a post must add to the first. */
  private readonly underWay = new Map<string, readonly Review[]>();
  /** What earlier runs were told. */
  private readonly earlier = new Map<string, { text: string; reviews: Review[] }>();
  private readonly inTurn = oneAtATime();

  constructor(
    private readonly archive: Archive,
    private readonly deliver: Delivery,
  ) {}

  /** With no label, it takes the review back. Gives the post as it then stands, or undefined if that takes too long. */
  async review(
    id: string,
    topic: string,
    label: Review['label'] | null,
    isRandom: boolean,
  ): Promise<ScoredRecord | undefined> {
    const reviews = await this.inTurn(async () => {
      const post = await this.find(id);
      if (!post) throw new NotFoundError(`The archive has no post with the id "${id}".`);
      if (topic !== ALL_POSTS && !post.topics.some((verdict) => verdict.topic === topic))
        throw new InputError(`topic: the post is not about "${topic}"`);
      const others = (this.underWay.get(id) ?? post.reviewed ?? []).filter((review) => review.topic !== topic);
      const all = label ? [...others, { topic, label, random: isRandom || undefined }] : others;
      this.earlier.delete(id);
      await this.deliver(post, all);
      if (this.underWay.set(id, all).size > MOST_UNDER_WAY) this.underWay.delete([...this.underWay.keys()][0]);
      return all;
    });
    for (let tries = 0; tries < WAIT.tries; tries++) {
      const post = await this.find(id);
      if (post && keyOf(post.reviewed ?? []) === keyOf(reviews)) {
        if (this.underWay.get(id) === reviews) this.underWay.delete(id);
        return post;
      }
      await sleep(WAIT.restMs);
    }
    return undefined;
  }

  /** For `keepingReviews`. */
  async recall(): Promise<void> {
    if (!this.archive.history.span) return;
    for (const { id, text, topic, label, random } of await this.archive.read(reviewsIn)) {
      const reviews = [...(this.earlier.get(id)?.reviews ?? []), { topic, label, random: random || undefined }];
      this.earlier.set(id, { text, reviews });
    }
  }

  /** A file that is run again scores its posts anew, and must not undo what people said of them. */
  keepingReviews(records: KeyedValue[]): KeyedValue[] {
    if (this.earlier.size === 0) return records;
    return records.map((record) => {
      const earlier = this.earlier.get(String(record.key));
      const post: ScoredRecord | undefined = earlier && record.value ? JSON.parse(String(record.value)) : undefined;
      return post && post.text === earlier?.text
        ? { ...record, value: JSON.stringify(reviewedRecord(post, earlier.reviews)) }
        : record;
    });
  }

  private async find(id: string): Promise<ScoredRecord | undefined> {
    await this.archive.refresh();
    return (await this.archive.read((snapshot) => recordsOf(snapshot, [id])))[0];
  }
}
