import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { MAX_STREAMS } from '../../src/server/event-stream.js';
import { eventually } from '../support/cli.js';
import { alert, minute, saying, serve, window5m } from './support.js';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setInterval'] }));
afterEach(() => void vi.useRealTimers());

async function listen(url: string) {
  const [response] = (await once(get(url), 'response')) as [IncomingMessage];
  let text = '';
  response
    .on('error', () => undefined)
    .on('data', (chunk) => {
      text += chunk;
    });
  const events = () => [...text.matchAll(/^event: (\w+)\ndata: (.*)\n\n/gm)].map(([, name, data]) => ({ name, data }));
  const count = (event: string) => events().filter(({ name }) => name === event).length;
  return { response, events, count };
}

it('sends the records that a listener asked for, with a status after them', async () => {
  const server = await serve();
  const { events } = await listen(`${server.url}/api/events?topic=acme&events=timeline,alert`);
  const record = minute('acme', 0, 0, 1, saying('two\n\nevent: lines'));
  server.publish({ timeline: [record, minute('zenith', 0, 1, 0)], polarity: [window5m('acme', 0, 1)] });
  server.alerted(alert('acme'));
  vi.advanceTimersByTime(1000);
  await expect.poll(() => events().map(({ name }) => name)).toEqual(['status', 'timeline', 'alert', 'status']);
  expect(JSON.parse(events()[1].data)).toEqual(record);
});

it('says so when a flood is cut short, and still sends the alert', async () => {
  const server = await serve();
  const { count } = await listen(`${server.url}/api/events`);
  server.publish({ timeline: Array.from({ length: 5000 }, (_, at) => minute('acme', at, 1, 0)) });
  server.alerted(alert('acme'));
  vi.advanceTimersByTime(1000);
  await expect.poll(() => [count('timeline'), count('alert'), count('gap')]).toEqual([2000, 1, 1]);
});

it('holds nothing more for a listener that has stopped reading, and tells it of the gap', async () => {
  const server = await serve();
  const { response, count } = await listen(`${server.url}/api/events`);
  response.pause();
  const record = minute('acme', 0, 0, 1, saying('a'.repeat(100_000), 'a', '1'));
  for (let second = 0; second < 500; second++) {
    server.publish({ timeline: [record] });
    vi.advanceTimersByTime(1000);
    await new Promise(setImmediate);
  }
  response.resume();
  await eventually(() => {
    vi.advanceTimersByTime(1000);
    expect(count('gap')).toBe(1);
  });
  expect(count('timeline')).toBeLessThan(250);
});

it('caps the streams, and keeps answering probes', async () => {
  const server = await serve();
  const streams = await Promise.all(Array.from({ length: MAX_STREAMS }, () => listen(`${server.url}/api/events`)));
  expect((await server.ask('/api/events')).status).toBe(503);
  expect((await server.ask('/healthz')).status).toBe(200);
  streams[0].response.destroy();
  await expect.poll(async () => (await listen(`${server.url}/api/events`)).response.statusCode).toBe(200);
});
