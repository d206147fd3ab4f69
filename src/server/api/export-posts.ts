import { createReadStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { allRecords, fieldNames, writeParquet } from '../../archive/queries/posts.js';
import { select } from '../../archive/queries/selection.js';
import { ArchiveError, writeFault } from '../../archive/store/faults.js';
import { InputError } from '../../errors.js';
import { temporaryFolderFault } from '../../formats/files/temporary-folder.js';
import { POINTER_FIELDS } from '../../formats/post.js';
import { csvLines } from '../../formats/tables/csv-lines.js';
import type { ScoredRecord } from '../../task/scored-record.js';
import { jsonLine } from '../http.js';
import { csv } from './csv.js';
import { filterOf, orderOf } from './posts.js';
import type { Scope } from './scope.js';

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

/** Every post that passes the filter, piece by piece. Whatever is wrong with the question is thrown before the first. */
export async function* exportPosts(
  scope: Scope,
  query: URLSearchParams,
  format: ExportFormat,
): AsyncGenerator<string | Buffer> {
  const { snapshot } = scope;
  if (query.has('cursor') || query.has('limit'))
    throw new InputError('An export holds every match: leave out limit and cursor.');
  const [order, filter] = [orderOf(query), await filterOf(scope, query)];
  const selection = await select(snapshot, filter);
  if (format === 'parquet') {
    const folder = await mkdtemp(join(tmpdir(), 'moodwire-export-')).catch((error) => {
      throw new ArchiveError('unwritable', temporaryFolderFault(error));
    });
    try {
      await writeParquet(snapshot, selection, order, join(folder, 'posts.parquet'));
      yield* createReadStream(join(folder, 'posts.parquet'));
    } catch (error) {
      throw writeFault(folder, error).code === 'full'
        ? new ArchiveError('full', temporaryFolderFault(error, 'ENOSPC'))
        : error;
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
    return;
  }
  const fields = format === 'csv' ? await fieldNames(snapshot, selection) : [];
  if (format === 'csv')
    yield csv([...COLUMNS, ...fields.map((name) => (COLUMNS.includes(name) ? `fields.${name}` : name))], []);
  for await (const posts of allRecords(snapshot, selection, order)) {
    yield format === 'csv'
      ? csvLines(posts.map((post) => cellsOf(post, filter.topic, fields)))
      : posts.map(jsonLine).join('');
  }
}
