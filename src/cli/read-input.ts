import { InputError } from '../errors.js';
import { displayName } from '../formats/files/open-bytes.js';
import { type ReadOptions, type Row, readFiles } from '../formats/read-files.js';
import type { Outcomes } from '../task/outcomes.js';
import { whole } from '../wording.js';
import { Progress, remark } from './terminal/terminal.js';

const MAX_SHOWN_REJECTS = 10;

const summary = (counts: Map<string, number>): string =>
  [...counts].map(([reason, count]) => `${whole(count)} ${reason}`).join(', ');

/**
 * `readFiles` for commands: on standard error it shows progress, which columns were taken for what, and rejected and
 * skipped rows. It fails if no post could be read.
 */
export async function* readInput(paths: readonly string[], options: ReadOptions): AsyncGenerator<Row[]> {
  const progress = new Progress('rows read');
  const counts = { reject: new Map<string, number>(), skip: new Map<string, number>() };
  let rejects = 0;
  let usable = 0;
  const warn = (message: string): void => {
    progress.clear();
    remark(message);
  };
  // A file that fails at once gets only its error.
  const layouts: string[] = [];
  const onLayout = (file: string, layout: string): unknown => layouts.push(`${file}: ${layout}`);
  try {
    for await (const rows of readFiles(paths, { ...options, onLayout })) {
      for (const layout of layouts.splice(0)) warn(layout);
      for (const row of rows) {
        if (row.kind === 'post' || row.kind === 'delete') usable++;
        else counts[row.kind].set(row.reason, (counts[row.kind].get(row.reason) ?? 0) + 1);
        if (row.kind === 'reject' && ++rejects <= MAX_SHOWN_REJECTS) warn(`${row.file}:${row.line}: ${row.detail}`);
      }
      progress.add(rows.length);
      yield rows;
    }
  } finally {
    progress.clear();
  }
  if (rejects > 0) warn(`rows rejected: ${summary(counts.reject)}`);
  if (counts.skip.size > 0) warn(`rows skipped: ${summary(counts.skip)}`);
  if (usable === 0) throw new InputError(`no posts could be read from ${paths.map(displayName).join(', ')}`);
}

/** Says on standard error which rows added no post to the totals. */
export function reportOutcomes({ skips, edits, excluded }: Outcomes): void {
  const kinds: [number | undefined, string][] = [
    [skips.get('repeat'), 'repeats'],
    [edits, 'edits'],
    [skips.get('superseded'), 'earlier versions'],
    [skips.get('delete'), 'deletes'],
    [skips.get('deleted'), 'deleted posts'],
  ];
  const taken = kinds.flatMap(([count, kind]) => (count ? `${kind}: ${whole(count)}` : []));
  if (taken.length > 0) remark(`rows taken, by their ids, for ${taken.join(', ')}`);
  const future = excluded.get('future');
  if (future) remark(`posts left out for being dated in the future: ${future}`);
}
