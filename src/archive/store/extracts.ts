// A topic's posts lie scattered over every segment, and no tally knows a filter. So a topic that is being filtered has
// its posts copied out once, to temporary files that later questions read in place of the segments.
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Manifest, Segment } from './manifest.js';
import { copyToParquet, newFileName, rowsAGroup, scanOf } from './parquet.js';
import type { Session } from './session.js';
import { sql } from './sql.js';
import { storedPosts } from './stored-posts.js';

/** Few files are quick to open, but each is made again when one of its segments changes. */
const SEGMENTS_AN_EXTRACT = 8;
const FEWEST_SEGMENTS = 2;
/** A topic with more of the posts gains too little. */
const LARGEST_SHARE = 0.5;
const MOST_BYTES = 500_000_000;
const UNUSED_MS = 30 * 60_000;
const SWEEP_MS = 5000;

interface Extract {
  topicId: string;
  /** Those of its segments. */
  keys: string[];
  path: string;
  bytes: number;
  usedAtMs: number;
  /** It stands in for its segments. Undefined where they are read themselves. */
  made: Promise<Segment | undefined>;
}

interface Reading {
  session: Session;
  folder: string;
  manifest: Manifest;
  signal?: AbortSignal | undefined;
}

const keyOf = ({ posts, amended, made }: Segment): string => JSON.stringify([posts.name, amended?.name, made]);

async function copy(
  { session, folder }: Reading,
  segments: Segment[],
  topicId: string,
  path: string,
): Promise<Segment | undefined> {
  const hours = scanOf(
    folder,
    segments.map((segment) => segment.hours),
  );
  const [{ posts }] = await session.rows<{ posts: number }>(
    sql`SELECT coalesce(sum(positive + neutral + negative + unscored), 0)::BIGINT AS posts FROM ${hours} WHERE topic = ${topicId}`,
  );
  if (posts > LARGEST_SHARE * segments.reduce((sum, { count }) => sum + count, 0)) return undefined;
  const rows = sql`(FROM ${storedPosts(folder, segments, [topicId])} WHERE list_contains([v.topic FOR v IN topics], ${topicId}))`;
  const groupRows = Math.min(...segments.map(({ count, textBytes = 0 }) => rowsAGroup(count, textBytes)));
  await copyToParquet(session, rows, path, { isSorted: false, groupRows });
  return {
    ...segments[0],
    posts: { name: path, bytes: statSync(path).size, crc: 0 },
    amended: undefined,
    words: undefined,
    made: [],
  };
}

export class Extracts {
  private all: Extract[] = [];
  private sweeping: NodeJS.Timeout | undefined;

  /** With no `folder`, none is made. `inUse` gives the present manifest, and then that of each read under way. */
  constructor(
    private readonly folder: string,
    private readonly inUse: () => Manifest[],
  ) {}

  /** Gives what to read in place of any of these segments. It has all their posts of the topic, and may have more. */
  async standIns(
    reading: Reading,
    topicId: string,
    segments: readonly Segment[],
    mayMake: boolean,
  ): Promise<(among: readonly Segment[]) => Segment[]> {
    const standing = new Set(reading.manifest.segments.map(keyOf));
    const chosen = new Map<string, Extract>();
    for (let added = true; added; ) {
      for (const extract of this.all)
        if (extract.topicId === topicId && extract.keys.every((key) => standing.has(key) && !chosen.has(key)))
          for (const key of extract.keys) chosen.set(key, extract);
      const lacking = segments.filter((segment) => !chosen.has(keyOf(segment))).slice(0, SEGMENTS_AN_EXTRACT);
      added = mayMake && lacking.length >= FEWEST_SEGMENTS && this.folder !== '' && this.bytes < MOST_BYTES;
      reading.signal?.throwIfAborted();
      if (added) await this.add(reading, topicId, lacking);
    }
    const standIns = new Map<string, Segment | undefined>();
    for (const [key, extract] of chosen) {
      extract.usedAtMs = Date.now();
      standIns.set(key, await extract.made);
    }
    return (among) => [...new Set(among.map((segment) => standIns.get(keyOf(segment)) ?? segment))];
  }

  close(): void {
    clearInterval(this.sweeping);
  }

  private get bytes(): number {
    return this.all.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  private async add(reading: Reading, topicId: string, segments: Segment[]): Promise<void> {
    const path = join(this.folder, newFileName('extract.parquet'));
    const copying = copy(reading, segments, topicId, path);
    // A full disk fails this question alone, as its transaction is lost. Later ones read the segments.
    const extract = {
      topicId,
      keys: segments.map(keyOf),
      path,
      bytes: 0,
      usedAtMs: Date.now(),
      made: copying.catch(() => undefined),
    };
    this.all.push(extract);
    this.sweeping ??= setInterval(() => this.sweep(), SWEEP_MS).unref();
    extract.bytes = (await copying)?.posts.bytes ?? 0;
  }

  /** An extract goes with any of its segments, so that an erased post leaves this disk too. */
  private sweep(): void {
    const manifests = this.inUse();
    const standing = new Set(manifests.flatMap(({ segments }) => segments.map(keyOf)));
    let room = MOST_BYTES / 2;
    this.all = this.all
      .sort((a, b) => b.usedAtMs - a.usedAtMs)
      .filter(({ keys, path, bytes, usedAtMs }) => {
        room -= bytes;
        const isSpare = manifests.length === 1 && (room < 0 || Date.now() - usedAtMs > UNUSED_MS);
        const stays = !isSpare && keys.every((key) => standing.has(key));
        if (!stays) rmSync(path, { force: true });
        return stays;
      });
  }
}
