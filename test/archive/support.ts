import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { onTestFinished } from 'vitest';
import type { Archive } from '../../src/archive/archive.js';
import { openWriter } from '../../src/archive/open.js';
import { indexSegment, nextToIndex } from '../../src/archive/store/segment-index.js';
import type { ArchiveWriter } from '../../src/archive/writer.js';
import { ask } from '../../src/server/api/questions.js';

/** 2009-06-01T12:00Z, so that anything which leans on the wall clock fails. */
export const NOON = Date.UTC(2009, 5, 1, 12) / 60_000;

const SCORES = { positive: 0.5, neutral: 0, negative: -0.5, unscored: null };
let posts = 0;

/** A record of `scored`, so many minutes after noon. */
export function post(at: number, label: keyof typeof SCORES, topic?: string, more = {}) {
  const verdict = { label, score: SCORES[label] };
  const created_at = new Date((NOON + at) * 60_000).toISOString();
  return {
    id: `p${posts++}`,
    created_at,
    text: label,
    ...verdict,
    topics: topic ? [{ topic, ...verdict }] : [],
    model: 'test',
    ...more,
  };
}

export const recordOf = (one) =>
  one.deleted ? { key: one.deleted, value: null } : { key: one.id, value: JSON.stringify(one) };

export function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'moodwire-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Everything in the folder, with Parquet files unpacked. */
export async function onDisk(folder: string) {
  const connection = await (await DuckDBInstance.create()).connect();
  let text = '';
  for (const path of readdirSync(folder).map((name) => join(folder, name))) {
    text += path.endsWith('.parquet')
      ? JSON.stringify((await connection.runAndReadAll('FROM read_parquet($1)', [path])).getRowsJson())
      : readFileSync(path, 'latin1');
  }
  return text;
}

/** Asks as the API would, with no server. */
export const asking = (archive: Archive) => async (path: string) => {
  const [, name, query] = /^\/api\/([^?]*)(.*)$/s.exec(path);
  await archive.refresh();
  return JSON.parse(JSON.stringify(await ask(archive, name, new URLSearchParams(query))));
};

/** As the writer does by itself once it is calm. */
export async function indexAll(writer: ArchiveWriter) {
  const { store } = writer.archive;
  do await writer.revise(indexSegment);
  while (nextToIndex(store.contents.manifest.segments, store.postsASegment));
}

export async function newArchive({
  folder = newFolder(),
  maxBytes = 1e10,
  postsASegment = 100_000,
  keepMs = undefined as number,
} = {}) {
  const logged: string[] = [];
  const note = (line) => void logged.push(line);
  const logger = { info: note, warn: note, error: note };
  const writer = await openWriter(folder, { maxBytes, keepMs, logger });
  const { archive } = writer;
  archive.store.postsASegment = postsASegment;
  let closing: Promise<void>;
  const close = (tidyMs = 60_000) => (closing ??= writer.close(tidyMs).finally(() => archive.close()));
  onTestFinished(() => close(0).catch(() => undefined));
  const keep = (records: object[]) => {
    writer.add(records.map(recordOf));
    return writer.flush();
  };
  const seal = () => writer.revise(async () => undefined);
  const index = () => indexAll(writer);
  return { folder, writer, archive, logger, logged, keep, seal, index, close, json: asking(archive) };
}

/**
 * A copy of what version 0.2.0 stored: 59 posts, a deleted one and five reviews. `Acme Air` was once `acme`, and a kill
 * left the last two reviews in the journal. `posts` and `reviews` are what its API answered.
 */
export function releasedArchive() {
  const [fixture, folder] = [join(import.meta.dirname, '../fixtures/archive-v1'), newFolder()];
  cpSync(join(fixture, 'archive'), folder, { recursive: true });
  const { posts, reviews } = JSON.parse(readFileSync(join(fixture, 'answers.json'), 'utf8'));
  return { folder, topicsPath: join(fixture, 'topics.yaml'), posts, reviews };
}
