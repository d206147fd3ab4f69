import type { Logger } from 'pino';
import type { AlertRecord } from '../../alerts/alert-record.js';
import type { Archive } from '../../archive/archive.js';
import { type Erased, eraseAuthor, type Places } from '../../archive/erase-author.js';
import type { FileAlerts } from '../../archive/file-alerts.js';
import { Follower } from '../../archive/follower.js';
import { openWriter } from '../../archive/open.js';
import { Remover } from '../../archive/remover.js';
import { ResultKeeper } from '../../archive/result-keeper.js';
import type { Limits } from '../../archive/retention.js';
import { ReviewKeeper } from '../../archive/review-keeper.js';
import { Reviewer } from '../../archive/reviewer.js';
import type { ArchiveWriter } from '../../archive/writer.js';
import { MINUTE_MS } from '../../duration.js';
import { messageOf } from '../../errors.js';
import type { Connection } from '../../log/follow.js';
import type { TopicNames } from '../../log/names.js';
import { pause } from '../../log/pause.js';
import type { WindowRecord } from '../../rollup/outputs.js';
import type { Keeping } from '../../server/api/status.js';
import type { ServerOptions } from '../../server/site.js';
import type { WorkspaceAnalyzer } from '../../workspace/workspace-analyzer.js';
import type { OpenArchive } from './open-archive.js';
import { untilAborted } from './stop-signal.js';

const TAKE_OVER_EVERY_MS = 2000;
/** A stop must be prompt. A run that has come to its end can take its time. */
const TIDY_MS = { stopped: 2000, ended: 600_000 };

/** What a server is told of an archive. */
export type ArchiveServing = Pick<ServerOptions, 'reviewer' | 'keeping' | 'erase'> & { archive: Archive | undefined };

/** All that a command does with its archive, from the moment it is open until it is closed. */
export class Archivist {
  readonly archive: Archive | undefined;
  readonly reviewer: Reviewer | undefined;
  writer: ArchiveWriter | undefined;
  /** Set for a run that starts afresh. */
  fileAlerts: FileAlerts | undefined;
  private reviews: ReviewKeeper | undefined;
  private writingBack: Promise<unknown> | undefined;
  private fault: string | undefined;
  private follower: Follower | undefined;
  private results: ResultKeeper | undefined;
  private remover: Remover | undefined;
  private kafka: Places['kafka'];
  private following: Promise<void> | undefined;
  private readonly alertsToKeep = new Map<string, AlertRecord>();
  private readonly closed = new AbortController();

  constructor(
    private readonly open: OpenArchive,
    private readonly limits: Limits,
    private readonly logger: Logger,
    private readonly analyzer: WorkspaceAnalyzer,
  ) {
    this.archive = open.archive;
    this.writer = open.writer;
    this.fault = open.fault?.message;
    if (!this.archive) return;
    this.archive.reviews = analyzer.reviews;
    this.reviews = this.writer && new ReviewKeeper(this.writer, analyzer.reviews);
    this.reviewer = new Reviewer(this.archive, analyzer.reviews, () => this.reviews?.lay());
  }

  get isTemporary(): boolean {
    return Boolean(this.open.isTemporary);
  }

  /** It has all that was in `scored` when it started, or leaves that to another process. */
  get isCaughtUp(): boolean {
    return !this.following || !this.writer || this.fault !== undefined || Boolean(this.follower?.isCaughtUp);
  }

  get serving(): ArchiveServing {
    const keeping = (): Keeping => ({
      archive: this.archive ? 'following' : 'off',
      archive_fault: this.writer?.fault?.message ?? this.fault ?? null,
      backfill: this.results?.progress ?? null,
      lag: this.follower?.lag ?? this.writer?.lag ?? 0,
    });
    return { archive: this.archive, reviewer: this.reviewer, keeping, erase: (author) => this.erase(author) };
  }

  /** Keeps the archive from a deployment on Kafka, as soon as no other process does. */
  follow(connection: Connection, names: TopicNames): Promise<void> {
    const data = this.archive?.folder;
    if (data)
      this.logger.info({ data }, `the archive is in ${data}${this.writer ? '' : ', and another process writes it'}`);
    this.kafka = { log: connection.log, names };
    this.following = this.keep(connection, names);
    this.following.catch((error: unknown) => {
      this.fault = messageOf(error);
      this.logger.error(`the archive has stopped: ${this.fault}`);
    });
    return this.following;
  }

  /** To be called before an embedded run's first post, and after each change of the analyzer. */
  async watch(): Promise<void> {
    const { writer, analyzer } = this;
    // Until a deployment's workspace says otherwise, its topics and its model are those that the posts name.
    if (!writer || this.closed.signal.aborted || (this.following && !analyzer.isDecided)) return;
    this.results ??= new ResultKeeper(writer, analyzer, this.logger, async () => {
      // Scoring a post again may take it out of a topic, and with that a review that only its record has.
      if (this.isCaughtUp) await this.reviews?.adopt();
      return this.isCaughtUp;
    });
    await this.results.watch();
  }

  /** Sends to `posts` what only the archive can tell. To be called once an embedded run's log is open. */
  writeBack(connection: Connection, names: TopicNames): void {
    const { follower, reviews } = this;
    const { signal } = this.closed;
    if (!this.writer) return;
    const stream = { ...connection, postsTopic: names.posts, catchUp: follower && (() => follower.reachEnd(signal)) };
    this.remover = new Remover(this.writer, stream);
    this.writingBack = Promise.all([
      reviews?.run(() => this.isCaughtUp, this.logger, signal),
      reviews?.unsent.run(stream, signal),
      this.remover.run(signal),
    ]);
  }

  /** Undefined where there is nothing to erase from: no Kafka, and no archive that is ready. */
  erase(author: string): Promise<Erased> | undefined {
    const { archive, kafka, remover } = this;
    return kafka || remover ? eraseAuthor(author, { archive, kafka, remover }) : undefined;
  }

  alerted(record: AlertRecord): void {
    if (this.fileAlerts) this.fileAlerts.put(record);
    else if (this.writer) this.writer.putAlert(record);
    else if (this.following) this.alertsToKeep.set(`${record.id} ${record.status}`, record);
  }

  /** The processor's clock moves on while a feed is quiet, and so tells no posts from no data. */
  published(polarity: readonly WindowRecord[]): void {
    if (polarity.length === 0 || !this.isCaughtUp || this.follower?.lag || this.fault) return;
    const minute = Math.ceil(Date.parse(polarity[0].end) / MINUTE_MS);
    this.writer?.extent.reach(minute);
    this.fileAlerts?.reach(minute);
  }

  /** Unless it was stopped, it first takes in all that has been scored. */
  async close(stop: AbortSignal): Promise<void> {
    const { writer, follower, following } = this;
    if (follower && writer && !this.fault && !stop.aborted)
      await Promise.race([follower.reachEnd(stop), writer.untilFault(), following]);
    if (writer && !stop.aborted) await Promise.race([this.results?.settle(), writer.untilFault(), untilAborted(stop)]);
    this.closed.abort();
    await this.results?.stop();
    await this.writingBack;
    if (writer && !this.fault && !stop.aborted)
      await writer.flush().then(() => this.reviews?.settle(this.isCaughtUp, this.logger));
    if (writer && !this.fault && !stop.aborted) await writer.flush().then(() => this.remover?.sweep());
    await following?.catch(() => undefined);
    await this.writer?.close(this.isTemporary ? 0 : TIDY_MS[stop.aborted ? 'stopped' : 'ended']);
    await this.archive?.close();
  }

  private async keep(connection: Connection, names: TopicNames): Promise<void> {
    const { archive, limits, logger } = this;
    const { signal } = this.closed;
    while (archive && !this.writer && !signal.aborted) {
      await pause(TAKE_OVER_EVERY_MS, signal);
      if (!signal.aborted) this.writer = await openWriter(archive.folder, { ...limits, logger }, archive);
    }
    if (!this.writer) return;
    for (const record of this.alertsToKeep.values()) this.writer.putAlert(record);
    this.alertsToKeep.clear();
    this.reviews ??= new ReviewKeeper(this.writer, this.analyzer.reviews);
    this.follower = new Follower(connection, names, this.writer, () => void this.watch());
    this.writeBack(connection, names);
    await this.watch();
    await this.follower.run(signal);
  }
}
