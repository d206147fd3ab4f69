// What an embedded run needs to resume. It can be large, so it is not held in memory, and each file has only changes.
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { checkFiles, keepFile, type StoredFile, writeDurably } from './manifest.js';
import { newFileName } from './parquet.js';

/** The keys of the state that are the run's. */
export const RUN_PREFIX = 'run|';
const FEW_BYTES = 8_000_000;
const MOST_FILES = 100;

type Entry = [key: string, value: string | null];

/** The latest value of each key that has one. `changes` are newer than the files, which come oldest first. */
export async function* runEntries(
  folder: string,
  files: readonly StoredFile[],
  changes: Iterable<Entry>,
): AsyncGenerator<[string, string]> {
  const seen = new Set<string>();
  const isLatest = (entry: Entry): entry is [string, string] =>
    seen.size < seen.add(entry[0]).size && entry[1] !== null;
  yield* [...changes].filter(isLatest);
  for (const file of files.toReversed()) {
    await checkFiles(folder, [file], 'content');
    for await (const line of createInterface(createReadStream(join(folder, file.name)))) {
      const entry: Entry = JSON.parse(line);
      if (isLatest(entry)) yield entry;
    }
  }
}

async function* linesOf(entries: Iterable<Entry> | AsyncIterable<Entry>): AsyncGenerator<string> {
  // A reader of lines may take these two for line breaks, and JSON leaves them as they are.
  for await (const entry of entries)
    yield `${JSON.stringify(entry).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')}\n`;
}

/** The files with the changes added. They are made one when the later outweigh the first, or old values must be erased. */
export async function withRunChanges(
  folder: string,
  files: readonly StoredFile[],
  changes: ReadonlyMap<string, string | null>,
  isErasing: boolean,
): Promise<StoredFile[]> {
  const [first, ...later] = files;
  const laterBytes = later.reduce((sum, { bytes }) => sum + bytes, 0);
  const isJoined = first && (isErasing || files.length >= MOST_FILES || laterBytes > Math.max(FEW_BYTES, first.bytes));
  if (!isJoined && changes.size === 0) return [...files];
  const name = newFileName('run.jsonl');
  await writeDurably(join(folder, name), linesOf(isJoined ? runEntries(folder, files, changes) : changes));
  return [...(isJoined ? [] : files), await keepFile(folder, name)];
}
