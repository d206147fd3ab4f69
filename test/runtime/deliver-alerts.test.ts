import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { pino } from 'pino';
import { expect, it, onTestFinished, vi } from 'vitest';
import { openDeployment } from '../../src/log/deployment.js';
import { MemoryLog } from '../../src/log/memory/memory-log.js';
import { parseDestinations } from '../../src/runtime/webhooks/destination.js';
import { Webhooks } from '../../src/runtime/webhooks/webhooks.js';

const alert = { id: 'a', topic: 'acme', status: 'resolved', message: 'calm', fired_at: '2027-01-01T00:00:00Z' };
const record = { key: 'a', value: JSON.stringify({ ...alert, drivers: {}, example_ids: [] }) };
const { signal } = new AbortController();

async function setUp(records, answer: RequestListener) {
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const deployment = await openDeployment({ log: new MemoryLog(), logger: pino({ level: 'silent' }) }, 'test', 1);
  const writer = await deployment.log.openWriter();
  await writer.write([{ topic: deployment.names.alerts, partition: 0, records }]);
  onTestFinished(() => void server.close());
  return (list = 'URL/') => {
    const destinations = parseDestinations(
      list.replaceAll('URL', `http://127.0.0.1:${(server.address() as AddressInfo).port}`),
    );
    const delivery = new Webhooks(deployment, { destinations, dashboardUrl: undefined, mostWaiting: 200 });
    onTestFinished(() => delivery.leave());
    return delivery;
  };
}

function skipAnHour() {
  const { now } = Date;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + 3_600_000);
  onTestFinished(() => clock.mockRestore());
}

it('waits for the alerts that a webhook takes, past strangers’ records, and not for ever for one that it never answers', async () => {
  let requests = 0;
  const strangers = ['hello', 'null', '{}'].map((value) => ({ key: null, value }));
  const delivery = (await setUp([...strangers, record, record], (_, response) => ++requests === 1 && response.end()))();
  expect(await delivery.reach(new Map([[0, 4]]), 30_000, signal)).toBe(true);
  expect(await delivery.reach(new Map([[0, 5]]), 200, signal)).toBe(false);
});

it('keeps its very first alert through an outage and a restart', async () => {
  const statuses: number[] = [];
  let status = 503;
  const start = await setUp([record], (_, response) => {
    statuses.push(status);
    response.writeHead(status).end();
  });
  const first = start();
  await expect.poll(() => statuses).toContain(503);
  await first.leave();
  skipAnHour();
  status = 200;
  expect(await start().reach(new Map([[0, 1]]), 30_000, signal)).toBe(true);
  expect(statuses.at(-1)).toBe(200);
});

it('tells a new webhook nothing of old alerts, and counts them as dealt with', async () => {
  const answer = vi.fn();
  const start = await setUp([record, record], answer);
  skipAnHour();
  expect(await start().reach(new Map([[0, 2]]), 30_000, signal)).toBe(true);
  expect(answer).not.toHaveBeenCalled();
});

it('gives up the oldest alerts rather than fill the in-process log', async () => {
  const delivery = (await setUp(new Array(203).fill(record), (_, response) => response.writeHead(503).end()))();
  expect(await delivery.reach(new Map([[0, 3]]), 30_000, signal)).toBe(true);
  expect(delivery.refused).toBe(3);
});

it('sends each alert to the webhooks that it names, or else to the default, past one that is down', async () => {
  const named = [undefined, ['press'], ['press', 'default'], ['gone'], ['down']].map((notify, index) => ({
    key: 'a',
    value: JSON.stringify({ ...JSON.parse(record.value), id: index, notify }),
  }));
  const got: Record<string, number[]> = { '/main': [], '/press': [], '/down': [] };
  const start = await setUp(named, async (request, response) => {
    got[request.url ?? ''].push(JSON.parse(await text(request)).alert.id);
    response.writeHead(request.url === '/down' ? 503 : 200).end();
  });
  start('down=URL/down URL/main\npress=URL/press');
  await expect.poll(() => got).toMatchObject({ '/main': [0, 2, 3], '/press': [1, 2] });
  expect(new Set(got['/down'])).toEqual(new Set([4]));
});
