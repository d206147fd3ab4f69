import type { BatchAnalyzer } from '../analysis/batch-analyzer.js';
import { MINUTE_MS } from '../duration.js';
import { ALERT_PREFIX } from './alerts.js';
import { type KnownTopic, newNamesOf, TOPICS, topicsIn } from './history.js';
import { changedPosts, putChanged } from './rescore.js';
import type { Draft } from './store/draft.js';
import type { StateChanges } from './store/journal.js';
import { joined, sql, textSet } from './store/sql.js';
import { plannedTopics, WAS_PLANNED } from './topic-plan.js';
import type { ArchiveWriter } from './writer.js';

/** The topics that are getting their past, and how far that has come, in posts. */
export interface Progress {
  topics: string[];
  done: number;
  total: number;
}

/** Gives new, changed and renamed topics their past. It changes the archive alone: nothing is published, and no alert fires. */
export class Backfill {
  progress: Progress | undefined;
  private pending: KnownTopic[] = [];
  private nextSerial = 0;

  constructor(
    private readonly writer: ArchiveWriter,
    private readonly analyzer: BatchAnalyzer,
    private readonly signal: AbortSignal,
  ) {}

  /** Notes the analyzer's topics. Until `finish`, those that lack their past say so. False if none does. */
  async begin(): Promise<boolean> {
    const { writer } = this;
    await writer.flush();
    const end = writer.archive.history.span?.to;
    const nowMinute = end === undefined ? undefined : Math.min(end, Math.ceil(Date.now() / MINUTE_MS));
    const planned = plannedTopics(writer.state, this.analyzer.topics, nowMinute);
    writer.setState(TOPICS, JSON.stringify(planned));
    writer.setState(WAS_PLANNED, 'true');
    this.pending = planned.filter(({ past }) => past);
    if (this.pending.length > 0)
      this.progress = { topics: this.pending.map(({ name }) => name), done: 0, total: this.count() };
    await writer.flush();
    return this.pending.length > 0;
  }

  /** Goes through the posts that have come since it last did. */
  async pass(): Promise<void> {
    const { writer, analyzer, signal, progress } = this;
    const { store } = writer.archive;
    await writer.flush();
    const endSerial = store.contents.nextSerial;
    if (progress) progress.total = this.count();
    while (this.nextSerial < endSerial) {
      const segment = store.contents.manifest.segments.find(({ lastSerial }) => lastSerial >= this.nextSerial);
      const stretch = { first: this.nextSerial, last: Math.min(segment?.lastSerial ?? endSerial, endSerial - 1) };
      const lines = await writer.archive.read(
        (snapshot) => changedPosts(snapshot, analyzer, this.pending, stretch),
        signal,
      );
      signal.throwIfAborted();
      if (lines.length > 0) await writer.revise((draft) => putChanged(draft, Buffer.concat(lines), stretch));
      this.nextSerial = stretch.last + 1;
      if (progress) progress.done = segment ? Math.min(progress.total, progress.done + segment.count) : progress.total;
    }
  }

  async finish(): Promise<void> {
    const { writer, pending } = this;
    const state: StateChanges = new Map();
    const newNames = newNamesOf(pending);
    await writer.revise(async (draft) => {
      // A query cannot be put to posts that are no longer kept.
      const keptFrom = draft.outlived.length > 0 ? Math.max(...draft.outlived.map(({ to }) => to)) : undefined;
      await this.moveOutlived(draft, newNames);
      const topics = topicsIn(writer.state).map(({ past, ...topic }) =>
        past ? { ...topic, knownFrom: past.renamedFrom ? past.knownFrom : keptFrom } : topic,
      );
      state.set(TOPICS, JSON.stringify(topics));
      for (const alert of writer.archive.alerts()) {
        const topic = newNames.get(alert.topic);
        if (topic) state.set(ALERT_PREFIX + alert.id, JSON.stringify({ ...alert, topic }));
      }
    }, state);
    this.progress = undefined;
  }

  /** The totals of an earlier query go, and those of an earlier name take the new one. */
  private async moveOutlived(draft: Draft, newNames: ReadonlyMap<string, string>): Promise<void> {
    const cases = [...newNames].map(([old, name]) => sql`WHEN topic = ${old} THEN ${name}`);
    const topic = sql`CASE WHEN false THEN NULL ${joined(cases, ' ')} ELSE topic END`;
    for (const part of draft.outlived.splice(0)) {
      await draft.outlive(
        sql`(SELECT * REPLACE (${topic} AS topic) FROM
        (FROM ${draft.minutesOf(part)} WHERE topic NOT IN ${textSet(this.pending.map(({ name }) => name))}))`,
        part.made ?? [],
      );
    }
  }

  private count(): number {
    const { manifest, nextSerial } = this.writer.archive.store.contents;
    return manifest.segments.reduce((sum, { count }) => sum + count, nextSerial - manifest.nextSerial);
  }
}
