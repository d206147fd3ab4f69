import { InputError } from '../errors.js';
import { datedRows } from './files/date-order.js';
import { DistinctIds } from './files/distinct-ids.js';
import { labelled } from './files/labels.js';
import { isPipe } from './files/open-bytes.js';
import { EncodingError, openText, wholeText } from './files/open-text.js';
import type { ReadOptions, Row } from './files/row.js';

export type { GoldLabel, ReadOptions, Row } from './files/row.js';

/**
 * Streams the rows of files in any supported format, a few hundred at a time, and in order unless one waits for the row
 * that it points to. `-` is standard input. A bad row is a `reject` row. A fault of the whole file throws an InputError.
 */
export async function* readFiles(paths: readonly string[], options: ReadOptions = {}): AsyncGenerator<Row[]> {
  const ids = options.idsAsWritten ? undefined : new DistinctIds();
  for (const [fileNumber, path] of paths.entries()) {
    // A pipe may be a live feed, whose rows cannot wait.
    const mayWait = !isPipe(path);
    for await (const rows of labelled(datedRows(path, options), options)) {
      const ready = ids?.mend(rows, fileNumber, mayWait) ?? rows;
      if (ready.length > 0) yield ready;
    }
    const rest = ids?.giveUp() ?? [];
    if (rest.length > 0) yield rest;
  }
}

/** A whole file as text: unzipped, with no byte-order mark, and with \n for every line end. */
export async function readTextFile(path: string, encoding?: string): Promise<string> {
  return wholeText(await openText(path, encoding));
}

/** A list that goes with the posts. It is UTF-8, whatever `--encoding` says of them. */
export function readListFile(path: string): Promise<string> {
  return readTextFile(path).catch((error: unknown) => {
    throw error instanceof EncodingError ? new InputError(`${error.fault}; save the file as UTF-8`) : error;
  });
}
