import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, it } from 'vitest';
import { outputsByKey } from '../../src/log/partitioner.js';
import { eventually, Moodwire } from '../support/cli.js';
import { hasKafka, openLog } from '../support/kafka.js';
import { IS_FULL_SIZE, makePosts, Scenario } from '../support/scenario.js';

const [STEP, STEPS] = IS_FULL_SIZE ? [100_000, 100] : [20_000, 20];
const HORIZON_HOURS = IS_FULL_SIZE ? 48 : 2;
/** The stream spans ten horizons, so that minutes close as fast as they open. */
const GAP_MS = (10 * HORIZON_HOURS * 3_600_000) / (STEP * STEPS);

/** The least of several looks, as a commit or a publication may be under way at any one. */
async function leastInUse(member: Moodwire) {
  const looks = () => [...member.stdout.matchAll(/^in use: (\d+)\n/gm)].map(([, bytes]) => Number(bytes));
  for (let look = 0, count = looks().length; look < 8; look++) {
    member.process.kill('SIGUSR2');
    await eventually(() => expect(looks().length).toBe(count + look + 1));
  }
  return Math.min(...looks().slice(-8));
}

it.runIf(hasKafka && process.platform === 'linux')(`memory is flat up to ${STEP * STEPS} posts`, async () => {
  const scenario = new Scenario('auto');
  // A short run gets small budgets, so that it fills them early.
  const budgets = IS_FULL_SIZE
    ? []
    : ['--ledger', 2000, '--summary-megabytes', 1, '--horizon', `${HORIZON_HOURS}h`, '--windows', '5m,1h'];
  const env = { NODE_OPTIONS: `--expose-gc --require ${JSON.stringify(resolve('test/support/report-memory.cjs'))}` };
  const words = ['run', ...scenario.connection, '--topics', scenario.topics, '--port', 0, ...budgets];
  const member = await new Moodwire(words, { env }).ready();
  const bytesInUse: number[] = [];
  const texts = makePosts(1).map(({ text }) => JSON.stringify(text));
  const log = await openLog('auto');
  const writer = await log.openWriter();
  const megabytes: number[] = [];
  for (let step = 0; step < STEPS; step++) {
    const records = Array.from({ length: STEP }, (_, index) => {
      const id = step * STEP + index;
      const timeMs = Date.UTC(2020, 0, 1) + Math.floor(id * GAP_MS);
      return {
        key: `${id}`,
        value: `{"id":"${id}","text":${texts[id % texts.length]},"created_at":${timeMs},"author":"u${id % 99_991}"}`,
      };
    });
    await writer.write(outputsByKey(`${scenario.prefix}.posts`, scenario.partitions, records));
    await eventually(async () =>
      expect(await member.metric(/^moodwire_posts_total/)).toBeGreaterThanOrEqual(step * STEP),
    );
    if (step + 1 === STEPS / 2 || step + 1 === STEPS) {
      await eventually(async () => expect(await member.metric(/^moodwire_posts_total/)).toBe((step + 1) * STEP));
      bytesInUse.push(await leastInUse(member));
    }
    megabytes.push(
      Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${member.process.pid}/status`, 'utf8'))?.[1]) / 1024,
    );
  }
  await writer.close();
  await log.close();
  const peakIn = (tenth: number) =>
    Math.round(Math.max(...megabytes.slice((tenth * STEPS) / 10, ((tenth + 1) * STEPS) / 10)));
  const peaks = Array.from({ length: 10 }, (_, tenth) => peakIn(tenth));
  if (IS_FULL_SIZE) console.log(`peak memory in each million posts: ${peaks.join(', ')} MB`);
  // Keeping so much as a ledger entry for each post would take 30 bytes.
  expect((bytesInUse[1] - bytesInUse[0]) / ((STEP * STEPS) / 2)).toBeLessThan(IS_FULL_SIZE ? 3 : 20);
  if (IS_FULL_SIZE) expect(peaks[9]).toBeLessThan(1.2 * peaks[1]);
});
