import { randomUUID } from 'node:crypto';
import { messageOf } from '../errors.js';
import { takingTurns } from '../taking-turns.js';
import type { Topics } from '../topics/compile-topics.js';
import type { Change, Edit, Revision } from './change.js';
import { damaged } from './change-records.js';
import { Decisions } from './decisions.js';
import { checked } from './kinds.js';
import { MODEL } from './model.js';
import { checkSetup, compileSetup, SETUP_KINDS } from './setup.js';
import { WorkspaceLog, type WorkspacePlace } from './workspace-log.js';

const REVISIONS_KEPT = 10_000;
const VIEWED_KINDS = [...SETUP_KINDS, MODEL.name];

/** The team's decisions, kept up with their log, which any number of processes may read and write. */
export class Workspace extends Decisions {
  /** The latest changes, oldest first. */
  readonly history: Revision[] = [];
  /** Rejects if the log turns out damaged or newer. Never resolves. */
  readonly fault: Promise<never>;
  private readonly log: WorkspaceLog;
  private readonly listeners = new Set<(revision: Revision) => void>();
  private readonly inTurn = takingTurns(1);
  private sent: { id: string; outcome?: Revision } | undefined;
  private readonly setupListeners = new Set<() => void>();
  private looking: { plan: () => Edit[]; view: Decisions } | undefined;
  private compiled: { revision: number; plan: unknown; topics: Topics | undefined } | undefined;

  private constructor(readonly place: WorkspacePlace) {
    super();
    this.log = new WorkspaceLog(place, (change) => this.take(change));
    this.fault = this.log.reading.then(() => new Promise<never>(() => {}));
    this.fault.catch(() => undefined);
  }

  /** Reads the whole log, and writes nothing. */
  static async open(place: WorkspacePlace): Promise<Workspace> {
    const workspace = new Workspace(place);
    await workspace.catchUp().catch(async (error: unknown) => {
      await workspace.close();
      throw error;
    });
    return workspace;
  }

  /** The setup and the model as this process is to use them: the workspace's own, unless it is looking with others. */
  get view(): Decisions {
    return this.looking?.view ?? this;
  }

  /** Those of `view`, or undefined if it has never been told of any. It is compiled again only after a change of setup. */
  get topics(): Topics | undefined {
    const { view } = this;
    const revision = this.revisionOf(SETUP_KINDS);
    const plan = this.looking?.plan;
    if (this.compiled?.revision !== revision || this.compiled.plan !== plan)
      this.compiled = { revision, plan, topics: view.has(SETUP_KINDS) ? compileSetup(view) : undefined };
    return this.compiled.topics;
  }

  /** Lays edits of the setup and the model over `view`, and stores nothing. `plan` is asked again as they change. */
  look(plan: () => Edit[]): void {
    const view = this.trying(VIEWED_KINDS, plan());
    checkSetup(view);
    this.looking = { plan, view };
    this.tellOfSetup();
  }

  /** Calls back whenever `view` may have changed. */
  onSetup(listener: () => void): void {
    this.setupListeners.add(listener);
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
    if (this.revisionOf(VIEWED_KINDS) === revision.revision) this.renewView();
    for (const listener of this.listeners) listener(revision);
  }

  private renewView(): void {
    try {
      if (this.looking) this.look(this.looking.plan);
      else this.tellOfSetup();
    } catch (error) {
      this.place.logger.error(`keeping the earlier topics: ${messageOf(error)}`);
    }
  }

  private tellOfSetup(): void {
    for (const listener of this.setupListeners) listener();
  }
}
