import { createReadStream } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fieldNames, writeParquet } from '../../archive/queries/posts.js';
import { recordOf } from '../../archive/queries/records.js';
import { select } from '../../archive/queries/selection.js';
import type { Snapshot } from '../../archive/snapshot.js';
import { ArchiveError, writeFault } from '../../archive/store/faults.js';
import { InputError } from '../../errors.js';
import {
  removeFolder,
  TemporaryFolderError,
  temporaryFolder,
  temporaryFolderFault,
} from '../../formats/files/temporary-folder.js';
import { POINTER_FIELDS } from '../../formats/post.js';
import { csvLines } from '../../formats/tables/csv-lines.js';
import type { ScoredRecord } from '../../task/scored-record.js';
import { jsonLine } from '../http.js';
import { csv } from './csv.js';
import { POST_ORDER } from './posts.js';
import { askedOf, postsEverAsked } from './question.js';
import type { Scope } from './scope.js';
import { sortedRecords } from './sorted-records.js';

export const EXPORT_TYPES = {
  csv: 'text/csv',
  jsonl: 'application/x-ndjson',
  parquet: 'application/vnd.apache.parquet',
};
export type ExportFormat = keyof typeof EXPORT_TYPES;

const PLAIN_COLUMNS = ['author', 'followers', 'engagement', 'url', 'lang', 'emotion', 'repost', 'reply'] as const;
const COLUMNS = [
  'id',
  'created_at',
  'text',
  'label',
  'score',
  'topics',
  'aspects',
  ...PLAIN_COLUMNS,
  'reviewed',
  'edited_at',
  'reviews',
  ...POINTER_FIELDS,
];

/** `label` and `score` are towards the topic, as the filter and the figures are. */
function cellsOf(post: ScoredRecord, topic: string | undefined, fields: readonly string[]): unknown[] {
  const { label, score } = post.topics.find((verdict) => verdict.topic === topic) ?? post;
  return [
    ...[post.id, post.created_at, post.text, label, score],
    post.topics.map(({ topic, label }) => `${topic}: ${label}`).join('; '),
    post.aspects?.map(({ aspect, label }) => `${aspect}: ${label}`).join('; '),
    ...PLAIN_COLUMNS.map((column) => post[column]),
    'reviewed' in post || undefined,
    post.edited_at,
    post.reviewed && JSON.stringify(post.reviewed),
    ...POINTER_FIELDS.map((name) => post[name] && JSON.stringify(post[name])),
    ...fields.map((name) => (post.fields && Object.hasOwn(post.fields, name) ? post.fields[name] : undefined)),
  ];
}

const BYTES_A_FILE = 4_000_000;

async function* parquetOf(snapshot: Snapshot, lots: AsyncIterable<string[]>): AsyncGenerator<Buffer> {
  const folder = temporaryFolder();
  const [files, path] = [new Map<string, number>(), join(folder, 'posts.parquet')];
  let bytes = 0;
  const append = (lot: string[]): Promise<void> => {
    const file = join(folder, `${Math.floor(bytes / BYTES_A_FILE)}.jsonl`);
    const lines = Buffer.from(lot.map((json) => `${json}\n`).join(''));
    files.set(file, (files.get(file) ?? 0) + lot.length);
    bytes += lines.length;
    return appendFile(file, lines);
  };
  try {
    await append([]);
    for await (const lot of lots) await append(lot);
    await writeParquet(snapshot, files, path);
    yield* createReadStream(path);
  } catch (error) {
    throw writeFault(folder, error).code === 'full'
      ? new ArchiveError('full', temporaryFolderFault(error, 'ENOSPC'))
      : error;
  } finally {
    removeFolder(folder);
  }
}

/** Every post that passes the filter, piece by piece. Whatever is wrong with the question is thrown before the first. */
export async function* exportPosts(
  scope: Scope,
  query: URLSearchParams,
  format: ExportFormat,
): AsyncGenerator<string | Buffer> {
  const { snapshot } = scope;
  if (query.has('cursor') || query.has('limit'))
    throw new InputError('An export holds every match: leave out limit and cursor.');
  const [order, filter] = [
    POST_ORDER.read(query, 'sort'),
    postsEverAsked(await askedOf(scope, query, { isOfAllTime: true })),
  ];
  const selection = await select(snapshot, filter);
  const lots = sortedRecords(snapshot, selection, order);
  try {
    if (format === 'parquet') return yield* parquetOf(snapshot, lots);
    const fields = format === 'csv' ? await fieldNames(snapshot, selection) : [];
    const names = [...COLUMNS, ...fields.map((name) => (COLUMNS.includes(name) ? `fields.${name}` : name))];
    // It waits for the first posts, so that a sort that fails is answered with an error.
    let header = format === 'csv' ? csv(names, []) : '';
    for await (const lot of lots) {
      const posts = lot.map(recordOf);
      yield format === 'csv'
        ? header + csvLines(posts.map((post) => cellsOf(post, filter.topic, fields)))
        : posts.map(jsonLine).join('');
      header = '';
    }
    if (header) yield header;
  } catch (error) {
    throw error instanceof TemporaryFolderError ? new ArchiveError('unwritable', error.message) : error;
  }
}
