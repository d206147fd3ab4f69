import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Commit, Monitor, ProcessorStatus } from '../../runtime/monitor.js';
import { LABELS } from '../../scoring/verdict.js';
import type { Keeping } from '../api/status.js';

const MAX_REASONS = 32;
const SECONDS_BUCKETS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 1800];

/** Gauges that prom-client names like counters, which `promtool check metrics` refuses. */
const MISNAMED_DEFAULTS = ['handles', 'requests', 'resources'].map((kind) => `nodejs_active_${kind}_total`);

function reasonCounter(registry: Registry, name: string, help: string): (counts: Map<string, number>) => void {
  const counter = new Counter({ name, help, labelNames: ['reason'], registers: [registry] });
  const reasons = new Set<string>();
  return (counts) => {
    for (const [reason, count] of counts) {
      if (reasons.size < MAX_REASONS) reasons.add(reason);
      counter.inc({ reason: reasons.has(reason) ? reason : 'other' }, count);
    }
  };
}

/** What this process has done. Summed over the replicas, these are the deployment's totals. */
function registerCounters(registry: Registry): Omit<Monitor, 'published'> {
  const registers = [registry];
  const counter = (name: string, help: string, labelNames: string[] = []): Counter =>
    new Counter({ name, help, labelNames, registers });
  const histogram = (name: string, help: string): Histogram =>
    new Histogram({ name, help, buckets: SECONDS_BUCKETS, registers });

  const posts = counter('moodwire_posts_total', 'Posts scored and committed.', ['label']);
  for (const label of LABELS) posts.inc({ label }, 0);
  const skips = reasonCounter(registry, 'moodwire_skipped_total', 'Records skipped on purpose.');
  const rejects = reasonCounter(registry, 'moodwire_rejected_total', 'Records that could not be read.');
  const excluded = reasonCounter(registry, 'moodwire_excluded_total', 'Posts scored but counted in no window.');
  const expired = counter('moodwire_expired_total', 'Records that left Kafka before they were read.');
  const failures = counter('moodwire_task_failures_total', 'Tasks discarded after a failed commit or restore.');
  const latency = histogram('moodwire_latency_seconds', 'From arrival to commit, for an even sample of posts.');
  const commits = histogram('moodwire_commit_seconds', 'How long commits take.');

  return {
    committed({ outcomes, commitMs, latenciesMs }: Commit): void {
      for (const label of LABELS) posts.inc({ label }, outcomes.labels[label]);
      skips(outcomes.skips);
      rejects(outcomes.rejects);
      excluded(outcomes.excluded);
      commits.observe(commitMs / 1000);
      // A producer's clock may run ahead of ours.
      for (const latencyMs of latenciesMs) latency.observe(Math.max(0, latencyMs) / 1000);
    },
    expired: (records) => expired.inc(records),
    failed: () => failures.inc(),
  };
}

/** A gauge for one scrape. */
export const gaugeIn = (registry: Registry, name: string, help: string, ...labelNames: string[]): Gauge =>
  new Gauge({ name: `moodwire_${name}`, help, labelNames, registers: [registry] });

export class ProcessMetrics {
  private readonly lasting = new Registry();
  readonly counters = registerCounters(this.lasting);

  constructor() {
    collectDefaultMetrics({ register: this.lasting });
    for (const name of MISNAMED_DEFAULTS) this.lasting.removeSingleMetric(name);
  }

  /** With where the process stands now. */
  text(status: ProcessorStatus, { lag, archive_fault }: Keeping): Promise<string> {
    const registry = Registry.merge([this.lasting]);
    const gauge = gaugeIn.bind(null, registry);
    gauge('ready', '1 while /readyz answers 200.').set(Number(status.isReady));
    gauge('publisher', '1 on the process that publishes polarity, timeline and alerts.').set(
      Number(status.isPublisher),
    );
    const lags = gauge('consumer_lag', 'Records still to read in a partition that this process owns.', 'partition');
    for (const [partition, records] of status.lag) lags.set({ partition }, records);
    const clock = gauge('clock_timestamp_seconds', 'The event time at which the rolling windows end.');
    if (status.clockMs === null) clock.remove();
    else clock.set(status.clockMs / 1000);
    const reaches = gauge(
      'ledger_reach_seconds',
      'How far behind its newest post a partition recognises repeats, edits and deletes. At most the horizon.',
      'partition',
    );
    for (const [partition, reachMs] of status.ledgerReachMs ?? []) reaches.set({ partition }, reachMs / 1000);
    gauge('archive_lag', 'Records of scored that the archive has still to read.').set(lag);
    gauge('archive_failing', '1 while the archive cannot take posts, as on a full disk.').set(
      archive_fault === null ? 0 : 1,
    );
    return registry.metrics();
  }
}
