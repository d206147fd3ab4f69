import { describe, expect, it } from 'vitest';
import type { Analysis } from '../../src/analysis/scored-post.js';
import { post, Rig, seeded } from '../rollup/rig.js';

const summaryBytesIn = (rig: Rig) =>
  rig.log
    .flatMap((_, partition) => rig.compacted(partition))
    .reduce((bytes, { key, value }) => bytes + (key.startsWith('summary/') ? (value?.length ?? 0) : 0), 0);

describe('summaries', () => {
  it('give telling words, hashtags and aspects for each side', () => {
    const rig = new Rig({ topics: ['Best Buy'] });
    const say = (count: number, label: 'positive' | 'negative', text: string, analysis: Partial<Analysis> = {}) => {
      for (let index = 0; index < count; index++)
        rig.add(post(0, label, { text, topics: ['Best Buy'], analysis: analysis as Analysis }));
    };
    const bags = { aspect: 'bags', start: 0, end: 4, label: 'negative' as const, score: -0.5 };
    say(4, 'negative', 'Lost it', {
      hashtags: ['Fail', 'fail', 'BestBuy'],
      aspects: [bags, bags, { ...bags, aspect: 'fares', topics: ['rival'] }],
    });
    say(2, 'negative', 'rude staff');
    say(9, 'negative', 'the end');
    say(9, 'positive', 'best buy');
    say(9, 'positive', '@someone hello');
    say(3, 'positive', '😍 yes', { aspects: [{ ...bags, aspect: 'crew', label: 'positive' }] });
    rig.settle();
    for (const record of [rig.timeline.get('Best Buy|0'), rig.polarity.get('Best Buy|1440m')]) {
      expect(record).toMatchObject({
        authors: 36,
        drivers: {
          positive: [{ term: '😍', count: 3 }],
          negative: [
            { term: 'lost', count: 4 },
            { term: 'rude', count: 2 },
          ],
        },
        hashtags: { positive: [], negative: [{ term: '#fail', count: 4 }] },
        aspects: {
          praised: [{ aspect: 'crew', positive: 3, negative: 0 }],
          blamed: [{ aspect: 'bags', positive: 0, negative: 4 }],
        },
      });
    }
  });

  it('read a sample of a busy minute, and still estimate its authors and words', () => {
    const rig = new Rig();
    let reads = 0;
    for (let index = 0; index < 60_000; index++) {
      const term = index % 4 === 0 ? 'rude' : 'late';
      rig.add(post(0, 'negative', { author: `u${index % 20_000}` }), index % 3, () => {
        reads++;
        return [{ term, start: 0, end: 4, share: -1 }];
      });
    }
    rig.settle();
    const { authors, drivers } = rig.polarity.get('acme|5m') ?? expect.unreachable();
    expect(reads).toBeLessThan(1500);
    expect(Math.abs((authors ?? 0) / 20_000 - 1)).toBeLessThan(0.15);
    expect(drivers.negative.map(({ term }) => term)).toEqual(['late', 'rude']);
    expect(Math.abs(drivers.negative[1].count / 15_000 - 1)).toBeLessThan(0.25);
  });

  it('read fewer posts in a long fast replay, and still estimate its words', () => {
    const rig = new Rig({ partitions: 1 });
    let reads = 0;
    for (let index = 0; index < 60_000; index++) {
      rig.add(post(Math.floor(index / 60), 'negative', { topics: [] }), 0, () => {
        reads++;
        return [{ term: 'late', start: 0, end: 4, share: -1 }];
      });
      if (index % 5000 === 0) rig.step();
    }
    rig.settle();
    expect(reads).toBeLessThan(26_000);
    expect(rig.polarity.get('all|1440m')?.drivers.negative[0].count).toBeGreaterThan(59_000);
  });

  it('are written far less often than counts', () => {
    const rig = new Rig({ partitions: 1 });
    const keys = Array.from({ length: 50 }, () => {
      rig.add(post(0, 'positive', { topics: [] }));
      rig.nowMs += 100;
      return rig.commit(0).map(({ key }) => key.split('/')[0]);
    }).flat();
    expect(keys.filter((key) => key === 'counts')).toHaveLength(50);
    expect(keys.filter((key) => key === 'summary')).toHaveLength(3);
  });

  it('cost nothing when off', () => {
    const rig = new Rig({ summaryBytes: 0 });
    rig.add(post(0, 'positive'), 0, () => expect.unreachable());
    rig.settle();
    expect(summaryBytesIn(rig)).toBe(0);
    expect(rig.timeline.get('acme|0')).toMatchObject({ positive: 1, authors: null, drivers: { positive: [] } });
  });

  it('name examples by id, and hold no word of a single post but its drivers', () => {
    const rig = new Rig();
    rig.add(post(0, 'negative', { id: 'one', text: 'dreadful neighbour Wilhelmina owes money' }), 0);
    rig.settle();
    const created_at = '2026-01-05T00:00:30.000Z';
    expect(rig.timeline.get('acme|0')?.examples).toEqual({
      positive: [],
      negative: [{ id: 'one', created_at, score: -0.6 }],
    });
    expect(JSON.stringify([rig.log, ...rig.timeline.values()])).not.toMatch(/neighbour|wilhelmina|owes|money/i);
  });

  it('drop a deleted post and replace an edited one at the next commit, after a restart too', () => {
    const rig = new Rig();
    const deleted = post(0, 'negative', { text: 'secretword here' });
    const edited = post(0, 'negative', { text: 'firstdraft here' });
    for (const scored of [deleted, edited, post(0, 'negative')]) rig.add(scored, 0);
    rig.settle();
    const published = () => JSON.stringify([...rig.timeline.values(), ...rig.polarity.values(), ...rig.compacted(0)]);
    expect(published()).toMatch(/secretword.*firstdraft|firstdraft.*secretword/);
    rig.restartWriter(0);
    rig.restartRollup();
    rig.retract(deleted, 0);
    rig.retract(edited, 0);
    rig.add({ ...edited, post: { ...edited.post, text: 'better now' } }, 0);
    rig.step();
    expect(published()).not.toMatch(/secretword|firstdraft/);
    expect(published()).not.toContain(`"${deleted.id}"`);
    expect(rig.timeline.get('acme|0')?.drivers.negative).toContainEqual({ term: 'better', count: 1 });
  });

  it('grow coarser to stay in budget, still cover a day, and re-merge little of it for one new post', () => {
    const summaryBytes = 1_500_000;
    const rig = new Rig({ summaryBytes });
    const random = seeded(3);
    for (let minute = 0; minute < 1440; minute++) {
      for (let index = 0; index < 6; index++)
        rig.add(post(minute, 'negative', { author: `u${Math.floor(random() * 200)}` }));
      if (minute % 20 === 0) rig.step();
      expect(rig.rollup.summaries.bytes).toBeLessThanOrEqual(summaryBytes);
    }
    rig.step(rig.nowMs);
    const day = { authors: 200, drivers: { negative: [{ term: 'awful', count: 8640 }] } };
    expect(rig.polarity.get('acme|1440m')).toMatchObject(day);
    expect(summaryBytesIn(rig)).toBeLessThan(summaryBytes / 3);
    expect(rig.compacted(0).some(({ key }) => key.startsWith('summary/2/'))).toBe(true);

    rig.polarity.clear();
    rig.restartRollup(true);
    rig.step(rig.nowMs);
    expect(rig.polarity.get('acme|1440m')).toMatchObject(day);
    const coldBytes = rig.rollup.summaries.decodedBytes;
    rig.add(post(1439, 'negative'));
    rig.step(rig.nowMs);
    expect(rig.rollup.summaries.decodedBytes - coldBytes).toBeLessThan(Math.min(120_000, coldBytes / 2));
  });

  it('serve the busy topic among 10,000 within budget, and still see through a megaphone', () => {
    const topics = Array.from({ length: 10_000 }, (_, index) => `t${index}`);
    const summaryBytes = 8 << 20;
    const rig = new Rig({ partitions: 1, summaryBytes, topics: ['acme', ...topics], windows: [60] });
    for (let minute = 0; minute < 4; minute++) {
      for (const topic of topics) rig.add(post(minute, 'positive', { topics: [topic] }));
      for (let index = 0; index < 100; index++) rig.add(post(minute, 'positive'));
      if (minute === 2) for (let index = 0; index < 500; index++) rig.add(post(minute, 'negative', { author: 'loud' }));
      rig.step();
    }
    rig.settle();
    expect(rig.rollup.summaries.bytes + summaryBytesIn(rig)).toBeLessThan(summaryBytes);
    expect(rig.timeline.get('acme|3')).toMatchObject({ authors: 100, drivers: { positive: [{ term: 'lovely' }] } });
    expect(rig.polarity.get('t9999|60m')).toMatchObject({ positive: 4 });
    expect(rig.alerts).toEqual([]);
  });
});
