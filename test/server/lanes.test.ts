import { expect, it, onTestFinished, vi } from 'vitest';
import { LANES, Lane } from '../../src/server/lanes.js';
import { SharedWork } from '../../src/server/shared-work.js';
import { post } from '../archive/support.js';
import { serve } from './support.js';

/** Takes so many places until the function that it gives is called. */
function occupy(lane: Lane, places: number) {
  let release: () => void;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const taken = Array.from({ length: places }, () => lane.take(() => released));
  return () => Promise.all([release(), ...taken]);
}

it('refuses searches, exports and reports at once when their queues are full, and answers the rest', async () => {
  const { keep, ask } = await serve();
  await keep([post(0, 'positive', 'acme')]);
  const costly = ['posts?q=positive', 'trial?q=positive', 'posts?format=csv', 'report'];
  const answers = (paths: string[]) => Promise.all(paths.map((path) => ask(`/api/${path}`)));
  const releases = [occupy(LANES.searches, 42), occupy(LANES.downloads, 8)];
  expect(await answers(costly)).toMatchObject(costly.map(() => ({ status: 503, headers: { 'retry-after': '2' } })));
  expect(await answers(['status', 'topics', 'posts'])).toMatchObject(Array(3).fill({ status: 200 }));
  for (const release of releases) await release();
  expect(await answers(costly)).toMatchObject(costly.map(() => ({ status: 200 })));
});

it('gives a status without reading the archive while searches hold it', async () => {
  const { keep, json, archive } = await serve();
  await keep([post(0, 'positive', 'acme')]);
  const { end, revision } = await json('/api/status');
  await keep([post(5, 'positive', 'acme')]);
  const release = occupy(LANES.searches, 2);
  vi.spyOn(archive, 'read').mockReturnValue(new Promise(() => undefined));
  const status = await json('/api/status');
  await release();
  expect([status.end, status.revision > revision]).toEqual([end, true]);
});

it('gives up the place of one who leaves or has waited too long in a long queue, and runs the next in its turn', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const [lane, leaving, work] = [new Lane('searches', 1, 2), new AbortController(), vi.fn(async () => 'done')];
  const logged = vi.spyOn(console, 'error').mockReturnValue();
  const release = occupy(lane, 1);
  const left = expect(lane.take(work, leaving.signal)).rejects.toThrow();
  const tired = expect(lane.take(work)).rejects.toMatchObject({ status: 503 });
  leaving.abort();
  await left;
  vi.advanceTimersByTime(10_000);
  const next = lane.take(work);
  vi.advanceTimersByTime(5000);
  await tired;
  expect(logged).toHaveBeenLastCalledWith(expect.stringContaining('Too many searches'));
  // A short queue refuses nobody.
  vi.advanceTimersByTime(60_000);
  expect(work).not.toHaveBeenCalled();
  await release();
  expect([await next, work.mock.calls.length]).toEqual(['done', 1]);
});

it('gives up a shared answer once all who asked for it have left', async () => {
  const [lane, work] = [new Lane('questions', 1, 2), vi.fn(async () => 'done')];
  const release = occupy(lane, 1);
  const shared = new SharedWork((unwanted) => lane.take(work, unwanted));
  const askers = [new AbortController(), new AbortController()];
  const answers = Promise.allSettled(askers.map(({ signal }) => shared.join(signal)));
  askers[0].abort();
  expect(shared.isGivenUp).toBe(false);
  askers[1].abort();
  await Promise.all([answers, release()]);
  expect(work).not.toHaveBeenCalled();
});
