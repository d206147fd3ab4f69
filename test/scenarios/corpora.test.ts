import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { eventually, moodwire } from '../support/cli.js';
import { brokers, DRIVERS, hasKafka } from '../support/kafka.js';
import { CORPORA, hasCorpora } from '../support/requirements.js';
import { IS_FULL_SIZE, Scenario } from '../support/scenario.js';

const stanford = (name: string) => join(CORPORA, 'sentiment140', name);

describe.runIf(hasKafka && hasCorpora())('the corpora through Kafka', () => {
  const [files, count] = IS_FULL_SIZE
    ? [['a', 'b', 'c'].map((part) => stanford(`training.subset-${part}.csv.gz`)), 408_094]
    : [[stanford('testdata.manual.2009.06.14.csv')], 498];

  it.each(DRIVERS)(`gives exact totals for ${count} Stanford tweets with two processes on %s`, async (driver) => {
    const scenario = new Scenario(driver, brokers, 6);
    const members = [scenario.start('--no-archive'), scenario.start()];
    for (const member of members) await eventually(() => expect(member.stderr).toMatch(/"partitions":\[\d,\d,\d]/));
    await moodwire(['replay', ...files, ...scenario.connection]);
    await eventually(async () => {
      const scored = await Promise.all(members.map((member) => member.metric(/^moodwire_posts_total/)));
      expect(scored[0] + scored[1]).toBe(count);
    }, 300_000);
    await scenario.finish();
    for (const [index, { process }] of members.filter(() => existsSync('/proc')).entries()) {
      const megabytes = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${process.pid}/status`, 'utf8'))?.[1]) / 1024;
      if (IS_FULL_SIZE) console.log(`peak memory on ${driver}: ${megabytes.toFixed(0)} MB`);
      // Only the second keeps an archive.
      expect(megabytes).toBeLessThan([300, 600][index]);
    }
    await Promise.all(members.map((member) => member.stop()));
    await scenario.expectExact(files, count);
  });

  it.each([stanford('testdata.manual.2009.06.14.csv'), join(CORPORA, 'mejaj/mejaj.testset.csv')])(
    'evaluates %s as the file does, twice running',
    async (file) => {
      const expected = await moodwire(['eval', file, '--json']);
      for (const _ of [1, 2])
        expect(await moodwire(['eval', file, '--json', '--brokers', brokers, '--partitions', 2])).toBe(expected);
    },
  );
});
