import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { pino } from 'pino';
import { expect } from 'vitest';
import type { KafkaDriver } from '../../src/log/connect.js';
import { openDeployment } from '../../src/log/deployment.js';
import type { OutgoingRecord } from '../../src/log/log.js';
import { outputsByKey } from '../../src/log/partitioner.js';
import { UNBLOCK_KEY } from '../../src/log/with-writer.js';
import { Moodwire, moodwire, scratchFile } from './cli.js';
import { brokers, DRIVERS, kcat, latest, newPrefix, openLog } from './kafka.js';
import { byGroup, recount } from './recount.js';
import { CORPORA } from './requirements.js';

/** `npm run test:full` runs the same scenarios on 200,000 real tweets, with the default driver. */
export const IS_FULL_SIZE = Boolean(process.env.MOODWIRE_TEST_LONG);
export const SCENARIO_DRIVERS: readonly KafkaDriver[] = IS_FULL_SIZE ? ['auto'] : DRIVERS;
export const POST_COUNT = IS_FULL_SIZE ? 200_000 : 3000;
export const PARTITIONS = IS_FULL_SIZE ? 6 : 3;
export const HOUR_MS = 3_600_000;

export const TOPICS =
  'topics:\n  - name: work\n    query: work OR job\n  - name: food\n    query: coffee OR lunch OR pizza\n  - name: twitter\n    query: twitter OR tweet*\n';

function texts() {
  if (IS_FULL_SIZE) {
    const lines = gunzipSync(readFileSync(join(CORPORA, 'sentiment140/training.subset-b.csv.gz')))
      .toString('latin1')
      .split('\n');
    return lines.map((line) => line.split('","').slice(5).join('","').slice(0, -1)).filter((text) => text.trim());
  }
  const moods = [
    'I love the',
    'So sick of the',
    'A note on the',
    'Not bad, this',
    'Qué mal está hoy el',
    'What a terrible',
  ];
  return moods.flatMap((mood) =>
    ['coffee', 'job', 'weather', 'pizza at work', 'tweets'].map((thing) => `${mood} ${thing}`),
  );
}

/** Posts in date order. The default span is several horizons, so that minutes close along the way. */
export function makePosts(spanMs = 240 * HOUR_MS, count = POST_COUNT) {
  const all = texts();
  return Array.from({ length: count }, (_, index) => ({
    id: `p${index}`,
    text: all[index % all.length],
    created_at: new Date(Date.UTC(2020, 0, 1) + Math.floor((index * spanMs) / count)).toISOString(),
    author: `u${index % 997}`,
  }));
}

export const asRecords = (posts: { id: string }[]) =>
  posts.map((post) => ({ key: post.id, value: JSON.stringify(post) }));

export const asFile = (posts: object[]) =>
  scratchFile('posts.jsonl', posts.map((post) => `${JSON.stringify(post)}\n`).join(''));

/** One deployment under test. */
export class Scenario {
  readonly prefix = newPrefix();
  readonly topics = scratchFile('topics.yaml', TOPICS);

  constructor(
    readonly driver: KafkaDriver,
    readonly cluster = brokers,
    readonly partitions = PARTITIONS,
  ) {}

  get connection() {
    return [
      '--brokers',
      this.cluster,
      '--prefix',
      this.prefix,
      '--driver',
      this.driver,
      '--partitions',
      this.partitions,
    ];
  }

  start(...words: (string | number)[]) {
    return new Moodwire([
      'run',
      ...this.connection,
      '--topics',
      this.topics,
      '--port',
      0,
      '--group-timeout',
      '4s',
      ...words,
    ]);
  }

  replay(file: string, ...words: (string | number)[]) {
    return moodwire(['replay', file, ...this.connection, ...words]);
  }

  /** Writes to `posts`: by key, or all to one partition. */
  async send(records: OutgoingRecord[], partition?: number) {
    const log = await openLog(this.driver, this.cluster);
    const { names, partitions } = await openDeployment(
      { log, logger: pino({ level: 'silent' }) },
      this.prefix,
      this.partitions,
    );
    const writer = await log.openWriter();
    await writer.write(
      partition === undefined
        ? outputsByKey(names.posts, partitions.posts, records)
        : [{ topic: names.posts, partition, records }],
    );
    await writer.close();
    await log.close();
  }

  async read(channel: string, isolation?: string) {
    const records = await kcat(`${this.prefix}.${channel}`, this.cluster, isolation);
    return records.filter(({ key }) => key !== UNBLOCK_KEY);
  }

  /** Runs one more process until the whole group has published everything. */
  async finish() {
    const { status, stderr } = await this.start('--exit-at-end').exited;
    expect(status, stderr).toBe(0);
  }

  /** `scored` has `records` records, and the published totals equal both a recount of it and `report` on the files. */
  async expectExact(files: string[], records: number) {
    const written = await this.read('scored');
    expect(written.length).toBe(records);
    const scored = latest(written);
    expect(scored.filter((record) => record.excluded === 'past_horizon').length).toBe(0);

    const minuteOf = (topic: string, timeMs: number) =>
      `${topic} ${new Date(timeMs - (timeMs % 60_000)).toISOString()}`;
    expect(byGroup(latest(await this.read('timeline')), ({ topic, start }) => `${topic} ${start}`)).toEqual(
      recount(scored, minuteOf),
    );

    const polarity = latest(await this.read('polarity'));
    for (const window of ['5m', '1h', '24h']) {
      const published = polarity.filter((record) => record.window === window);
      const { start, end } = published.find((record) => record.topic === 'all');
      const [startMs, endMs] = [Date.parse(start), Date.parse(end)];
      expect(byGroup(published, ({ topic }) => `${topic}`)).toEqual(
        recount(scored, (topic, timeMs) => timeMs >= startMs && timeMs < endMs && topic),
      );
    }

    const report = JSON.parse(await moodwire(['report', ...files, '--topics', this.topics, '--json']));
    expect(byGroup(report.topics, ({ topic }) => `${topic}`)).toEqual(recount(scored, (topic) => topic));
    return scored;
  }
}
