import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { contentsOf } from '../server/support.js';
import { eventually, Moodwire, moodwire, scratchFile, scratchFolder } from '../support/cli.js';
import { brokers, hasKafka } from '../support/kafka.js';
import { asFile, asRecords, Scenario, TOPICS } from '../support/scenario.js';

const topics = ['--topics', scratchFile('topics.yaml', TOPICS)];
const OLD_MS = Date.UTC(2026, 2, 1, 9);

function posts(startMs: number, minutes: number, perMinute: number, text: string, author?: string) {
  return Array.from({ length: minutes * perMinute }, (_, index) => {
    const created_at = new Date(startMs + (index / perMinute) * 60_000).toISOString();
    return { id: `${text} ${created_at}`, author: author ?? created_at, created_at, text };
  });
}

/** Calm for four hours, and angry in the last minute. */
const story = (lastMs = OLD_MS, author?: string) => [
  ...posts(lastMs - 240 * 60_000, 240, 10, 'I love my job'),
  ...posts(lastMs, 1, 20, 'I hate my job', author),
];

/** It answers late, so that an exit which does not wait is seen. */
async function webhook(status = 200) {
  const taken: string[] = [];
  const server = createServer(async (request, response) => {
    const { alert } = (await json(request)) as { alert: { id: string } };
    setTimeout(() => {
      if (!request.socket.destroyed) taken.push(alert.id);
      response.writeHead(status).end();
    }, 500);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return { taken, flag: ['--webhook-file', scratchFile('webhook', url)] };
}

describe("a file's last minute", () => {
  const run = (file: string, flag: string[]) =>
    new Moodwire(['run', file, ...topics, ...flag, '--port', 0, '--exit-at-end']).exited;

  it('fires in run and report --html as in backtest, and reaches the webhook before the exit', async () => {
    const file = asFile(story().toReversed());
    const { alerts } = JSON.parse(await moodwire(['backtest', file, ...topics, '--json']));
    expect(alerts).toMatchObject([{ kind: 'drop', topic: 'work' }]);
    const { taken, flag } = await webhook();
    expect(await run(file, flag)).toMatchObject({ status: 0, stderr: expect.stringContaining('alert firing') });
    expect(taken).toEqual([alerts[0].id]);
    const html = await moodwire(['report', file, ...topics, '--html']);
    const report = JSON.parse(/type="application\/json">(.*?)<\/script>/.exec(html)?.[1] ?? '');
    expect(report.alerts).toMatchObject([{ id: alerts[0].id, figures: alerts[0].figures }]);
    expect(report.overview.topics).toContainEqual(
      expect.objectContaining({ topic: 'work', positive: 2400, negative: 20 }),
    );
  });

  it('is sent once however often its file is run, and is over when a later file comes', async () => {
    const [file, data] = [asFile(story()), ['--data', scratchFolder()]];
    const { taken, flag } = await webhook();
    const alerts = async () => contentsOf(await moodwire(['report', ...data, '--html'])).alerts;
    await run(file, data);
    for (const _ of [1, 2]) await run(file, [...data, ...flag]);
    const [{ id, fired_at, status }] = await alerts();
    expect([taken, status]).toEqual([[id], 'firing']);
    await run(asFile(posts(OLD_MS + 25 * 3_600_000, 5, 10, 'I love my job')), data);
    expect(await alerts()).toMatchObject([{ id, status: 'resolved', resolved_at: fired_at }]);
  });

  it('fires nothing for one loud account', async () => {
    const { status, stderr } = await run(asFile(story(OLD_MS, 'megaphone')), []);
    expect([status, stderr]).toEqual([0, expect.not.stringContaining('alert firing')]);
  });

  it('fails the run if the webhook refuses its alert', async () => {
    const { flag } = await webhook(404);
    const { status, stderr } = await run(asFile(story()), flag);
    expect([status, stderr]).toEqual([1, expect.stringContaining('alerts that the webhook did not take: 1')]);
  });

  it.runIf(hasKafka)('fires once on Kafka, though more posts come for it', async () => {
    const scenario = new Scenario('auto');
    const { taken, flag } = await webhook();
    for (const rows of [story(), posts(OLD_MS, 2, 20, 'What an awful job')]) {
      const { status, stderr } = await scenario.start(asFile(rows), '--exit-at-end', ...flag).exited;
      expect([status, taken.length], stderr).toEqual([0, 1]);
    }
    expect(await scenario.read('alerts')).toHaveLength(1);
  });

  it.runIf(hasKafka)('waits on Kafka while it is within the grace period', async () => {
    const scenario = new Scenario('auto', brokers, 1);
    const file = asFile(story(Math.floor(Date.now() / 60_000 - 2) * 60_000));
    expect((await scenario.start(file, '--exit-at-end', '--grace', '30m').exited).status).toBe(0);
    expect(await scenario.read('alerts')).toEqual([]);
    await scenario.finish();
    expect(await scenario.read('alerts')).toHaveLength(1);
  });
});

it.runIf(hasKafka)('SIGTERM commits without waiting for the commit interval', async () => {
  const scenario = new Scenario('auto', brokers, 1);
  await scenario.send(asRecords(posts(OLD_MS, 1, 3, 'I love my job')));
  const member = await scenario.start('--commit-interval', '10m').ready();
  await eventually(async () => expect(await member.metric(/^moodwire_consumer_lag/)).toBe(0));
  expect(await member.stop()).toMatchObject({ status: 0, stderr: expect.not.stringContaining('did not answer') });
  expect(await scenario.read('scored')).toHaveLength(3);
});

describe('a pipe that stays open', () => {
  const line = (created_at?: string) => `${JSON.stringify({ text: 'I love my job', created_at })}\n`;

  it('is scored as its lines come, dated or not, however steadily', async () => {
    const run = await new Moodwire(['run', '-', '--port', 0], {
      input: line('2020-01-01'),
      keepsInputOpen: true,
    }).ready();
    await eventually(async () => expect(await run.metric(/^moodwire_posts_total/)).toBe(1));
    const timer = setInterval(() => run.process.stdin.write(line()), 20);
    await eventually(async () => expect(await run.metric(/^moodwire_posts_total/)).toBeGreaterThan(5)).finally(() =>
      clearInterval(timer),
    );
    expect((await run.stop()).status).toBe(0);
  });

  it.runIf(hasKafka)('is sent by replay as its lines come, until SIGTERM', async () => {
    const scenario = new Scenario('auto', brokers, 1);
    await scenario.send([]);
    const replay = new Moodwire(['replay', '-', ...scenario.connection], { input: line(), keepsInputOpen: true });
    await eventually(async () => expect(await scenario.read('posts')).toHaveLength(1));
    expect(await replay.stop()).toMatchObject({ status: 0, stderr: expect.stringContaining('sent 1 records') });
  });
});

it('a file in reverse order that comes through a pipe loses no post to the horizon', async () => {
  const input = posts(OLD_MS, 7 * 24 * 60, 1, 'I love my job').map((post) => JSON.stringify(post));
  const run = new Moodwire(['run', '-', '--port', 0], { input: input.toReversed().join('\n') });
  await eventually(async () => expect(await run.metric(/^moodwire_posts_total/)).toBe(input.length));
  expect(await run.metric(/^moodwire_excluded_total/)).toBe(0);
});

describe('SIGTERM with standard input open', () => {
  // A pipe holds far less, so once this is written the process is reading.
  const padding = `${' '.repeat(999)}\n`.repeat(1000);
  async function stopped(input: string, words: (string | number)[] = []) {
    const run = new Moodwire(['run', '-', '--port', 0, ...words], { input, keepsInputOpen: true });
    if (input) await new Promise((written) => run.process.stdin.write(padding, written));
    else await run.ready();
    const result = await run.stop();
    expect([result.status, result.stderr]).toEqual([0, expect.not.stringContaining('did not answer')]);
    return result;
  }
  const lines = '{"text":"I love it"}\n{"text":"I hate it"}\n{"text":"What a wonderful day"}\n';

  it('counts what was read, whatever the pace', async () => {
    expect((await stopped(lines, ['--rate', 0.001])).stdout).toMatch(/all +2 +0 +1 /);
  });

  it('stops when nothing has come', async () => {
    expect((await stopped('')).stderr).toContain('no posts could be read');
  });

  it.runIf(hasKafka)('leaves what was read in Kafka', async () => {
    const scenario = new Scenario('auto', brokers, 1);
    await stopped(lines, scenario.connection);
    await eventually(async () => expect(await scenario.read('posts')).toHaveLength(3));
  });
});
