import { repeat } from '../archive/deployment.js';
import { type Connection, follow } from '../log/follow.js';
import type { OffsetRange } from '../log/log.js';
import type { TopicNames } from '../log/names.js';
import type { ProcessorStatus } from '../runtime/monitor.js';
import { readAlert, readWindow } from '../runtime/own-records.js';
import { FrozenRecords } from './frozen-records.js';
import type { RunningServer } from './server.js';

const OUTPUTS = ['polarity', 'timeline', 'alerts'] as const;
type Output = (typeof OUTPUTS)[number];

const UNREACHABLE_AFTER_MS = 10_000;
/** A running processor publishes `polarity` at least once a minute, as its windows move. */
const STALE_AFTER_MS = 150_000;

/** Feeds a server from a deployment's output Kafka topics. It only reads, and joins no group. */
export class Subscriber {
  private readonly behind = new Set<Output>(OUTPUTS);
  private readonly lags = new Map<string, number>();
  private isDeployed = true;
  private reachedAtMs = Date.now();
  private publishedAtMs: number | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly names: TopicNames,
    private readonly signal: AbortSignal,
  ) {}

  status(): ProcessorStatus {
    const waitingFor = this.waitingFor();
    const lag = new Map([...this.lags.values()].entries());
    return { isReady: waitingFor === undefined, waitingFor, isPublisher: false, lag, clockMs: null };
  }

  /** Until the signal. Outages show in the status. */
  async feed(server: RunningServer): Promise<void> {
    const jobs = [() => this.probe(), ...OUTPUTS.map((output) => () => this.read(output, server))];
    await Promise.all(jobs.map((job) => repeat(this.connection, this.signal, job)));
  }

  private waitingFor(): string | undefined {
    if (Date.now() - this.reachedAtMs > UNREACHABLE_AFTER_MS) return 'Kafka to answer';
    if (!this.isDeployed) return `a processor to create ${this.names.polarity}`;
    if (this.behind.size > 0) return 'the history to be read';
    const isStale = Date.now() - (this.publishedAtMs ?? Date.now()) > STALE_AFTER_MS;
    return isStale ? 'a processor to publish new figures' : undefined;
  }

  /** A reader waits out an outage in silence, so the cluster is asked on the side. */
  private async probe(): Promise<void> {
    const { log, logger } = this.connection;
    const isDeployed = (await log.admin.partitionCount(this.names.polarity)) !== undefined;
    if (this.isDeployed && !isDeployed) logger.warn(`waiting for ${this.names.polarity} to exist; is --prefix right?`);
    this.isDeployed = isDeployed;
    // Metadata may come from a cache. Offsets never do.
    if (isDeployed) await log.admin.offsets(this.names.polarity);
    this.reachedAtMs = Date.now();
  }

  /** Reading again from the start does no harm, since every record replaces an earlier one. */
  private async read(output: Output, server: RunningServer): Promise<void> {
    const { connection, signal } = this;
    const topic = this.names[output];
    this.behind.add(output);
    if ((await connection.log.admin.partitionCount(topic)) === undefined) return;
    const frozen = new FrozenRecords();
    const onCaughtUp = (): void => {
      frozen.take().forEach(server.withdraw);
      this.behind.delete(output);
    };
    // The past is the archive's. Minutes are read only to be passed on as events.
    const from = (_: number, { start, end }: OffsetRange): number => (output === 'timeline' ? end : start);
    for await (const batch of follow(connection, topic, signal, { from, onCaughtUp })) {
      if (output === 'alerts') {
        batch.records.flatMap((written) => readAlert(written, topic, connection.logger) ?? []).forEach(server.alerted);
      } else {
        const records = batch.records.flatMap((written) => {
          const record = readWindow(written, topic, connection.logger);
          if (record && output === 'polarity') frozen.note(record, written.timestampMs);
          return record ?? [];
        });
        server.monitor.published({ polarity: [], timeline: [], [output]: records });
      }
      // Only at the end is a publication sure to be whole.
      if (!this.behind.has(output) && batch.nextOffset >= batch.endOffset) frozen.take().forEach(server.withdraw);
      if (output === 'polarity') this.publishedAtMs = batch.records.at(-1)?.timestampMs ?? this.publishedAtMs;
      this.lags.set(`${topic} ${batch.partition}`, Math.max(0, batch.endOffset - batch.nextOffset));
    }
  }
}
