import { FILED, type FileSpan, joinedFileSpans, LONGEST_SILENCE_MINUTES } from './file-spans.js';
import { COVERED, coveredIn, united } from './history.js';
import { idOf, TOPICS, topicsIn } from './known-topics.js';
import type { Intake } from './store/intake.js';
import type { StateChanges } from './store/journal.js';
import type { Span } from './store/manifest.js';

const SLACK_MINUTES = 10;

/** The minutes that a feed of posts covers: from its first post to its last, or to its clock, but for long silences. */
export class Extent {
  private spans: Span[] = [];
  private liveSinceMinute: number | undefined;
  private files: readonly FileSpan[] = [];
  /** As it was last told, and as it stood when the commit under way began. */
  private clock: { told?: number; committed?: number } = {};
  private reachedMinute = Number.NEGATIVE_INFINITY;

  /** The feed goes on where the archive ends. */
  resume(state: ReadonlyMap<string, string>): void {
    this.spans = coveredIn(state).slice(-1);
  }

  /** Posts were missed here. */
  interrupt(): void {
    this.spans = [];
    this.clock = {};
  }

  /** People backdate posts, so a live feed starts with the bulk of its first ones, and not with the oldest. */
  listenFrom(minute: number): void {
    this.liveSinceMinute = minute;
  }

  /** The feed is these files in date order, and covers what they do, as far as it has come. */
  limitTo(files: readonly FileSpan[]): void {
    this.files = files;
  }

  /** The feed has been quiet, or all its posts have been taken, up to this minute. */
  reach(minute: number): void {
    this.clock.told = minute;
  }

  /** A commit takes all that has been handed in by now. The clock may move on before it ends, ahead of its posts. */
  beginCommit(): void {
    this.clock.committed = this.clock.told;
  }

  take({ spans, bulkMinute }: Intake): void {
    if (bulkMinute === undefined) return;
    const { liveSinceMinute: since, spans: known } = this;
    const all = united([...known, ...spans], LONGEST_SILENCE_MINUTES);
    const { to } = all[all.length - 1];
    this.reachedMinute = Math.max(this.reachedMinute, to);
    if (since === undefined) {
      this.spans = all;
      return;
    }
    const first = all.find((span) => span.to + LONGEST_SILENCE_MINUTES >= since)?.from ?? since;
    const from = known[0]?.from ?? Math.min(since, Math.max(first, bulkMinute - SLACK_MINUTES));
    if (from < to) this.spans = [{ from, to }];
  }

  /** Adds to `changes` what `state` does not yet say. */
  note(state: ReadonlyMap<string, string>, changes: StateChanges): void {
    const set = (key: string, value: readonly Span[]): void => {
      if (value.length > 0 && JSON.stringify(value) !== state.get(key)) changes.set(key, JSON.stringify(value));
    };
    const { committed = Number.NEGATIVE_INFINITY } = this.clock;
    const last = this.spans.at(-1);
    if (last) last.to = Math.max(last.to, committed);
    const taken = this.files
      .map((span) => ({ ...span, to: Math.min(span.to, Math.max(this.reachedMinute, committed)) }))
      .filter(({ from, to }) => from < to);
    const filed = taken.length > 0 ? joinedFileSpans([...JSON.parse(state.get(FILED) ?? '[]'), ...taken]) : [];
    set(FILED, filed);
    set(COVERED, united([...coveredIn(state), ...(this.files.length > 0 ? filed : this.spans)]));
  }
}

/** Adds to `changes` the topics that only the posts have named. */
export function noteTopics(ids: readonly string[], state: ReadonlyMap<string, string>, changes: StateChanges): void {
  const known = topicsIn(changes.get(TOPICS) ? changes : state);
  const [knownIds, knownNames] = [new Set(known.map(idOf)), new Set(known.map(({ name }) => name))];
  const fresh = ids
    .filter((id) => !knownIds.has(id))
    .map((name) => ({ name, isDropped: knownNames.has(name) || undefined }));
  if (fresh.length > 0) changes.set(TOPICS, JSON.stringify([...known, ...fresh]));
}
