import type { BatchAnalyzer } from '../../src/analysis/batch-analyzer.js';
import { loadAnalyzer } from '../../src/analysis/open-analyzer.js';
import { createRecordDecoder } from '../../src/formats/records/record-decoder.js';
import { partitionOf } from '../../src/log/partitioner.js';
import { type PaneRecord, readPaneEntry } from '../../src/panes/pane-records.js';
import { decodeRecords } from '../../src/task/input.js';
import { isLedgerKey } from '../../src/task/ledger-store.js';
import { Partition, type PartitionOptions, type Transaction } from '../../src/task/partition.js';
import type { LogRecord, OutgoingRecord } from '../../src/task/records.js';
import { parseTopicsFile } from '../../src/topics/topics-file.js';

export const NOW_MS = Date.UTC(2027, 0, 10);
export const HOUR_MS = 3_600_000;
export const analyzer = loadAnalyzer('learned', { topics: parseTopicsFile('topics: [acme, globex]', 'topics.yaml') });
export const decoder = createRecordDecoder();
export const hoursAgo = (hours: number) => new Date(NOW_MS - hours * HOUR_MS).toISOString();

export function newPartition(
  { partition = 0, partitions = 1, ...options }: Partial<PartitionOptions> = {},
  analyzeBatch: BatchAnalyzer['analyzeBatch'] = (posts) => analyzer.analyzeBatch(posts),
) {
  const owns = (id: string) => partitionOf(id, partitions) === partition;
  const defaults = { horizonMs: 48 * HOUR_MS, ledgerBytes: 1 << 20, summaryBytes: 0, maxOutputBytes: 1e6 };
  return new Partition({ ...defaults, partition, partitions, owns, ...options }, { analyzeBatch });
}

export function restored(panes: PaneRecord[], options: Partial<PartitionOptions> = {}) {
  const partition = newPartition(options);
  for (const { key, value } of panes) {
    if (isLedgerKey(key)) partition.ledgerStore.restore(key, value);
    else if (value === null) partition.panes.forget(key);
    else partition.restore(readPaneEntry(key, value));
  }
  partition.ledgerStore.finishRestoring();
  return partition;
}

export function sent({ key, value, headers }: OutgoingRecord, offset = 0, timestampMs = NOW_MS): LogRecord {
  const bytes = (data: string | Buffer | null) => (data === null ? null : Buffer.from(data));
  return { offset, timestampMs, key: bytes(key), value: bytes(value), headers };
}

type Input = { deletes: string } | Record<string, unknown> | LogRecord | string;

export async function feed(partition: Partition, inputs: Input[]) {
  const records = inputs.map((input, offset) => {
    if (typeof input === 'string') return sent({ key: null, value: input }, offset);
    if ('offset' in input) return input as LogRecord;
    const value = 'deletes' in input ? null : JSON.stringify(input);
    return sent({ key: value === null ? String(input.deletes) : null, value }, offset);
  });
  await partition.task.process(decodeRecords(records, decoder, NOW_MS, true));
  const alone = { end: { offset: 0, askedAtMs: NOW_MS }, lag: 0, rollup: undefined, isInputOver: false };
  const output = partition.nextTransaction({ ...alone, nowMs: NOW_MS, isLast: true }) as Transaction;
  const scored = Array.from(output.scored, ({ key, value }) => ({ key: String(key), value: value && String(value) }));
  return { ...output, scored, records: scored.map(({ value }) => value && JSON.parse(value)) };
}

/** The latest positive, neutral and negative counts of each topic's minutes, but for empty ones. */
export function totals(panes: PaneRecord[]) {
  const latest = new Map<string, number[]>();
  for (const { key, value } of panes.filter((record) => record.key.startsWith('counts/'))) {
    const [, minute, topic] = key.split('/');
    latest.set(
      `${topic} ${new Date(Number(minute) * 60_000).toISOString()}`,
      JSON.parse(String(value)).counts.slice(0, 3),
    );
  }
  return Object.fromEntries([...latest].filter(([, counts]) => counts.some(Boolean)));
}
