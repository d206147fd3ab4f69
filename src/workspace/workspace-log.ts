import type { Logger } from 'pino';
import { InputError, messageOf } from '../errors.js';
import { type ReadConnection, Subscription } from '../log/follow.js';
import type { Log, Writer } from '../log/log.js';
import { pause } from '../log/pause.js';
import type { Change } from './change.js';
import { ChangeReader, damaged, recordsOf } from './change-records.js';

const POLL_MS = 5;
const MAKING_POLL_MS = 500;
const PATIENCE_MS = 20_000;

/** Where a workspace is kept: partition 0 of `topic`, which also stands for it in messages. */
export interface WorkspacePlace {
  log: ReadConnection['log'] & Pick<Log, 'openWriter'>;
  topic: string;
  logger: Logger;
  /** For a process that leaves it to others to create. Until one has, the workspace is empty. */
  exists?(): Promise<boolean>;
}

/** The log cannot be reached or written just now. The same change may be tried again. */
export class WorkspaceOutage extends InputError {
  override name = 'WorkspaceOutage';
}

/** Follows and appends to one log of changes. */
export class WorkspaceLog {
  /** Resolves when closed, and rejects at a record that cannot be taken. */
  readonly reading: Promise<void>;
  private position = 0;
  private writer: Writer | undefined;
  private readonly closed = new AbortController();

  constructor(
    private readonly place: WorkspacePlace,
    take: (change: Change) => void,
  ) {
    this.reading = this.read(take);
    this.reading.catch(() => undefined);
  }

  /** Resolves once all that the log holds now has been taken. */
  async reachEnd(): Promise<void> {
    const { log, topic } = this.place;
    if (!(await this.reaching(this.exists()))) return;
    const [{ start, end }] = await this.reaching(log.admin.offsets(topic));
    if (start > 0) throw damaged(topic, `its first ${start} records have been deleted`);
    for (let [position, movedAtMs] = [-1, 0]; this.position < end; ) {
      if (position !== this.position) [position, movedAtMs] = [this.position, Date.now()];
      if (this.closed.signal.aborted) await this.reading;
      if (this.closed.signal.aborted || Date.now() - movedAtMs > PATIENCE_MS)
        throw new WorkspaceOutage(`cannot read ${topic}`);
      await pause(POLL_MS, this.closed.signal);
    }
  }

  /** One call at a time. After a failure, the change may or may not be in the log. */
  async append(change: Change): Promise<void> {
    const { log, topic } = this.place;
    if (this.closed.signal.aborted) await this.reading;
    const writer = this.writer ?? (await this.reaching(log.openWriter()));
    this.writer = undefined;
    try {
      for (const record of recordsOf(change))
        await this.reaching(writer.write([{ topic, partition: 0, records: [record] }]));
      this.writer = writer;
    } finally {
      if (!this.writer) await writer.close();
    }
  }

  async close(): Promise<void> {
    this.closed.abort();
    await Promise.allSettled([this.reading, this.writer?.close()]);
  }

  private reaching<T>(work: Promise<T>): Promise<T> {
    return work.catch((error: unknown) => {
      const cause = messageOf(error);
      throw new WorkspaceOutage(error instanceof InputError ? cause : `cannot reach ${this.place.topic}: ${cause}`);
    });
  }

  private async exists(): Promise<boolean> {
    return this.position > 0 || ((await this.place.exists?.()) ?? true);
  }

  private async read(take: (change: Change) => void): Promise<void> {
    const { signal } = this.closed;
    const changes = new ChangeReader(this.place.topic);
    while (!signal.aborted && !(await this.exists().catch(() => false))) await pause(MAKING_POLL_MS, signal);
    if (signal.aborted) return;
    const subscription = await Subscription.open(this.place, this.place.topic);
    try {
      subscription.seek(0, 0);
      while (!signal.aborted) {
        for (const { records, nextOffset } of await subscription.read(signal)) {
          for (const { value, offset } of records) {
            const change = changes.read(value, offset);
            if (change) take(change);
          }
          this.position = nextOffset;
        }
      }
    } finally {
      this.closed.abort();
      await subscription.close();
    }
  }
}
