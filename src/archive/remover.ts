import { MINUTE_MS } from '../duration.js';
import { InputError, messageOf } from '../errors.js';
import type { Connection } from '../log/follow.js';
import { pause } from '../log/pause.js';
import { sendByKey } from './deployment.js';
import { ERASABLE_SINCE } from './eraser.js';
import { removalOf, removedIds } from './removals.js';
import { type ArchiveWriter, REMOVED_ACCOUNT } from './writer.js';

/** An account's last posts are on other partitions, and may be scored after its removal. */
const WATCHED_FOR_MS = 60 * MINUTE_MS;
const LEAST_REST_MS = 2000;
/** A search reads every id, so in a large archive it waits this many times as long as it took. */
const REST_TO_WORK = 20;

/**
 * Deletes the posts of Bluesky accounts that are not active, those that a resync left out, and those of erased authors.
 * Only the archive can tell which posts those are.
 */
export class Remover {
  private warnedAtMs = 0;

  /** An archive with no feed has no `stream`. */
  constructor(
    private readonly writer: ArchiveWriter,
    private readonly stream?: Connection & { postsTopic: string },
  ) {}

  /** Resolves once the posts that a removal's id stands for are in no answer. */
  async remove(id: string): Promise<void> {
    this.writer.add([{ key: id, value: null }]);
    await this.writer.flush();
    await this.sweep();
    await this.writer.flush();
  }

  /** Until the signal. */
  async run(signal: AbortSignal): Promise<void> {
    for (await pause(LEAST_REST_MS, signal); !signal.aborted; ) {
      const startedAtMs = Date.now();
      await this.sweep().catch((error: unknown) => this.warn(error));
      await pause(Math.max(LEAST_REST_MS, Math.min(REST_TO_WORK * (Date.now() - startedAtMs), MINUTE_MS)), signal);
    }
  }

  /** The deletes go to `posts` first: once they are in the archive, nothing can find those ids again. */
  async sweep(): Promise<void> {
    const { writer, stream } = this;
    const watched = [...writer.state].flatMap(([key, sinceMs]) => {
      const account = key.startsWith(REMOVED_ACCOUNT) && removalOf(key.slice(REMOVED_ACCOUNT.length));
      const isOver = Date.now() - Number(sinceMs) > WATCHED_FOR_MS;
      // What a resync sends again must have had its time to arrive.
      return account && (isOver || !account.isResync) ? { ...account, key, isOver } : [];
    });
    if (watched.length === 0) return;
    const posts = await writer.archive.read((snapshot) => removedIds(snapshot, watched));
    const deletes = posts.map(({ id }) => ({ key: id, value: null }));
    if (stream && deletes.length > 0) {
      await sendByKey(stream.log, stream.postsTopic, deletes).catch((error: unknown) => {
        // An outage passes. With no right to write, the archive at least stops showing the posts.
        if (!(error instanceof InputError)) throw error;
        this.warn(error);
      });
    }
    writer.add(deletes);
    // Someone has asked for this, so it does not wait for the next pass.
    if (deletes.length > 0 && watched.some(({ digest }) => digest)) writer.setState(ERASABLE_SINCE, '0');
    for (const { key, isOver } of watched) if (isOver) writer.setState(key, null);
  }

  private warn(error: unknown): void {
    if (Date.now() - this.warnedAtMs < WATCHED_FOR_MS) return;
    this.warnedAtMs = Date.now();
    this.stream?.logger.warn(
      `cannot delete a removed account's posts from ${this.stream.postsTopic}: ${messageOf(error)}`,
    );
  }
}
