import { pino } from 'pino';
import { expect, it, onTestFinished, vi } from 'vitest';
import { openDeployment } from '../../src/log/deployment.js';
import { MemoryLog } from '../../src/log/memory/memory-log.js';
import { Counts } from '../../src/panes/counts.js';
import { windowRecord } from '../../src/rollup/outputs.js';
import { Subscriber } from '../../src/server/subscriber.js';
import { NOON, serve } from './support.js';

const rolling = (topic, minutes, end, positive) =>
  windowRecord(topic, `${minutes}m`, NOON + end - minutes, NOON + end, new Counts(positive));

it('does not show the last figures of a window or a topic that is no longer published', async () => {
  const deployment = await openDeployment({ log: new MemoryLog(), logger: pino({ level: 'silent' }) }, 'test', 1);
  const writer = await deployment.log.openWriter();
  const write = async (output, minutesAgo, values) => {
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() - minutesAgo * 60_000);
    const records = values.map((value) => ({ key: null, value: JSON.stringify(value) }));
    await writer.write([{ topic: deployment.names[output], partition: 0, records }]);
    clock.mockRestore();
  };
  await write('polarity', 99, [rolling('all', 5, 1, 50), rolling('gone', 5, 1, 50), rolling('all', 15, 1, 50)]);
  await write('polarity', 5, [rolling('slow', 5, 100, 1)]);
  await write('polarity', 0, [rolling('all', 5, 100, 3)]);

  const stop = new AbortController();
  const subscriber = new Subscriber(deployment, deployment.names, stop.signal);
  const server = await serve({ status: () => subscriber.status() });
  const feeding = subscriber.feed(server);
  onTestFinished(() => {
    stop.abort();
    return feeding;
  });
  await expect.poll(() => subscriber.status().isReady).toBe(true);

  expect((await server.json('/api/status')).windows).toEqual(['5m', 'all']);
  const { text } = await server.ask('/metrics');
  expect(text).not.toMatch(/window="15m"|topic="gone"/);
  expect(text).toContain('moodwire_topic_posts{topic="slow",window="5m",label="positive"} 1');
});
