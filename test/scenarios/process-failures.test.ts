import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { eventually, type Moodwire } from '../support/cli.js';
import { hasKafka } from '../support/kafka.js';
import {
  asFile,
  asRecords,
  IS_FULL_SIZE,
  makePosts,
  PARTITIONS,
  POST_COUNT,
  SCENARIO_DRIVERS,
  Scenario,
} from '../support/scenario.js';

const SCORED = /^moodwire_posts_total/;
const hasScored = (member: Moodwire) => eventually(async () => expect(await member.metric(SCORED)).toBeGreaterThan(0));

/** Hands out the posts in so many parts, so that every step of a scenario happens under load. */
function inParts(scenario: Scenario, parts: number) {
  const posts = makePosts();
  let sent = 0;
  const sendPart = async () => {
    const part = posts.slice(Math.floor((sent * POST_COUNT) / parts), Math.floor((++sent * POST_COUNT) / parts));
    await scenario.replay(asFile(part), '--rate', Math.ceil(part.length / 2));
  };
  return { posts, sendPart };
}

describe.runIf(hasKafka).each(SCENARIO_DRIVERS)('totals stay exact on %s', (driver) => {
  it('through kill -9 at random moments', async () => {
    const scenario = new Scenario(driver);
    const delaysMs = fc.sample(fc.integer({ min: 0, max: 400 }), {
      seed: 9,
      numRuns: IS_FULL_SIZE ? 20 : 2,
      unbiased: true,
    });
    const { posts, sendPart } = inParts(scenario, delaysMs.length);
    for (const delayMs of delaysMs) {
      const member = await scenario.start().ready();
      const sending = sendPart();
      const before = await member.metric(SCORED);
      await eventually(async () => expect(await member.metric(SCORED)).toBeGreaterThan(before));
      await sleep(delayMs);
      await member.stop('SIGKILL');
      await sending;
    }
    // Only a ledger that was restored knows these for repeats.
    await scenario.send(asRecords(posts.slice(-500)));
    await scenario.finish();
    await scenario.expectExact([asFile(posts)], POST_COUNT);
  });

  it('while scaling 1, 3, 1, with the publisher among those that leave', async () => {
    const scenario = new Scenario(driver);
    const { posts, sendPart } = inParts(scenario, 3);
    const members = [await scenario.start().ready()];
    let sending = sendPart();
    await hasScored(members[0]);
    members.push(scenario.start(), scenario.start());
    await sending;
    const publisher = await eventually(async () => {
      for (const member of members)
        expect(member.stderr).toMatch(new RegExp(`"partitions":\\[\\d(,\\d){${PARTITIONS / 3 - 1}}]`));
      const roles = await Promise.all(members.map((member) => member.metric(/^moodwire_publisher/)));
      expect(roles.toSorted()).toEqual([0, 0, 1]);
      return members[roles.indexOf(1)];
    });
    sending = sendPart();
    await Promise.all(members.map(hasScored));
    const [other, survivor] = members.filter((member) => member !== publisher);
    const exits = await Promise.all([publisher.stop(), other.stop()]);
    expect(exits.map(({ status }) => status)).toEqual([0, 0]);
    await sending;
    await sendPart();
    await eventually(async () => expect(await survivor.metric(/^moodwire_publisher/)).toBe(1));
    await scenario.finish();
    await scenario.expectExact([asFile(posts)], POST_COUNT);
  });

  it('when a process is frozen past its group timeout, and thawed', async () => {
    const scenario = new Scenario(driver);
    const { posts, sendPart } = inParts(scenario, 3);
    const zombie = await scenario.start().ready();
    const sending = sendPart();
    await hasScored(zombie);
    zombie.process.kill('SIGSTOP');
    const heir = scenario.start();
    await sending;
    await sendPart();
    await hasScored(heir);
    zombie.process.kill('SIGCONT');
    await sendPart();
    await zombie.ready();
    await scenario.finish();
    await scenario.expectExact([asFile(posts)], POST_COUNT);
  });
});
