import { expect, it, vi } from 'vitest';
import { withFileSpans } from '../../src/archive/file-spans.js';
import { NOON, newArchive, post, recordOf } from './support.js';

const DAY = 1440;
const every = (step: number, from: number, to: number) =>
  Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, at) => from + at * step);
const posts = (minutes: number[]) => minutes.map((at) => post(at, 'neutral'));
const coveredBy = ({ history }) => history.covered.map(({ from, to }) => [from - NOON, to - NOON - 1]);

async function running(...files: number[][]) {
  const opened = await newArchive();
  async function* batches() {
    for (const [file, minutes] of files.entries())
      yield minutes.map((at) => ({ kind: 'post', file: `${file}`, post: { createdAtMs: (NOON + at) * 60_000 } }));
  }
  for await (const _ of withFileSpans(batches(), (spans) => opened.writer.extent.limitTo(spans)));
  return opened;
}

it.each([
  [
    'a missing day',
    [every(60, 0, DAY), every(60, 2 * DAY, 3 * DAY)],
    [
      [0, DAY],
      [2 * DAY, 3 * DAY],
    ],
  ],
  ['one day after another', [every(60, 0, DAY), every(60, DAY + 60, 2 * DAY)], [[0, 2 * DAY]]],
  [
    'a stray date',
    [[-NOON, 0, 5]],
    [
      [-NOON, -NOON],
      [0, 5],
    ],
  ],
  ['a post a month', [every(30 * DAY, 0, 90 * DAY)], [[0, 90 * DAY]]],
])('covers what files hold: %s', async (_, files, wanted) => {
  const { keep, archive } = await running(...files);
  await keep(posts(files.flat()));
  expect(coveredBy(archive)).toEqual(wanted);
});

it('covers a file only as far as it has been taken, and nothing for an old post that is reviewed meanwhile', async () => {
  const { keep, archive } = await running(every(10, 0, 100));
  await keep(posts([0, 10, 20, -3 * DAY]));
  expect(coveredBy(archive)).toEqual([[0, 20]]);
});

it('covers no long silence of a stream, and nothing for a post that comes again', async () => {
  const { keep, archive, writer } = await newArchive();
  const [first, ...rest] = posts([0, 10, -NOON, 40 * DAY]);
  await keep([first, ...rest]);
  writer.extent.interrupt();
  await keep([first, ...posts([2 * DAY])]);
  expect(coveredBy(archive)).toEqual([
    [-NOON, -NOON],
    [0, 10],
    [2 * DAY, 2 * DAY],
    [40 * DAY, 40 * DAY],
  ]);
});

it('does not start a live feed at an old post', async () => {
  const { keep, archive, writer } = await newArchive();
  writer.extent.listenFrom(NOON);
  await keep(posts([-60 * DAY]));
  await keep(posts([1, 2]));
  expect(coveredBy(archive)).toEqual([[0, 2]]);
});

it('does not cover minutes whose posts came while a commit was under way', async () => {
  const { keep, archive, writer } = await newArchive();
  const { store } = archive;
  const commit = store.commit.bind(store);
  const covered = [];
  vi.spyOn(store, 'commit').mockImplementation(async (...parameters) => {
    if (covered.length === 0) {
      writer.add(posts([60]).map(recordOf));
      writer.extent.reach(NOON + 71);
    }
    await commit(...parameters);
    covered.push(coveredBy(archive));
  });
  await keep(posts([0, 10]));
  await writer.flush();
  expect(covered).toEqual([[[0, 10]], [[0, 70]]]);
});
