import { InputError } from '../errors.js';
import { takingTurns } from '../taking-turns.js';
import type { ReviewBook } from '../workspace/review-book.js';
import { KeptAlerts, type ListedAlert } from './alerts.js';
import { COVERED, History } from './history.js';
import { TOPICS } from './known-topics.js';
import { RECIPE } from './provenance.js';
import { Snapshot } from './snapshot.js';
import { isOutOfMemory } from './store/faults.js';
import { checkFiles, filesOf, type Manifest } from './store/manifest.js';
import { Store } from './store/store.js';
import { Naming } from './store/topic-names.js';

/** An archive, to be read. Any number of processes may read one while another writes it. */
export class Archive {
  /** While this process writes, there is nothing to catch up with. */
  isWrittenHere = false;
  /** Those of the workspace that it is opened with. */
  reviews: ReviewBook | undefined;
  /** Whatever changes the store takes its turn here. */
  readonly inTurn = takingTurns(1);
  private readonly keptAlerts = new KeptAlerts();
  private lastHistory: { key: unknown[]; history: History } | undefined;

  protected constructor(readonly store: Store) {}

  static async open(folder: string): Promise<Archive> {
    return new Archive(await Store.open(folder));
  }

  get folder(): string {
    return this.store.folder;
  }

  get state(): ReadonlyMap<string, string> {
    return this.store.state;
  }

  /** Changes whenever any answer may. */
  get revision(): number {
    return this.store.revision;
  }

  get history(): History {
    const { state, store } = this;
    const key = [
      store.contents.manifest,
      JSON.stringify(store.contents.made),
      ...[COVERED, TOPICS, RECIPE].map((one) => state.get(one)),
    ];
    if (!this.lastHistory?.key.every((part, at) => part === key[at]))
      this.lastHistory = { key, history: new History(state, store.contents) };
    return this.lastHistory.history;
  }

  alerts(): ListedAlert[] {
    return this.keptAlerts.in(this.state, this.history.names);
  }

  /** Takes in what the writer, if it is another process, has committed by now. */
  async refresh(): Promise<void> {
    if (!this.isWrittenHere) await this.inTurn(() => this.store.catchUp());
  }

  /** `work` may be called again, if another process takes a file away from under it, or other work its memory. */
  read<T>(work: (snapshot: Snapshot) => Promise<T>, signal?: AbortSignal): Promise<T> {
    return this.look(({ naming }) => naming, work, signal);
  }

  /** The same, where rows and filters know topics by their ids. */
  readStored<T>(work: (snapshot: Snapshot) => Promise<T>, signal?: AbortSignal): Promise<T> {
    return this.look(() => new Naming(), work, signal);
  }

  close(): Promise<void> {
    return this.inTurn(async () => this.store.close());
  }

  protected limited(naming: Naming): Naming {
    return naming;
  }

  private async look<T>(
    namingOf: (history: History) => Naming,
    work: (snapshot: Snapshot) => Promise<T>,
    signal?: AbortSignal,
    isAlone = false,
  ): Promise<T> {
    const { store } = this;
    let seen: Manifest | undefined;
    try {
      return await store.read(
        () => ({ manifest: store.contents.manifest, history: this.history }),
        (session, { manifest, history }) => {
          seen = manifest;
          return work(
            new Snapshot(
              session,
              store.folder,
              manifest,
              history,
              this.limited(namingOf(history)),
              store.extracts,
              signal,
            ),
          );
        },
        isAlone,
      );
    } catch (error) {
      if (!seen || error instanceof InputError || signal?.aborted) throw error;
      if (!isAlone && isOutOfMemory(error)) return this.look(namingOf, work, signal, true);
      await this.refresh();
      if (!this.isWrittenHere && store.contents.manifest !== seen) return this.look(namingOf, work, signal);
      await checkFiles(store.folder, filesOf(store.contents.manifest), 'content');
      throw error;
    }
  }
}
