import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';

/** Like a stream, it holds its last few batches, and waits for the next. */
const STREAM = `
  import { setTimeout } from 'node:timers/promises';
  import { getHeapSpaceStatistics } from 'node:v8';
  import { tuneHeap } from './src/cli/running/tune-heap.ts';
  if (process.argv[1] === 'tuned') tuneHeap();
  const batches = [];
  let most = 0;
  for (let at = 0; at < 60; at++) {
    await setTimeout(110);
    batches[at % 4] = Array.from({ length: 60_000 }, (_, id) => ({ id, at }));
    most = Math.max(most, getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space').space_size);
  }
  console.log(most / 2 ** 20);`;

async function youngMegabytes(how: string) {
  // V8 sizes this by the machine's memory.
  const flags = ['--max-semi-space-size=16', '--import=tsx', '--input-type=module'];
  return Number((await promisify(execFile)(process.execPath, [...flags, '-e', STREAM, how])).stdout);
}

it('keeps the young space at half of what V8 would take', async () => {
  expect(await Promise.all(['plain', 'tuned'].map(youngMegabytes))).toEqual([32, 16]);
});
