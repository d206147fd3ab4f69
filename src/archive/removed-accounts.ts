import { MINUTE_MS } from '../duration.js';
import { InputError, messageOf } from '../errors.js';
import { removedAccountOf } from '../formats/shapes/bluesky.js';
import type { Connection } from '../log/follow.js';
import { pause } from '../log/pause.js';
import { sendByKey } from './deployment.js';
import { sql } from './store/sql.js';
import { type ArchiveWriter, REMOVED_ACCOUNT } from './writer.js';

/** An account's last posts are on other partitions, and may be scored after its removal. */
const WATCHED_FOR_MS = 60 * MINUTE_MS;
const LEAST_REST_MS = 2000;
/** A search reads every id, so in a large archive it waits this many times as long as it took. */
const REST_TO_WORK = 20;

/**
 * Deletes the posts of Bluesky accounts that are not active, and those that a resync left out.
 * Only the archive can tell which posts those are.
 */
export class RemovedAccounts {
  private warnedAtMs = 0;

  constructor(
    private readonly connection: Connection,
    private readonly postsTopic: string,
    private readonly writer: ArchiveWriter,
  ) {}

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
    const { writer } = this;
    const watched = [...writer.state].flatMap(([key, sinceMs]) => {
      const account = key.startsWith(REMOVED_ACCOUNT) && removedAccountOf(key.slice(REMOVED_ACCOUNT.length));
      const isOver = Date.now() - Number(sinceMs) > WATCHED_FOR_MS;
      // What a resync sends again must have had its time to arrive.
      return account && (isOver || !account.isResync) ? { ...account, key, isOver } : [];
    });
    if (watched.length === 0) return;
    const accounts = JSON.stringify(watched);
    const posts = await writer.archive.read((snapshot) =>
      snapshot.rows<{ id: string }>(sql`SELECT id FROM ${snapshot.posts(snapshot.segmentsIn())}
        SEMI JOIN (SELECT unnest(from_json(${accounts}::VARCHAR, '[{"did":"VARCHAR","untilMs":"BIGINT","isResync":"BOOLEAN"}]'), recursive := true))
        ON split_part(id, '/', 3) = did AND epoch_ms(if(isResync, greatest(created_at, edited_at), created_at)) <= untilMs
        WHERE starts_with(id, 'at://')`),
    );
    const deletes = posts.map(({ id }) => ({ key: id, value: null }));
    if (deletes.length > 0) {
      await sendByKey(this.connection.log, this.postsTopic, deletes).catch((error: unknown) => {
        // An outage passes. With no right to write, the archive at least stops showing the posts.
        if (!(error instanceof InputError)) throw error;
        this.warn(error);
      });
    }
    writer.add(deletes);
    for (const { key, isOver } of watched) if (isOver) writer.setState(key, null);
  }

  private warn(error: unknown): void {
    if (Date.now() - this.warnedAtMs < WATCHED_FOR_MS) return;
    this.warnedAtMs = Date.now();
    this.connection.logger.warn(`cannot delete a removed account's posts from ${this.postsTopic}: ${messageOf(error)}`);
  }
}
