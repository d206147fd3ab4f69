import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import { Arena, PARTITIONS } from '../pipeline/arena.js';
import { CLI } from '../pipeline/contestants.js';
import { Watched } from '../pipeline/process.js';
import { atBothSizes, HEADING } from './cases.js';
import type { Bench, Table, Timing } from './timing.js';

const WITHIN_MS = 120_000;

/** From the start of the process until all that a mock of Jetstream sends is committed to `posts`. */
async function timeIngest(bench: Bench, size: number): Promise<Timing> {
  const frames = readFileSync(await bench.inputs.file('jetstream.jsonl', size), 'utf8')
    .trim()
    .split('\n');
  const mock = new WebSocketServer({ host: '127.0.0.1', port: 0 }).once('connection', (socket) => {
    for (const frame of frames) socket.send(frame);
  });
  await once(mock, 'listening');
  const arena = await Arena.open(await bench.brokers());
  const reader = await arena.log.openReader(arena.names.posts);
  for (let partition = 0; partition < PARTITIONS; partition++) reader.seek(partition, 0);
  const url = `ws://127.0.0.1:${(mock.address() as AddressInfo).port}`;
  const words = ['ingest', 'bluesky', '--bluesky-url', url, '--brokers', arena.brokers, '--prefix', arena.prefix];
  const startMs = performance.now();
  const ingest = new Watched([...CLI, ...words]);
  try {
    for (let count = 0; count < size; ) {
      ingest.assertRunning();
      if (performance.now() - startMs > WITHIN_MS) throw new Error(`only ${count} of ${size} posts arrived`);
      for (const { records } of await reader.read()) count += records.length;
    }
    const wallMs = performance.now() - startMs;
    return { wallMs, cpuMs: 1000 * ingest.cpuSeconds(), peakMegabytes: ingest.peakMegabytes() };
  } finally {
    await Promise.all([ingest.stop(), reader.close()]);
    mock.close();
    await arena.close();
  }
}

export async function ingest(bench: Bench): Promise<Table> {
  const title = 'ingest bluesky, from a mock';
  const rows = await atBothSizes(bench, title, 'jetstream.jsonl', (size) => timeIngest(bench, size));
  return { title: 'Commands', heading: HEADING, rows };
}
