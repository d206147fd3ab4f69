import { COVERED, coveredIn, united } from './history.js';
import { idOf, TOPICS, topicsIn } from './known-topics.js';
import type { Intake } from './store/intake.js';
import type { StateChanges } from './store/journal.js';
import type { Span } from './store/manifest.js';

const SLACK_MINUTES = 10;

/** The minutes that one unbroken feed of posts covers: from its first post to its last, or to its clock. */
export class Extent {
  private span: Span | undefined;
  private liveSinceMinute: number | undefined;

  /** The feed goes on where the archive ends. */
  resume(state: ReadonlyMap<string, string>): void {
    this.span = coveredIn(state).at(-1);
  }

  /** Posts were missed here. */
  interrupt(): void {
    this.span = undefined;
  }

  /** People backdate posts, so a live feed starts with the bulk of its first ones, and not with the oldest. */
  listenFrom(minute: number): void {
    this.liveSinceMinute = minute;
  }

  /** The feed has been quiet, or all its posts have been taken, up to this minute. */
  reach(minute: number): void {
    if (this.span) this.span = { from: this.span.from, to: Math.max(this.span.to, minute) };
  }

  take({ span, bulkMinute }: Intake): void {
    if (!span) return;
    const { liveSinceMinute, span: known } = this;
    const from =
      liveSinceMinute === undefined
        ? Math.min(span.from, known?.from ?? span.from)
        : (known?.from ?? Math.min(liveSinceMinute, Math.max(span.from, (bulkMinute ?? span.from) - SLACK_MINUTES)));
    this.span = { from, to: Math.max(span.to, known?.to ?? span.to) };
  }

  /** Adds to `changes` what `state` does not yet say. */
  note(state: ReadonlyMap<string, string>, changes: StateChanges): void {
    const covered = this.span && JSON.stringify(united([...coveredIn(state), this.span]));
    if (covered && covered !== state.get(COVERED)) changes.set(COVERED, covered);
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
