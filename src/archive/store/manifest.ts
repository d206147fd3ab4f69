import { createReadStream } from 'node:fs';
import { open, readFile, rename, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { crc32 } from '@node-rs/crc32';
import { ArchiveError, asDamage, damaged, isMissingFile } from './faults.js';

export const FORMAT_VERSION = 2;
export const MANIFEST_FILE = 'archive.json';

/** Whole minutes since 1970. `from` is inside and `to` is not. */
export interface Span {
  from: number;
  to: number;
}

export interface StoredFile {
  name: string;
  bytes: number;
  crc: number;
}

/** The minutes of the posts whose results one recipe made. */
export interface Stretch extends Span {
  /** Its digest. Empty for posts that name none. */
  recipe: string;
  /** The `made_by` in the posts' files, where they have been brought up to another recipe since. */
  stamp?: string;
  /** Of posts that are no longer kept: none of them matched a topic. */
  isUnmatched?: boolean;
}

/** Each topic's totals, by the minute and by the hour, for the minutes of the span. */
export interface Totals extends Span {
  minutes: StoredFile;
  hours: StoredFile;
  /** Absent in format 1. */
  made?: Stretch[];
}

/** No id in a file lies outside it, in the order of their bytes. */
export interface IdRange {
  leastId: string;
  greatestId: string;
}

export interface Size {
  /** About what the posts' texts and lists take in memory. */
  textBytes: number;
  /** Of any post, also one that is in no total. */
  oldestMinute: number | null;
}

/** What stays of deleted posts, or of those that have gone. */
export interface Traces extends StoredFile, IdRange {
  isDeleted: boolean;
  count: number;
  lastSerial: number;
}

/** A run of posts in the order of their arrival, with their totals and tallies. Its files never change. */
export interface Segment extends Totals, IdRange, Partial<Size> {
  posts: StoredFile;
  /** Posts with new results, which stand in place of those with their serials. The totals and tallies count these. */
  amended?: StoredFile & { count: number };
  terms: StoredFile;
  /** Which posts have each word and author, as one version of the matching reads them. */
  words?: (StoredFile & { matching: number }) | undefined;
  count: number;
  /** The posts that match no topic, which are the first to go. */
  unmatched: number;
  firstSerial: number;
  lastSerial: number;
}

/** One of format 1 has no size, and its posts have no `id_key`. */
export const isCurrent = (segment: Segment): boolean => segment.textBytes !== undefined;

/** Names every file of the archive. Replacing it is the one step by which files come and go. */
export interface Manifest {
  version: number;
  generation: number;
  segments: Segment[];
  /** The totals of posts that are no longer kept. */
  outlived: Totals[];
  /** The posts of the segments that were since edited or deleted. */
  removed: StoredFile | null;
  /** Oldest first. */
  traces?: Traces[];
  /** No post on disk tells the author of one whose delete has a lower serial. */
  erasedBelow?: number;
  state: StoredFile | null;
  /** An embedded run's own state. */
  run: StoredFile[];
  nextSerial: number;
}

export const EMPTY_MANIFEST: Manifest = {
  version: FORMAT_VERSION,
  generation: 0,
  segments: [],
  outlived: [],
  removed: null,
  state: null,
  run: [],
  nextSerial: 0,
};

export const journalName = ({ generation }: Manifest): string => `${generation}.journal`;

export const overlaps = (a: Span, b: Span): boolean => a.from < b.to && b.from < a.to;

/** The files that go when its posts do. */
export const postFilesOf = ({ posts, terms, amended, words }: Segment): StoredFile[] =>
  [posts, terms, amended, words].filter((file) => file !== undefined);

export function segmentsWith(segments: readonly Segment[], serials: readonly number[]): Segment[] {
  const holders = new Set<Segment | undefined>();
  // A search may find millions, and gives those of a segment together.
  let last: Segment | undefined;
  for (const serial of serials) {
    if (last && serial >= last.firstSerial && serial <= last.lastSerial) continue;
    last = segments.find(({ firstSerial, lastSerial }) => serial >= firstSerial && serial <= lastSerial);
    holders.add(last);
  }
  return segments.filter((segment) => holders.has(segment));
}

export function filesOf({ segments, outlived, removed, traces = [], state, run }: Manifest): StoredFile[] {
  return [
    ...traces,
    ...segments.flatMap(postFilesOf),
    ...[...segments, ...outlived].flatMap(({ minutes, hours }) => [minutes, hours]),
    ...run,
    ...[removed, state].filter((file) => file !== null),
  ];
}

/** Undefined where the folder holds no archive. */
export async function readManifest(folder: string): Promise<Manifest | undefined> {
  let stored: Manifest & { crc: number };
  try {
    stored = JSON.parse(await readFile(join(folder, MANIFEST_FILE), 'utf8')) ?? {};
  } catch (error) {
    if (isMissingFile(error)) return undefined;
    throw error instanceof SyntaxError ? damaged(folder, `${MANIFEST_FILE} is not JSON`) : error;
  }
  const { crc, ...manifest } = stored;
  if (manifest.version > FORMAT_VERSION) {
    const versions = `has format ${manifest.version}, and this moodwire reads up to ${FORMAT_VERSION}`;
    throw new ArchiveError('newer', `the archive in ${folder} ${versions}: upgrade, or give another --data`);
  }
  if (crc !== crc32(JSON.stringify(manifest))) throw damaged(folder, `${MANIFEST_FILE} was changed`);
  return manifest;
}

export const writeDurably = (path: string, content: Parameters<typeof writeFile>[1]): Promise<void> =>
  writeFile(path, content, { mode: 0o600, flush: true });

/** Nothing can fail after the rename, so a failure means that the earlier manifest still stands. */
export async function writeManifest(folder: string, manifest: Manifest): Promise<void> {
  const path = join(folder, MANIFEST_FILE);
  await writeDurably(join(folder, journalName(manifest)), '');
  await writeDurably(`${path}.new`, JSON.stringify({ ...manifest, crc: crc32(JSON.stringify(manifest)) }));
  await rename(`${path}.new`, path);
  // Windows cannot sync a folder, and need not.
  await open(folder)
    .then((entries) => entries.sync().finally(() => entries.close()))
    .catch(() => undefined);
}

async function checksumOf(path: string): Promise<number> {
  let crc = 0;
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) crc = crc32(chunk, crc);
  return crc;
}

/** Makes a new file durable, and notes what it takes to know it again. */
export async function keepFile(folder: string, name: string): Promise<StoredFile> {
  const file = await open(join(folder, name), 'r+');
  try {
    await file.sync();
    return { name, bytes: (await file.stat()).size, crc: await checksumOf(join(folder, name)) };
  } finally {
    await file.close();
  }
}

/** Files up to this much in all take no time to read. */
const QUICK_BYTES = 200_000_000;

/** The content of as many as is quick, newest first, and the size of the rest. */
export async function checkQuickly(folder: string, manifest: Manifest): Promise<void> {
  let bytes = 0;
  for (const file of filesOf(manifest).reverse()) {
    bytes += file.bytes;
    await checkFiles(folder, [file], bytes <= QUICK_BYTES ? 'content' : 'size');
  }
}

export async function checkFiles(folder: string, files: readonly StoredFile[], by: 'size' | 'content'): Promise<void> {
  for (const { name, bytes, crc } of files) {
    const path = join(folder, name);
    const checking =
      by === 'size' ? stat(path).then(({ size }) => size === bytes) : checksumOf(path).then((sum) => sum === crc);
    if (!(await checking.catch(asDamage(folder, name)))) throw damaged(folder, `${name} is not as it was written`);
  }
}
