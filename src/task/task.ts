import type { BatchAnalyzer } from '../analysis/batch-analyzer.js';
import type { Analysis, ScoredPost } from '../analysis/scored-post.js';
import { minuteOf } from '../duration.js';
import type { Post } from '../formats/post.js';
import { encodePost } from '../formats/records/encode-post.js';
import type { FeedOutcomes } from '../panes/checkpoint.js';
import { Counter, type CounterOptions, type Sums } from './counter.js';
import { dateOf, forwardingHeaders, type Input } from './input.js';
import { increment, Outcomes } from './outcomes.js';
import type { OutgoingRecord } from './records.js';
import { rejectedRecord } from './rejected-record.js';
import { applyReviews } from './review.js';
import { ScoredBatch } from './scored-batch.js';
import { scoredPost } from './scored-record.js';
import { withTopicNames } from './topic-names.js';

export interface TaskOptions extends CounterOptions {
  partition: number;
  /** Whether an id belongs on this partition. */
  owns(id: string): boolean;
  /** The most that a key and value together may take in the output. */
  maxOutputBytes: number;
  writesScored: boolean;
}

/** What a task has made of its input. */
export class TaskOutput {
  readonly rejected: OutgoingRecord[] = [];
  /** Posts whose ids belong on other partitions. */
  readonly forwarded: OutgoingRecord[] = [];
  readonly outcomes = new Outcomes();

  /** `scored` is good until the task's next `drain`. */
  constructor(readonly scored = new ScoredBatch()) {}
}

/** The one way from decoded posts to totals, for a partition of the stream and for a file. Pure: times are passed in. */
export class Task {
  readonly counter: Counter;
  /** The next offset to read. Undefined until there is a checkpoint or a record. */
  offset: number | undefined;
  /** Over the partition's whole life. */
  lifetime: FeedOutcomes & { forwards: number } = { counted: 0, lost: {}, forwards: 0 };
  private output = new TaskOutput();
  private spare = new ScoredBatch();
  private unnamedRows = 0;

  constructor(
    private readonly options: TaskOptions,
    private readonly analyzer: Pick<BatchAnalyzer, 'analyzeBatch'> & Partial<Pick<BatchAnalyzer, 'topics' | 'reviews'>>,
    sums: Sums,
  ) {
    this.counter = new Counter(options, sums);
  }

  /** Analyses a batch, which may wait, and counts it in order. One call at a time; `drain` may come in between. */
  async process(inputs: readonly Input[]): Promise<void> {
    // A post that looked like a repeat may be none once those before it are counted, which takes another round.
    for (let rest = inputs; rest.length > 0; ) {
      const wanted = rest.filter((input) => this.needsAnalysis(input));
      const analyses = await this.analyzer.analyzeBatch(wanted.map(({ decoded }) => (decoded as { post: Post }).post));
      for (let index = 0; index < wanted.length; index++) wanted[index].analysis = analyses[index];
      let done = 0;
      while (done < rest.length && this.take(rest[done])) done++;
      rest = rest.slice(done);
    }
    this.counter.ledger.trim(this.counter.clock.finalBeforeMinute);
  }

  /** Hands over all that was done since the last call. */
  drain(): TaskOutput {
    const { output } = this;
    this.spare.clear();
    this.output = new TaskOutput(this.spare);
    this.spare = output.scored;
    return output;
  }

  private needsAnalysis(input: Input): boolean {
    const { decoded } = input;
    if (decoded.kind !== 'post' || input.analysis || !this.owns(decoded.post.id)) return false;
    const relation = this.counter.relation(decoded.post, input, this.counter.entryOf(decoded.post));
    return relation === 'new' || relation === 'edit';
  }

  /** False, with nothing done, for a post that needs an analysis and has none. */
  private take(input: Input): boolean {
    const { decoded, record } = input;
    if (decoded.kind === 'delete') this.takeDelete(decoded.id);
    else if (decoded.kind === 'skip') this.skip(decoded.reason);
    else if (decoded.kind === 'reject') this.reject(input, decoded);
    else if (!input.analysis && !this.owns(decoded.post.id)) this.forwardPost(decoded.post, input);
    else {
      const entry = this.counter.entryOf(decoded.post);
      const relation = this.counter.relation(decoded.post, input, entry);
      if (relation !== 'new' && relation !== 'edit') this.skip(relation);
      else if (input.analysis) this.count(decoded.post, input, entry, input.analysis);
      else return false;
    }
    if (record) this.offset = record.offset + 1;
    return true;
  }

  private count(post: Post, input: Input, entry: number, byModel: Analysis): void {
    const { scored: records, outcomes } = this.output;
    const reviews = input.reviews ?? this.analyzer.reviews?.forInput(post, byModel) ?? post.reviews;
    const analysis = reviews ? applyReviews(byModel, reviews) : byModel;
    const scored = scoredPost(post, analysis, post.id ?? this.newId(input), input.sentAtMs);
    const excluded = this.counter.exclusion(post, input, entry);
    if (this.options.writesScored && !records.add(this.named(scored), excluded, this.options.maxOutputBytes)) {
      this.rejectAsTooLarge(input);
      return;
    }
    this.counter.count(post, input, entry, scored, excluded);
    outcomes.labels[analysis.label]++;
    if (entry !== 0) outcomes.edits++;
    if (excluded) this.lose(outcomes.excluded, excluded);
    else if (!input.reviews) this.lifetime.counted++;
  }

  private named(post: ScoredPost): ScoredPost {
    const analysis = withTopicNames(post.analysis, this.analyzer.topics);
    return analysis === post.analysis ? post : { ...post, analysis };
  }

  private takeDelete(id: string): void {
    if (!this.owns(id)) this.forward({ key: id, value: null });
    else if (!this.counter.delete(id)) this.skip('repeat');
    else {
      if (this.options.writesScored) this.output.scored.addTombstone(id);
      this.skip('delete');
    }
  }

  private newId({ record }: Input): string {
    if (!record) return `row-${++this.unnamedRows}`;
    return `${record.timestampMs.toString(36)}-${this.options.partition}-${record.offset}`;
  }

  private owns(id: string | undefined): boolean {
    return id === undefined || this.options.owns(id);
  }

  private forwardPost(post: Post, input: Input): void {
    const [key, value] = [String(post.id), encodePost(post)];
    const isInTime = minuteOf(dateOf(post, input)) >= this.counter.clock.horizonMinute;
    if (Buffer.byteLength(key + value) > this.options.maxOutputBytes) this.rejectAsTooLarge(input);
    else this.forward({ key, value, headers: forwardingHeaders(post, input, isInTime) });
  }

  private forward(record: OutgoingRecord): void {
    this.output.forwarded.push(record);
    this.lifetime.forwards++;
    this.skip('forwarded');
  }

  private skip(reason: string): void {
    increment(this.output.outcomes.skips, reason);
  }

  /** A record that the broker refuses would fail its transaction for ever. */
  private rejectAsTooLarge(input: Input): void {
    const detail = `its record would be over ${this.options.maxOutputBytes} bytes`;
    this.reject(input, { reason: 'output_too_large', detail });
  }

  private reject({ record }: Input, cause: { reason: string; detail: string }): void {
    this.lose(this.output.outcomes.rejects, cause.reason);
    if (!record) return;
    const origin = { partition: String(this.options.partition), offset: String(record.offset) };
    this.output.rejected.push(rejectedRecord(record, origin, cause, this.options.maxOutputBytes));
  }

  private lose<Reason extends string>(counts: Map<Reason, number>, reason: Reason): void {
    increment(counts, reason);
    this.lifetime.lost[reason] = (this.lifetime.lost[reason] ?? 0) + 1;
  }
}
