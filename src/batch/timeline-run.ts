import type { BatchAnalyzer } from '../analysis/batch-analyzer.js';
import type { Decoded } from '../formats/post.js';
import { type PaneRecord, readPaneEntry } from '../panes/pane-records.js';
import { PaneWriter } from '../panes/pane-writer.js';
import { type Publication, Rollup } from '../rollup/rollup.js';
import { splitSummaryBytes } from '../summaries/budget.js';
import { SummaryWriter } from '../summaries/summary-writer.js';
import { checkpointOf } from '../task/checkpoint-of.js';
import { mayHaveRules } from '../topics/alert-rules.js';
import { FileRun, type FileRunOptions } from './file-run.js';

export interface TimelineRunOptions extends Pick<FileRunOptions, 'writesScored'> {
  analyzer: Pick<BatchAnalyzer, 'analyzeBatch' | 'topics'>;
  horizonMs: number;
  graceMs: number;
  summaryBytes: number;
  skipsTimeline?: boolean;
}

/** A file run with a rollup behind it and no log between them. It gives the timeline and the alerts. */
export class TimelineRun {
  readonly file: FileRun;
  private readonly panes: PaneWriter;
  private readonly rollup: Rollup;
  private rows = 0;

  /** `arrivalMs` is when every post is taken to arrive. */
  constructor(
    options: TimelineRunOptions,
    private readonly arrivalMs: number,
  ) {
    const budget = splitSummaryBytes(options.summaryBytes, 1);
    this.panes = new PaneWriter(
      new SummaryWriter(budget.writer, (topic) => mayHaveRules(topic, options.analyzer.topics)),
    );
    this.file = new FileRun({ ...options, sums: this.panes });
    this.rollup = new Rollup({ ...options, windows: [], partitions: 1, summaryBytes: budget.rollup, isLive: true });
    this.rollup.watch(options.analyzer.topics?.ids ?? [], options.analyzer.topics?.alerts);
  }

  /** Takes the next rows in date order, and returns what is published. The times let a backtest act out a silence. */
  async feed(
    rows: readonly Decoded[],
    nowMs = this.arrivalMs,
    quietSinceMs: number | null = null,
  ): Promise<Publication[]> {
    const { task } = this.file;
    await this.file.add(rows, this.arrivalMs);
    this.rows += rows.length;
    task.offset = this.rows;
    task.counter.clock.makeFinalBefore(task.counter.clock.horizonMinute);
    this.apply(this.panes.drain(this.rollup.mark.closedBeforeMinute, this.arrivalMs, true));
    const alone = { partitions: 1, forwardsRead: 0, followsHorizon: false };
    this.apply([
      checkpointOf(task, { ...alone, countedAtMs: quietSinceMs ?? nowMs, quietSinceMs, writtenAtMs: nowMs }),
    ]);
    const publications: Publication[] = [];
    do {
      publications.push(this.rollup.publish(nowMs, true));
      this.apply(publications[publications.length - 1].state);
    } while (publications[publications.length - 1].hasMore);
    return publications;
  }

  /** Has the alert rules judge the last minutes, and returns what is published. */
  async end(): Promise<Publication[]> {
    const publications = await this.feed([]);
    this.rollup.clock.endInput();
    return [...publications, ...(await this.feed([]))];
  }

  private apply(records: PaneRecord[]): void {
    for (const { key, value } of records) if (value !== null) this.rollup.apply(0, readPaneEntry(key, value));
  }
}
