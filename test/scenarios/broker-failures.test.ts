import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { LocalKafka } from '../../scripts/local-kafka.js';
import { eventually } from '../support/cli.js';
import { hasKafka } from '../support/kafka.js';
import { asFile, asRecords, makePosts, POST_COUNT, SCENARIO_DRIVERS, Scenario } from '../support/scenario.js';

const properties = { 'broker.session.timeout.ms': 4000, 'broker.heartbeat.interval.ms': 500 };

describe.runIf(hasKafka).each([
  { brokers: 1, victim: 0, title: 'the broker is killed and restarted' },
  { brokers: 3, victim: 1, title: 'one broker of three is killed' },
])('totals stay exact when $title', ({ brokers, victim }) => {
  let kafka: LocalKafka;
  beforeAll(async () => {
    kafka = await LocalKafka.start({ brokers, properties });
  });
  afterAll(() => kafka.stop());

  // The drivers live through the same outage side by side, which spares starting the cluster twice.
  it(`on ${SCENARIO_DRIVERS.join(' and ')}`, async () => {
    const posts = makePosts();
    const [early, late] = [posts.slice(0, POST_COUNT * 0.7), posts.slice(POST_COUNT * 0.7)];
    const scenarios = SCENARIO_DRIVERS.map((driver) => new Scenario(driver, kafka.brokers));
    for (const scenario of scenarios) await scenario.send(asRecords(early));
    const members = scenarios.map((scenario) => scenario.start());
    await Promise.any(
      members.map((member) =>
        eventually(async () => expect(await member.metric(/^moodwire_posts_total/)).toBeGreaterThan(0)),
      ),
    );

    await kafka.killBroker(victim);
    if (brokers === 1) {
      for (const member of members)
        await eventually(async () => expect((await fetch(`${await member.url()}/readyz`)).status).toBe(503));
      await kafka.startBroker(victim);
    }
    for (const [index, scenario] of scenarios.entries()) {
      // Sending again after a failure is safe: a repeated id counts once.
      await eventually(() => scenario.send(asRecords(late)));
      await eventually(async () => expect((await scenario.read('scored')).length).toBe(POST_COUNT), 150_000);
      await members[index].ready();
      await scenario.finish();
      await scenario.expectExact([asFile(posts)], POST_COUNT);
    }
  });
});
