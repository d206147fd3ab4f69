import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { outputsByKey } from '../../src/log/partitioner.js';
import { eventually, Moodwire, moodwire, scratchFile } from '../support/cli.js';
import { brokers, DRIVERS, hasKafka, latest, openLog } from '../support/kafka.js';
import { asFile, asRecords, HOUR_MS, makePosts, Scenario } from '../support/scenario.js';

describe('embedded', () => {
  it('shows the demo feed, posts its alert to a webhook, and stops on SIGTERM', async () => {
    const bodies: string[] = [];
    const hook = createServer(async (request, response) => {
      bodies.push(await text(request));
      response.end('ok');
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void hook.close());
    await eventually(() => expect(hook.listening).toBe(true));
    const env = { MOODWIRE_WEBHOOK: `http://127.0.0.1:${(hook.address() as AddressInfo).port}/s3cret` };
    const demo = await new Moodwire(['run', '--port', 0], { env }).ready();
    await eventually(() => expect(demo.stdout).toMatch(/Quillair +[\d,]+ .*%/));
    await eventually(() => expect(bodies.join()).toContain('Quillair'));
    const { status, stderr } = await demo.stop();
    expect(status).toBe(0);
    expect(stderr).not.toContain('s3cret');
  });

  it('runs a file to its end', async () => {
    const file = scratchFile('posts.txt', 'I love it\nI hate it\nWhat a wonderful day\n');
    expect(await moodwire(['run', file, '--port', 0, '--exit-at-end'])).toMatch(/all +2 +0 +1 +0 +\+33\.3%/);
  });
});

describe.runIf(hasKafka)('on Kafka', () => {
  it('reloads the topics file, and keeps the old one after a bad edit', async () => {
    const scenario = new Scenario('auto', brokers, 1);
    const member = await scenario.start().ready();
    writeFileSync(scenario.topics, 'topics:\n  - name: tea\n');
    await eventually(() => expect(member.stderr).toContain('reloaded'));
    writeFileSync(scenario.topics, 'topics:\n  - name: tea\n    query: (tea\n');
    await eventually(() => expect(member.stderr).toMatch(/keeping the earlier topics: .*topics.yaml:3/));
    await scenario.send([{ key: null, value: 'Lovely tea, and coffee' }]);
    await eventually(async () =>
      expect(latest(await scenario.read('scored'))).toMatchObject([{ topics: [{ topic: 'tea' }] }]),
    );
  });

  it("shares the work among --processes, and keeps a file's unreadable rows", async () => {
    const scenario = new Scenario('auto');
    const file = asFile([...makePosts(HOUR_MS, 500), { text: 7 }]);
    const member = scenario.start('--processes', 2);
    await eventually(() => expect(member.stderr).toMatch(/"partitions":\[1]/));
    await scenario.replay(file);
    await scenario.finish();
    expect((await member.stop()).status).toBe(0);
    await scenario.expectExact([file], 500);
    expect(await scenario.read('rejected')).toMatchObject([
      { payload: '{"text":7}', headers: expect.arrayContaining(['bad_text', '501']) },
    ]);
  });

  it("merges the backlog of a user's Kafka topic by date, so that none of it is past the horizon", async () => {
    const scenario = new Scenario('auto');
    const topic = `${scenario.prefix}-feed`;
    const posts = makePosts(240 * HOUR_MS, 12_000);
    const log = await openLog();
    onTestFinished(() => log.close());
    await log.admin.createTopics([{ name: topic, partitions: 3, config: {} }]);
    const writer = await log.openWriter();
    await writer.write(
      outputsByKey(
        topic,
        3,
        posts.map((post) => ({ key: post.author, value: JSON.stringify(post) })),
      ),
    );
    await writer.close();
    const member = scenario.start('--source', 'kafka', '--source-topic', topic);
    await eventually(async () => expect(await member.metric(/^moodwire_posts_total/)).toBe(posts.length));
    await scenario.finish();
    await scenario.expectExact([asFile(posts)], posts.length);
  });

  it.each(DRIVERS)('stays exact through kill -9, on %s', async (driver) => {
    const scenario = new Scenario(driver);
    const posts = makePosts(240 * HOUR_MS, 1000);
    await scenario.send(asRecords(posts.slice(0, 600)));
    const member = scenario.start('--no-archive');
    await eventually(async () => expect(await member.metric(/^moodwire_posts_total/)).toBeGreaterThan(0));
    await member.stop('SIGKILL');
    await scenario.send(asRecords(posts.slice(500)));
    await scenario.finish();
    await scenario.expectExact([asFile(posts)], posts.length);
  });
});
