import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import type { BatchAnalyzer } from '../../src/analysis/batch-analyzer.js';
import { loadAnalyzer } from '../../src/analysis/open-analyzer.js';
import type { Writer } from '../../src/log/log.js';
import { type Keeper, KeptLog } from '../../src/log/memory/kept-log.js';
import { MemoryLog } from '../../src/log/memory/memory-log.js';
import { topicNames } from '../../src/log/names.js';
import { partitionOf } from '../../src/log/partitioner.js';
import { eventually } from '../support/cli.js';
import { goodPosts, startProcessor } from './embedded.js';

/** A processor on the in-process log, whose task's writes pass through `interfere`. */
async function start(interfere: (write: () => Promise<void>) => Promise<void>) {
  const log = new MemoryLog();
  const openWriter = log.openWriter.bind(log);
  log.openWriter = async (id): Promise<Writer> => {
    const writer = await openWriter(id);
    return id === 'test-0' ? { ...writer, write: (outputs) => interfere(() => writer.write(outputs)) } : writer;
  };
  const member = await startProcessor(log);
  return { ...member, send: (count: number) => member.send(new Array(count).fill({ key: null, value: 'good' })) };
}

/** Batches with a post that says "wait" are answered only after `release`. */
function waitingAnalyzer() {
  const analyzer = loadAnalyzer('classic');
  const gate = { release: () => {}, calls: 0 };
  const opened = new Promise<void>((resolve) => {
    gate.release = resolve;
  });
  const analyzeBatch: BatchAnalyzer['analyzeBatch'] = async (posts) => {
    if (posts.some(({ text }) => text === 'wait')) {
      gate.calls++;
      await opened;
    }
    return analyzer.analyzeBatch(posts);
  };
  return { gate, analyzer: Object.create(analyzer, { analyzeBatch: { value: analyzeBatch } }) };
}

it('stops taking input while its output is stalled, and loses nothing', async () => {
  let stall = Promise.resolve();
  const { processor, send, scoredCount } = await start((write) => stall.then(write));
  let release = () => {};
  stall = new Promise((resolve) => {
    release = resolve;
  });
  let sent = 0;
  const sending = (async () => {
    for (; sent < 100_000; sent += 1000) await send(1000);
  })();
  await sleep(1500);
  expect(sent).toBeLessThan(30_000);
  release();
  await sending;
  await processor.untilPublished(AbortSignal.timeout(50_000));
  expect(await scoredCount()).toBe(100_000);
});

it.each(['before', 'after'])('counts once when a commit fails %s it was stored', async (when) => {
  let isBroken = false;
  const { monitor, send, published, scoredCount } = await start(async (write) => {
    if (!isBroken) return write();
    isBroken = false;
    if (when === 'after') await write();
    throw new Error('the connection was lost');
  });
  await send(2);
  isBroken = true;
  await eventually(() => expect(monitor.failed).toHaveBeenCalledOnce());
  await send(3);
  await eventually(() => expect(published()).toMatchObject({ positive: 5 }));
  expect(await scoredCount()).toBe(5);
});

describe('a model that waits', () => {
  it('holds up neither another partition, nor a heartbeat, nor a stop, and nothing is lost', async () => {
    const log = new MemoryLog(1 << 30);
    const { gate, analyzer } = waitingAnalyzer();
    const first = await startProcessor(log, { analyzer }, 2);
    const posts = goodPosts(3000);
    await first.send([{ key: posts.find(({ key }) => partitionOf(key, 2) === 0)?.key ?? '', value: 'wait' }]);
    await first.send(posts);
    const others = posts.filter(({ key }) => partitionOf(key, 2) === 1).length;
    await eventually(async () => expect(await first.scoredCount()).toBe(others));
    const [{ end }] = await log.admin.offsets('test.panes');
    await eventually(async () => expect((await log.admin.offsets('test.panes'))[0].end).toBeGreaterThan(end));
    await first.stop();
    expect([gate.calls, await first.scoredCount()]).toEqual([1, others]);
    gate.release();
    const second = await startProcessor(log, { analyzer }, 2);
    await eventually(() => expect(second.published()).toMatchObject({ positive: 3000 }));
    expect(await second.scoredCount()).toBe(3001);
  });

  it('keeps the bytes of records that wait to be analysed or to be rejected', async () => {
    const log = new MemoryLog(1 << 30);
    const openReader = log.openReader.bind(log);
    let wiped = 0;
    log.openReader = async (topic) => {
      const reader = await openReader(topic);
      const lent = [];
      const lend = (record) => ({ ...record, value: record.value && lent[lent.push(Buffer.from(record.value)) - 1] });
      const read = async (enough) =>
        (await reader.read(enough)).map((batch) => ({ ...batch, records: batch.records.map(lend) }));
      const release = () => {
        for (const value of lent.splice(0)) wiped += value.fill(0).length;
      };
      return topic === 'test.posts' ? { ...reader, read, release } : reader;
    };
    const { gate, analyzer } = waitingAnalyzer();
    const { send, published } = await startProcessor(log, { analyzer });
    await send([{ key: null, value: 'wait' }, ...goodPosts(100), { key: null, value: '{"text":' }]);
    await eventually(() => expect(gate.calls).toBe(1));
    await sleep(200);
    gate.release();
    await eventually(() => expect(published()).toMatchObject({ positive: 100 }));
    const rejected = await log.openReader('test.rejected');
    rejected.seek(0, 0);
    expect(String((await rejected.read())[0].records[0].value)).toBe('{"text":');
    expect(wiped).toBeGreaterThan(400);
  });

  it('slows the input', async () => {
    const { gate, analyzer } = waitingAnalyzer();
    const { send, scoredCount } = await startProcessor(new MemoryLog(), { analyzer });
    await send([{ key: null, value: 'wait' }]);
    let sent = 0;
    const sending = (async () => {
      for (; sent < 30_000; sent += 1000) await send(goodPosts(1000, sent));
    })();
    await sleep(1000);
    expect(sent).toBeLessThan(15_000);
    gate.release();
    await sending;
    await eventually(async () => expect(await scoredCount()).toBe(30_001));
  });

  it('stops the process with the cause if it fails', async () => {
    const analyzeBatch = { value: () => Promise.reject(new Error('out of memory')) };
    const analyzer = Object.create(loadAnalyzer('classic'), { analyzeBatch });
    const { send, processor } = await startProcessor(new MemoryLog(), { analyzer });
    await send(goodPosts(1));
    await expect(processor.fault).rejects.toThrow('posts could not be scored: out of memory');
  });
});

it('leaves its input unread while it may not count, and loses none of it', async () => {
  let mayCount = false;
  const { send, scoredCount, monitor } = await startProcessor(new MemoryLog(1 << 30), { mayCount: () => mayCount });
  await send(goodPosts(600));
  const publications = monitor.published.mock.calls.length;
  await eventually(() => expect(monitor.published.mock.calls.length).toBeGreaterThan(publications));
  expect(await scoredCount()).toBe(0);
  mayCount = true;
  await eventually(async () => expect(await scoredCount()).toBe(600));
});

it('resumes from a keeper at any moment, and loses or repeats nothing', async () => {
  const state = new Map<string, string>();
  let scored = 0;
  const moments: { state: Map<string, string>; scored: number }[] = [];
  const keeperOf = (from: Map<string, string>, isRecording: boolean): Keeper => ({
    state: from,
    add: (records) => {
      scored += records.length;
    },
    setState: (key, value) => void (value === null ? from.delete(key) : from.set(key, value)),
    // Called between writes, so each copy is what a kill could leave.
    room: async () => void (isRecording && moments.push({ state: new Map(from), scored })),
  });
  const logOf = (keeper: Keeper) => new MemoryLog(undefined, new KeptLog(keeper, topicNames('test')));
  const first = await startProcessor(logOf(keeperOf(state, true)));
  for (let sent = 0; sent < 3000; sent += 1000) {
    await first.send([...goodPosts(1000, sent), { key: null, value: Buffer.from([0xff]) }]);
    await eventually(async () => expect(await first.scoredCount()).toBe(sent + 1000));
  }
  await first.stop();
  expect([...state.keys()].filter((key) => key.startsWith('log|posts|'))).toEqual([]);

  const unread = moments.filter((moment) => moment.state.has('log|posts|1001') && moment.scored < 2000);
  for (const moment of [unread[0], { state, scored }]) {
    scored = moment.scored;
    const total = moment.state === state ? 3000 : 2000;
    const next = await startProcessor(logOf(keeperOf(moment.state, false)));
    await next.send(goodPosts(10, 995));
    await next.send(goodPosts(1, 5000));
    await eventually(() => expect(next.published()).toMatchObject({ positive: total + 1 }));
    await next.stop();
    expect(scored).toBe(total + 1);
  }
});
