import type { Logger } from 'pino';
import { InputError } from '../../errors.js';
import { createRecordDecoder } from '../../formats/records/record-decoder.js';
import { pause } from '../../log/pause.js';
import { BATCH_MS, type Source, type SourceBatch, type SourceRecord } from '../source.js';
import { type Failure, type FeedSocket, FrameQueue } from './frame-queue.js';

/** A connection that lasted this long was sound, so the back-off starts again from nothing. */
const SOUND_MS = 30_000;
/** Kafka's default limit, less room for the key and headers. */
const MAX_RECORD_BYTES = 990_000;
const COMPLAINT = /^\{\s*"(?:errors?|title)"|^\{\s*"\$type":\s*"error"|^.{0,150}#info"/;

/** What sets one live service apart from the others. */
export interface Feed {
  name: string;
  /** The longest silence that is not a stall. */
  stallMs: number;
  /** What the user must do, if trying again cannot help. */
  adviceOn(failure: Failure, earlier: number): string | undefined;
  token?: string;
  /** Works out where to connect, and returns how, or why that cannot be told yet. */
  locate(cursor: string | undefined, signal: AbortSignal): Promise<((queue: FrameQueue) => FeedSocket) | Failure>;
  /** The frame to pass on, where its meaning depends on those before it. */
  mended?(frame: string): string;
  /** Where to resume once these frames are stored. */
  cursorAfter?(frames: readonly string[]): string | undefined;
  /** `earlier` counts the failures with this status, or with none, since the last sound connection. */
  backoffMs(failure: Failure, earlier: number): number;
}

export type SourceLog = Pick<Logger, 'info' | 'warn'>;

/** The request itself is wrong, or its token or plan. */
export const isLasting = ({ status = 0 }: Failure): boolean => status >= 400 && status <= 404;

/** For services that name no schedule: 1 s, doubling to a minute, with jitter so that clients do not return as one. */
export const doublingBackoffMs = (_: Failure, earlier: number): number =>
  Math.round(Math.min(1000 * 2 ** earlier, 60_000) * (0.75 + Math.random() / 4));

class LiveSource implements Source {
  readonly name: string;
  private readonly decoder = createRecordDecoder();
  private cursor?: string;

  constructor(
    private readonly feed: Feed,
    private readonly log: SourceLog,
  ) {
    this.name = feed.name;
  }

  async *read(cursor: string | undefined, signal: AbortSignal): AsyncGenerator<SourceBatch> {
    const { feed, log, name } = this;
    const failures = new Map<number | undefined, number>();
    this.cursor = cursor;
    while (!signal.aborted) {
      const openedAtMs = Date.now();
      const failure = yield* this.readConnection(signal);
      if (signal.aborted) return;
      if (Date.now() - openedAtMs > Math.max(SOUND_MS, feed.stallMs + 1000)) failures.clear();
      const earlier = failures.get(failure.status) ?? 0;
      failures.set(failure.status, earlier + 1);
      const cause = this.shown(failure.cause);
      const advice = feed.adviceOn(failure, earlier);
      if (advice) throw new InputError(`${name} refused the connection (${cause}); ${advice}`);
      const waitMs = Math.max(feed.backoffMs(failure, earlier), failure.retryAfterMs ?? 0);
      log.warn({ source: name, cause, waitMs }, 'the feed is down; reconnecting');
      await pause(waitMs, signal);
    }
  }

  private async *readConnection(signal: AbortSignal): AsyncGenerator<SourceBatch, Failure> {
    const located = await this.feed.locate(this.cursor, signal);
    if (typeof located !== 'function') return located;
    const queue = new FrameQueue(located, this.feed.stallMs);
    const stop = (): void => queue.end({ cause: 'stopped' });
    signal.addEventListener('abort', stop);
    if (signal.aborted) stop();
    try {
      let isFlowing = false;
      for (let frames = await queue.take(); frames.length > 0; frames = await queue.take()) {
        const takenAtMs = Date.now();
        const records = frames.flatMap((frame) => this.recordOf(this.feed.mended?.(frame) ?? frame) ?? []);
        this.cursor = this.feed.cursorAfter?.(frames) ?? this.cursor;
        if (records.length > 0 && !isFlowing) this.log.info({ source: this.name }, 'the feed is flowing');
        isFlowing ||= records.length > 0;
        if (records.length > 0) yield { records, cursor: this.cursor };
        if (!queue.isFull) await pause(takenAtMs + BATCH_MS - Date.now(), signal);
      }
      return queue.failure as Failure;
    } finally {
      signal.removeEventListener('abort', stop);
      stop();
    }
  }

  /** Control frames and posts that are not public go no further. A frame that cannot be read goes on to `rejected`. */
  private recordOf(frame: string): SourceRecord | undefined {
    const value = Buffer.from(frame);
    if (value.length > MAX_RECORD_BYTES)
      return this.warn('dropped a frame too large for Kafka', `${value.length} bytes`);
    const decoded = this.decoder.decode({ key: null, value });
    if (decoded.kind === 'post') return { key: decoded.post.id ?? null, value };
    if (decoded.kind === 'delete') return { key: decoded.id, value: null };
    if (COMPLAINT.test(frame)) return this.warn('the feed sent a notice', frame);
    return decoded.kind === 'reject' ? { key: null, value } : undefined;
  }

  private warn(message: string, detail: string): undefined {
    this.log.warn({ source: this.name, detail: this.shown(detail) }, message);
  }

  /** A service's words, made fit for one line of a terminal. */
  private shown(words: string): string {
    const { token } = this.feed;
    return (token ? words.replaceAll(token, '***') : words).replace(/\p{Cc}+/gu, ' ').slice(0, 300);
  }
}

/** Keeps a feed connected until the signal fires or the service refuses for good. */
export const liveSource = (feed: Feed, log: SourceLog): Source => new LiveSource(feed, log);
