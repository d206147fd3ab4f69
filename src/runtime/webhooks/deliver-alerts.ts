import type { AlertRecord, Origin } from '../../alerts/alert-record.js';
import { DAY_MS } from '../../duration.js';
import { followCursor, type Progress, shareJob } from '../../log/cursors.js';
import type { Deployment } from '../../log/deployment.js';
import { follow } from '../../log/follow.js';
import type { Group } from '../../log/group.js';
import type { LogRecord } from '../../log/log.js';
import { digestOf } from '../../topics/compile-topics.js';
import { readAlert } from '../own-records.js';
import { type Destination, isMeantFor } from './destination.js';
import { type Notice, noticeOf } from './notice.js';
import { sendNotice } from './send.js';

/** A webhook that is new to a deployment is not told of alerts older than this. */
const RECENT_MS = 600_000;
/** Outlasts an outage of the receiver, and still ends, so that one alert cannot hold back the rest for ever. */
const RETRIED_FOR_MS = DAY_MS;

/** What webhooks have taken in earlier runs, for a run whose log does not outlast it. */
export interface SentAlerts {
  has(id: string, sending: string): boolean;
  add(id: string, sending: string): void;
}

export interface DeliveryOptions {
  destinations: readonly Destination[];
  dashboardUrl: string | undefined;
  /** With more alerts behind it, one that fails is given up. */
  mostWaiting: number;
  sent?: SentAlerts | undefined;
  /** A firing alert by the archive: with its origin, and with nothing of the posts that have been deleted since. */
  asItStands?(alert: AlertRecord): Promise<AlertRecord & { origin?: Origin }>;
}

/** Posts one webhook its records of `alerts`, in order and at least once. One process of a deployment does. */
export class AlertDelivery {
  readonly group: Group;
  /** How many records this process has given up on. */
  refused = 0;

  constructor(
    private readonly deployment: Deployment,
    private readonly job: string,
    private readonly destination: Destination,
    private readonly options: DeliveryOptions,
  ) {
    this.group = shareJob(deployment, job, (progress, signal) => this.deliver(progress, signal));
  }

  /**
   * Waits until some process has dealt with all records before these offsets, which are by partition. False at the
   * signal, or if none is dealt with for `patienceMs`.
   */
  async reach(ends: ReadonlyMap<number, number>, patienceMs: number, signal: AbortSignal): Promise<boolean> {
    if (ends.size === 0) return true;
    const stalled = new AbortController();
    const timer = setTimeout(() => stalled.abort(), patienceMs);
    try {
      for await (const cursor of followCursor(this.deployment, this.job, AbortSignal.any([signal, stalled.signal]))) {
        const { offsets } = JSON.parse(cursor);
        if ([...ends].every(([partition, end]) => offsets[partition] >= end)) return true;
        timer.refresh();
      }
      return false;
    } finally {
      clearTimeout(timer);
    }
  }

  private async deliver({ saved, commit }: Progress, signal: AbortSignal): Promise<void> {
    const { deployment, destination, options } = this;
    const { names, logger } = deployment;
    const { oldestMs = Date.now() - RECENT_MS, offsets = {} } = JSON.parse(saved ?? '{}');
    const save = (): Promise<void> => commit([], JSON.stringify({ oldestMs, offsets }));
    // Or else a restart during the receiver's first outage would take the waiting alerts for old ones.
    if (!saved) await save();
    const from = (partition: number, { start }: { start: number }): number => offsets[partition] ?? start;
    for await (const { partition, records } of follow(deployment, names.alerts, signal, { from })) {
      for (const record of records) {
        const alert = record.timestampMs >= oldestMs && readAlert(record, names.alerts, logger);
        const isOurs = alert && isMeantFor(destination, alert.notify, options.destinations);
        if (isOurs) await this.send(alert, () => this.isWorthRetrying(partition, record), signal);
        if (signal.aborted) return;
        offsets[partition] = record.offset + 1;
        if (isOurs || record === records.at(-1)) await save();
      }
    }
  }

  private async send(alert: AlertRecord, isWorthRetrying: () => Promise<boolean>, signal: AbortSignal): Promise<void> {
    const { destination, options } = this;
    // The address is a secret, and so is not stored.
    const sending = `${digestOf(destination)} ${alert.status}`;
    if (options.sent?.has(alert.id, sending)) return;
    const notice = async (): Promise<Notice> => {
      // An alert goes out even if the archive cannot be read.
      const known = alert.status === 'firing' ? await options.asItStands?.(alert).catch(() => undefined) : undefined;
      return noticeOf(known ?? alert, options.dashboardUrl, known?.origin);
    };
    if (await sendNotice(destination, notice, isWorthRetrying, signal, this.deployment.logger))
      options.sent?.add(alert.id, sending);
    else if (!signal.aborted) this.refused++;
  }

  private async isWorthRetrying(partition: number, { offset, timestampMs }: LogRecord): Promise<boolean> {
    const { log, names } = this.deployment;
    if (Date.now() - timestampMs >= RETRIED_FOR_MS) return false;
    const { mostWaiting } = this.options;
    if (mostWaiting === Number.POSITIVE_INFINITY) return true;
    return (await log.admin.offsets(names.alerts))[partition].end - offset <= mostWaiting;
  }
}
