import { expect, it } from 'vitest';
import { loadAnalyzer } from '../../src/analysis/open-analyzer.js';
import { TimelineRun } from '../../src/batch/timeline-run.js';
import { MINUTE_MS } from '../../src/duration.js';
import { createRecordDecoder } from '../../src/formats/records/record-decoder.js';
import { demoSource } from '../../src/sources/demo.js';
import { loadTopicsFile } from '../../src/topics/topics-file.js';
import { seeded } from '../rollup/rig.js';

it("fires for the demo's big post and its crisis, and for nothing else, on its history alone", async () => {
  const startMs = Date.now();
  const analyzer = loadAnalyzer('learned', { topics: loadTopicsFile('topics/demo.yaml') });
  const counting = { horizonMs: 48 * 60 * MINUTE_MS, graceMs: 10_000 };
  const run = new TimelineRun({ ...counting, analyzer, summaryBytes: 32 << 20 }, startMs + 10 * MINUTE_MS);
  const decoder = createRecordDecoder();
  const alerts = [];
  for await (const { records, cursor } of demoSource(seeded(1)).read(undefined, new AbortController().signal)) {
    const rows = records.map(({ value }) => decoder.decode({ key: null, value: Buffer.from(String(value)) }));
    alerts.push(...(await run.feed(rows)).flatMap((publication) => publication.alerts));
    if (Number(cursor) >= startMs) break;
  }
  expect(alerts).toMatchObject([
    { kind: 'audience', topic: 'Voltaro', status: 'firing' },
    { kind: 'audience', status: 'resolved' },
    { kind: 'drop', topic: 'Quillair', status: 'firing' },
  ]);
  expect(alerts[2].message).toContain('Rising: #quillairdown');
  expect(alerts[2].drivers.negative).not.toEqual([]);
});
