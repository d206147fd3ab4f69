import { EventEmitter, once } from 'node:events';
import type { Logger } from 'pino';
import type { ScoredRecord } from '../task/scored-record.js';
import { ALERT_PREFIX, type ListedAlert, mergedAlert, surplusAlerts } from './alerts.js';
import type { Archive } from './archive.js';
import { ERASABLE_SINCE } from './eraser.js';
import { Extent, noteTopics } from './extent.js';
import { type KeyedValue, Pending } from './pending.js';
import { removalOf } from './removals.js';
import type { Limits } from './retention.js';
import type { Snapshot } from './snapshot.js';
import { Draft } from './store/draft.js';
import { type ArchiveError, writeFault } from './store/faults.js';
import type { StateChanges } from './store/journal.js';
import { Upkeep } from './upkeep.js';

/** With the id of its delete, the key of a removed account whose posts are still looked for. */
export const REMOVED_ACCOUNT = 'removed account|';
const COMMIT_EVERY_MS = 1000;
const OVERDUE_MS = 3 * COMMIT_EVERY_MS;
const ALERTS_BETWEEN_THINNINGS = 200;
const RETRY_MS = 5000;
const MOST_PENDING_BYTES = 12_000_000;

export interface WriterOptions extends Limits {
  logger: Pick<Logger, 'info' | 'warn' | 'error'>;
}

/** Adds to an archive. Whatever it is handed in one synchronous run is committed together, within about a second. */
export class ArchiveWriter {
  readonly extent = new Extent();
  /** Why commits are failing. They are tried again, and nothing that was handed in is dropped. */
  fault: ArchiveError | undefined;
  /** Gives each record its reviews. */
  reviewed = (record: KeyedValue): KeyedValue => record;
  private pending = new Pending();
  private unsaved: Pending | undefined;
  private spare: Buffer | undefined;
  private isClosed = false;
  private alertsPut = 0;
  private readonly upkeep: Upkeep;
  private readonly events = new EventEmitter().setMaxListeners(0);
  private readonly working: Promise<void>;

  /** The archive must have caught up since the lock was taken. */
  constructor(
    readonly archive: Archive,
    private readonly unlock: () => void,
    private readonly options: WriterOptions,
  ) {
    archive.isWrittenHere = true;
    this.upkeep = new Upkeep(archive.store, options);
    // Version 0.2.0 stored their posts' authors and links.
    for (const alert of archive.alerts()) if (alert.post) this.putAlert(alert);
    this.working = this.work();
  }

  get state(): ReadonlyMap<string, string> {
    return this.archive.state;
  }

  /** The records that it has been handed, and that no answer shows yet. None while commits keep their pace. */
  get lag(): number {
    const { pending, unsaved } = this;
    const { firstAtMs } = unsaved?.count ? unsaved : pending;
    return Date.now() - firstAtMs > OVERDUE_MS ? pending.count + (unsaved?.count ?? 0) : 0;
  }

  /** Too much is waiting to be committed. */
  get isFull(): boolean {
    return this.pending.bytes >= MOST_PENDING_BYTES;
  }

  /** Records of `scored`. Their bytes are copied. */
  add(records: Iterable<KeyedValue>): void {
    for (const record of records) {
      this.pending.add(this.reviewed(record));
      if (record.value === null && removalOf(String(record.key)))
        this.setState(REMOVED_ACCOUNT + record.key, String(Date.now()));
    }
    if (this.isFull && !this.fault) this.events.emit('due');
  }

  setState(key: string, value: string | null): void {
    this.pending.state.delete(key);
    this.pending.state.set(key, value);
  }

  /** With what is still to be committed. */
  latest(key: string): string | undefined {
    return this.pending.state.get(key) ?? this.unsaved?.state.get(key) ?? this.state.get(key);
  }

  putAlert(record: ListedAlert): void {
    const key = ALERT_PREFIX + record.id;
    const known = this.latest(key);
    const merged = JSON.stringify(mergedAlert(known ? JSON.parse(known) : undefined, record));
    if (merged === known) return;
    this.setState(key, merged);
    if (++this.alertsPut % ALERTS_BETWEEN_THINNINGS > 0) return;
    for (const old of surplusAlerts(this.archive.alerts())) this.setState(old, null);
  }

  async room(): Promise<void> {
    while (this.isFull && !this.isClosed) await once(this.events, 'room');
  }

  /** Resolves once all that was handed in is on disk. */
  flush(): Promise<void> {
    return this.attempt(() => this.commit());
  }

  /** Replaces posts by what `work` makes of them, with no edit or delete in between. It shows nothing of the feed's extent. */
  amend(work: (snapshot: Snapshot, state: StateChanges) => Promise<ScoredRecord[]>): Promise<void> {
    return this.attempt(async () => {
      await this.commit();
      const amended = new Pending();
      for (const post of await this.archive.readStored((snapshot) => work(snapshot, amended.state)))
        amended.add({ key: post.id, value: JSON.stringify(post) });
      if (!amended.isEmpty) await this.archive.store.commit(amended.commit, () => undefined);
    });
  }

  /** Changes the files and `state` together, after all that was handed in. */
  revise(edit: (draft: Draft) => Promise<void>, state?: StateChanges): Promise<void> {
    return this.attempt(async () => {
      await this.commit();
      await Draft.apply(this.archive.store, edit, state);
    });
  }

  /** Commits, and spends about `tidyMs` at most on sealing, dropping and erasing. It is for a writer with no feed. */
  async tidy(tidyMs: number, signal?: AbortSignal): Promise<void> {
    await this.flush();
    const endMs = Date.now() + tidyMs;
    while (Date.now() < endMs && !signal?.aborted && (await this.attempt(() => this.upkeep.step(true))));
  }

  /** Tidies first. The next writer does what there is no time for. */
  async close(tidyMs: number): Promise<void> {
    this.isClosed = true;
    this.events.emit('due');
    this.events.emit('room');
    try {
      await this.working;
      await this.tidy(tidyMs);
    } finally {
      await this.archive.inTurn(() => this.upkeep.sweep(0)).catch(() => undefined);
      this.archive.isWrittenHere = false;
      this.unlock();
    }
  }

  private async work(): Promise<void> {
    for (let restMs = COMMIT_EVERY_MS; !this.isClosed; ) {
      if (this.fault || !this.isFull)
        await once(this.events, 'due', { signal: AbortSignal.timeout(restMs) }).catch(() => undefined);
      if (this.isClosed) return;
      try {
        const isBusy = await this.attempt(async () => {
          await this.commit();
          return this.upkeep.step();
        });
        restMs = isBusy ? 0 : COMMIT_EVERY_MS;
        if (this.fault) this.options.logger.info('the archive is taking posts again');
        this.fault = undefined;
      } catch (error) {
        if (!this.fault) this.options.logger.error((error as ArchiveError).message);
        this.fault = error as ArchiveError;
        this.events.emit('fault', error);
        restMs = RETRY_MS;
      }
    }
  }

  /** Rejects when commits start to fail. */
  async untilFault(): Promise<never> {
    throw this.fault ?? (await once(this.events, 'fault'))[0];
  }

  private attempt<T>(work: () => Promise<T>): Promise<T> {
    return this.archive.inTurn(() =>
      work().catch(async (error: unknown) => {
        // Half-written files would keep a full disk full.
        await this.upkeep.sweep(0).catch(() => undefined);
        throw writeFault(this.archive.folder, error);
      }),
    );
  }

  private async commit(): Promise<void> {
    if (this.unsaved) await this.save(this.unsaved);
    const taken = this.pending;
    this.extent.beginCommit();
    this.extent.note(this.state, taken.state);
    if (taken.isEmpty) return;
    this.pending = new Pending(this.spare);
    this.spare = undefined;
    this.events.emit('room');
    await this.save(taken);
  }

  private async save(taken: Pending): Promise<void> {
    this.unsaved = taken;
    await this.archive.store.commit(taken.commit, (intake) => {
      this.extent.take(intake);
      this.extent.note(this.state, taken.state);
      noteTopics(intake.topics, this.state, taken.state);
      if (intake.hasErasable && !this.state.has(ERASABLE_SINCE) && !taken.state.has(ERASABLE_SINCE))
        taken.state.set(ERASABLE_SINCE, String(Date.now()));
      if (intake.strangers > 0)
        this.options.logger.warn(`skipped ${intake.strangers} scored records that moodwire did not write`);
    });
    this.unsaved = undefined;
    this.spare = taken.buffer;
  }
}
