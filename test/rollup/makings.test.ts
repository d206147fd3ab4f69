import { expect, it } from 'vitest';
import { isoMinute } from '../../src/panes/iso-minute.js';
import { post, Rig, START_MINUTE } from './rig.js';

it('marks the windows that hold minutes of another definition until they drain, through a restart', () => {
  const rig = new Rig({ partitions: 1, topics: ['acme', 'zenith'], windows: [5, 60] });
  const step = (minute: number, digests: Record<string, string>) => {
    rig.rollup.makings.watch(new Map(Object.entries(digests)));
    rig.rollup.watch(Object.keys(digests));
    rig.add(post(minute, 'positive', { topics: Object.keys(digests) }));
    rig.step();
    return [...rig.polarity].flatMap(([key, { mixed_before }]) => (mixed_before ? `${key} ${mixed_before}` : []));
  };
  expect(step(0, { acme: 'a', zenith: 'z' })).toEqual([]);
  const [changed, since] = [{ acme: 'wider', zenith: 'z', added: 'n' }, isoMinute(START_MINUTE + 2)];
  const marked = (...keys: string[]) => keys.map((key) => `${key} ${since}`);
  expect(step(1, changed).sort()).toEqual(marked('acme|5m', 'acme|60m', 'added|5m', 'added|60m'));
  rig.restartRollup(true);
  const follower = rig.rollup.publish(rig.nowMs, false).polarity;
  expect(follower.find(({ topic }) => topic === 'acme')?.mixed_before).toBe(since);
  expect(step(6, changed).sort()).toEqual(marked('acme|60m', 'added|60m'));
  expect(step(61, changed)).toEqual([]);
});
