import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { ScoredPost } from '../../src/analysis/scored-post.js';
import { MINUTE_MS, minuteOf } from '../../src/duration.js';
import { Counts } from '../../src/panes/counts.js';
import { CountsTable } from '../../src/panes/counts-table.js';
import { readPaneEntry } from '../../src/panes/pane-records.js';
import { LABELS } from '../../src/scoring/verdict.js';
import { readSummaryKey } from '../../src/summaries/summary-records.js';
import { post, Rig, START_MINUTE } from './rig.js';

const PARTITIONS = 3;
const HORIZON = 90;
const partition = fc.nat(PARTITIONS - 1);
const step = fc.oneof(
  {
    weight: 12,
    arbitrary: fc.record({
      kind: fc.constant('post' as const),
      partition,
      move: fc.oneof({ weight: 9, arbitrary: fc.integer({ min: -20, max: 12 }) }, fc.integer({ min: -100, max: 400 })),
      label: fc.constantFrom(...LABELS),
      topics: fc.subarray(['acme', 'a/b|c']),
    }),
  },
  { weight: 2, arbitrary: fc.record({ kind: fc.constant('delete' as const), pick: fc.nat() }) },
  { weight: 5, arbitrary: fc.record({ kind: fc.constant('commit' as const), partition }) },
  { weight: 3, arbitrary: fc.record({ kind: fc.constant('publish' as const) }) },
  fc.record({ kind: fc.constantFrom('writer' as const, 'rollup' as const), partition, isCompacted: fc.boolean() }),
);

function recount(posts: Iterable<ScoredPost>, topic: string, from: number, to: number) {
  const totals = { positive: 0, neutral: 0, negative: 0, unscored: 0 };
  for (const { createdAtMs, analysis } of posts) {
    const isInTopic = topic === 'all' || analysis.topics.some((verdict) => verdict.topic === topic);
    if (isInTopic && createdAtMs >= from && createdAtMs < to) totals[analysis.label]++;
  }
  return totals;
}

describe('panes and rollup', () => {
  it.each([0, 24_000, 32 << 20])(
    'equal a recount through drift, deletes and restarts (%i bytes of summaries)',
    (summaryBytes) => {
      const property = fc.property(fc.array(step, { minLength: 40, maxLength: 300, size: 'max' }), (steps) => {
        const rig = new Rig({ summaryBytes, horizonMinutes: HORIZON, topics: ['acme', 'a/b|c'], windows: [5, 60] });
        const standing = new Map<ScoredPost, number>();
        const newest = [0, 0, 0];
        const isOpen = (scored: ScoredPost, at: number) => minuteOf(scored.createdAtMs) >= (rig.floorOf(at) ?? 0);
        for (const step of steps) {
          if (step.kind === 'post') {
            const minute = newest[step.partition] + step.move;
            const scored = post(minute, step.label, { topics: step.topics });
            if (!isOpen(scored, step.partition)) continue;
            newest[step.partition] = Math.max(newest[step.partition], minute);
            rig.add(scored, step.partition);
            standing.set(scored, step.partition);
          } else if (step.kind === 'delete') {
            const [scored, at] = [...standing][step.pick % standing.size] ?? [];
            if (!scored || !isOpen(scored, at)) continue;
            rig.retract(scored, at);
            standing.delete(scored);
          } else if (step.kind === 'publish') rig.publish();
          else if (step.kind === 'rollup') rig.restartRollup(step.isCompacted);
          else {
            rig.commit(step.partition);
            if (step.kind === 'writer') rig.restartWriter(step.partition, step.isCompacted);
          }
        }
        rig.step(rig.nowMs);
        rig.step(rig.nowMs);

        const ids = new Set([...standing.keys()].map(({ id }) => id));
        for (const record of [...rig.timeline.values(), ...rig.polarity.values()]) {
          const [from, to] = [Date.parse(record.start), Date.parse(record.end)];
          const { positive, neutral, negative, unscored, examples } = record;
          expect({ positive, neutral, negative, unscored }).toEqual(recount(standing.keys(), record.topic, from, to));
          for (const { id } of [...(examples?.positive ?? []), ...(examples?.negative ?? [])])
            expect(ids).toContain(id);
        }
        for (const { createdAtMs, analysis } of standing.keys()) {
          for (const { topic } of [{ topic: 'all' }, ...analysis.topics]) {
            expect(rig.timeline.has(`${topic}|${minuteOf(createdAtMs) - START_MINUTE}`)).toBe(true);
          }
        }
        expect(rig.rollup.summaries.bytes).toBeLessThanOrEqual(summaryBytes);
        const closed = rig.rollup.mark.closedBeforeMinute ?? 0;
        for (const { key, value } of rig.log.flatMap((_, at) => rig.compacted(at))) {
          const entry = readPaneEntry(key, value as string);
          if (entry.kind === 'counts') expect(entry.minute).toBeGreaterThanOrEqual(closed);
          if (entry.kind !== 'summary') continue;
          const { start, tier } = readSummaryKey(key);
          expect(start + [1, 10, 60, 360][tier]).toBeGreaterThan(closed);
        }
      });
      fc.assert(property, { seed: 20270101, numRuns: 60 });
    },
  );

  it('drains a window to null in silence', () => {
    const rig = new Rig();
    for (const label of ['positive', 'positive', 'negative'] as const) rig.add(post(0, label));
    const quietSinceMs = rig.nowMs;
    rig.step(quietSinceMs);
    expect(rig.polarity.get('acme|5m')).toMatchObject({ positive: 2, negative: 1, authors: 3 });
    rig.nowMs += 6 * MINUTE_MS;
    rig.step(quietSinceMs);
    expect(rig.polarity.get('acme|5m')).toMatchObject({
      net: null,
      net_low: null,
      authors: null,
      drivers: { positive: [] },
    });
    expect(rig.polarity.get('acme|60m')).toMatchObject({ positive: 2, authors: 3 });
  });

  it('settles no backlog on the word of a partition that was quiet before it came', () => {
    const rig = new Rig({ partitions: 2 });
    rig.step(rig.nowMs);
    rig.add(post(180, 'neutral'), 0);
    rig.commit(0);
    rig.commit(1, rig.nowMs);
    rig.publish();
    expect(rig.rollup.clock.settledBeforeMinute).toBeNull();
    rig.commit(1, rig.nowMs);
    rig.publish();
    expect(rig.rollup.clock.settledBeforeMinute).toBe(START_MINUTE + 180);
  });

  it('publishes again, after a restart, only the minutes that changed', () => {
    const rig = new Rig();
    for (let minute = 0; minute < 90; minute++) rig.add(post(minute, 'positive'));
    rig.settle();
    rig.restartWriter(0, true);
    rig.restartRollup(true);
    expect(rig.publish()).toEqual([]);
    rig.add(post(7, 'negative'), 0);
    rig.commit(0);
    rig.restartRollup();
    expect(rig.publish()).toMatchObject([
      { topic: 'all', positive: 1, negative: 1 },
      { topic: 'acme', positive: 1, negative: 1 },
    ]);
    rig.restartRollup();
    expect(rig.publish()).toEqual([]);
  });

  it('keeps a sum of scores past 32 bits exact', () => {
    const table = new CountsTable();
    const counts = [new Counts(1, 2, 3, 4, -5), new Counts(0, 0, 9e6, 0, -9e10 + 1), new Counts(9e6, 0, 0, 0, 2 ** 31)];
    for (const index of [1, 2, 0]) table.set(1, `t${index}`, new Counts());
    for (const index of [0, 2, 1]) table.set(0, `t${index}`, counts[index]);
    expect(counts.map((_, index) => table.get(0, `t${index}`))).toEqual(counts);
  });

  it.each(['counts/1/acme', 'summary/0/1/acme', 'watch/acme'])('refuses a newer format of %s', (key) => {
    expect(() => readPaneEntry(key, '{"v":3,"more":1}')).toThrow(/format 3.*upgrade/);
  });

  it('gives net an interval that is wide for a few posts and narrow for many', () => {
    expect(new Counts(0, 0, 3).figures()).toMatchObject({ net: -1, net_low: -1, net_high: expect.closeTo(0.1, 1) });
    expect(new Counts(5000, 2000, 3000).figures()).toMatchObject({
      net_low: expect.closeTo(0.183, 3),
      net_high: expect.closeTo(0.217, 3),
    });
  });
});
