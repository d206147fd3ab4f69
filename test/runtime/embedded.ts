import { pino } from 'pino';
import { onTestFinished, vi } from 'vitest';
import { loadAnalyzer } from '../../src/analysis/open-analyzer.js';
import { createRecordDecoder } from '../../src/formats/records/record-decoder.js';
import { openDeployment } from '../../src/log/deployment.js';
import type { Log, OutgoingRecord } from '../../src/log/log.js';
import { outputsByKey } from '../../src/log/partitioner.js';
import { Processor, type ProcessorOptions } from '../../src/runtime/processor.js';

/** A processor on the given log, under the prefix `test`. It is stopped after the test. */
export async function startProcessor(log: Log, options: Partial<ProcessorOptions> = {}, partitions = 1) {
  const lines: string[] = [];
  const logger = pino({}, { write: (line: string) => lines.push(JSON.parse(line).msg) });
  const deployment = await openDeployment({ log, logger }, 'test', partitions);
  const monitor = { committed: vi.fn(), published: vi.fn(), expired: vi.fn(), failed: vi.fn() };
  const processor = await Processor.start(deployment, {
    analyzer: loadAnalyzer('classic'),
    decoder: createRecordDecoder(),
    monitor,
    windows: [{ name: '5m', minutes: 5 }],
    horizonMs: 3_600_000,
    graceMs: 0,
    ledgerBytes: 1 << 30,
    summaryBytes: 0,
    commitIntervalMs: 10,
    isLive: true,
    ...options,
  });
  let stopping: Promise<void> | undefined;
  const stop = () => (stopping ??= processor.stop());
  onTestFinished(stop);
  await processor.untilReady(AbortSignal.timeout(30_000));
  const writer = await log.openWriter();
  return {
    processor,
    monitor,
    lines,
    stop,
    send: (records: OutgoingRecord[]) => writer.write(outputsByKey('test.posts', partitions, records)),
    published: () => monitor.published.mock.calls.flatMap(([publication]) => publication.polarity).at(-1),
    scoredCount: async () => (await log.admin.offsets('test.scored')).reduce((sum, { end }) => sum + end, 0),
  };
}

export const goodPosts = (count: number, first = 0) =>
  Array.from({ length: count }, (_, index) => {
    const id = `${first + index}`;
    return { key: id, value: JSON.stringify({ id, text: 'what a good day' }) };
  });
