import { randomUUID } from 'node:crypto';
import { InputError } from '../errors.js';
import { oneAtATime } from '../log/one-at-a-time.js';
import { compileTopics, type Topics } from '../topics/compile-topics.js';
import type { Change, Edit, Revision } from './change.js';
import { damaged } from './change-records.js';
import { Decisions } from './decisions.js';
import { KINDS } from './kinds.js';
import { checkSetup, SETUP_KINDS, specOf } from './setup.js';
import { WorkspaceLog, type WorkspacePlace } from './workspace-log.js';

const REVISIONS_KEPT = 10_000;

function checked(edit: Edit): Edit {
  const kind = KINDS.get(edit.kind);
  if (!kind) throw new InputError(`this moodwire knows no entry of the kind "${edit.kind}": upgrade it`);
  return edit.retired ? edit : { ...edit, value: kind.check(edit.value) };
}

/** The team's decisions, kept up with their log, which any number of processes may read and write. */
export class Workspace extends Decisions {
  /** The latest changes, oldest first. */
  readonly history: Revision[] = [];
  /** Rejects if the log turns out damaged or newer. Never resolves. */
  readonly fault: Promise<never>;
  private readonly log: WorkspaceLog;
  private readonly listeners = new Set<(revision: Revision) => void>();
  private readonly inTurn = oneAtATime();
  private sent: { id: string; outcome?: Revision } | undefined;
  private compiled: { revision: number; topics: Topics } | undefined;

  private constructor(readonly place: WorkspacePlace) {
    super();
    this.log = new WorkspaceLog(place, (change) => this.take(change));
    this.fault = this.log.reading.then(() => new Promise<never>(() => {}));
    this.fault.catch(() => undefined);
  }

  /** Reads the whole log, and writes nothing. */
  static async open(place: WorkspacePlace): Promise<Workspace> {
    const [{ start }] = await place.log.admin.offsets(place.topic);
    if (start > 0) throw damaged(place.topic, `its first ${start} records have been deleted`);
    const workspace = new Workspace(place);
    await workspace.catchUp().catch(async (error: unknown) => {
      await workspace.close();
      throw error;
    });
    return workspace;
  }

  /** The same object until a topic, an aspect, an override or a rule changes. */
  get topics(): Topics {
    const revision = this.revisionOf(SETUP_KINDS);
    if (this.compiled?.revision !== revision) this.compiled = { revision, topics: compileTopics(specOf(this)) };
    return this.compiled.topics;
  }

  /** Calls back after each change, whichever process made it. Returns a function that ends this. */
  onChange(listener: (revision: Revision) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** Resolves once it has every change that was stored before the call. */
  catchUp(): Promise<void> {
    return this.log.reachEnd();
  }

  /**
   * Stores the edits that `plan` gives, all or none, and resolves once they are in force here. If another change wins a
   * race, `plan` is asked again, and may then throw. With no edits, nothing is written.
   */
  change(by: string, plan: () => Edit[]): Promise<Revision | undefined> {
    return this.inTurn(async () => {
      await this.catchUp();
      for (;;) {
        const edits = plan().map(checked);
        if (edits.length === 0) return undefined;
        const reads = edits.some(({ kind }) => SETUP_KINDS.includes(kind)) ? SETUP_KINDS : [];
        if (reads.length > 0) checkSetup(this.trying(reads, edits));
        this.sent = { id: randomUUID() };
        await this.log.append({
          id: this.sent.id,
          by,
          at: new Date().toISOString(),
          base: this.revision,
          reads,
          edits,
        });
        await this.catchUp();
        if (this.sent.outcome) return this.sent.outcome;
      }
    });
  }

  close(): Promise<void> {
    return this.log.close();
  }

  private take(change: Change): void {
    if (change.base > this.revision) throw damaged(this.place.topic, `revision ${this.revision + 1} is missing`);
    const revision = this.apply(change);
    if (!revision) return;
    if (change.id === this.sent?.id) this.sent.outcome = revision;
    if (this.history.push(revision) >= 2 * REVISIONS_KEPT) this.history.splice(0, REVISIONS_KEPT);
    for (const listener of this.listeners) listener(revision);
  }
}
