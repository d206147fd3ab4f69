import { statSync } from 'node:fs';
import { InputError } from '../../errors.js';
import { parseAspectFile } from '../aspects/aspect-file.js';
import { arePythonBytes, fromPythonBytes } from '../parts/python-text.js';
import { toPost } from '../parts/to-post.js';
import { detectFormat } from './detect-format.js';
import { readJson, readJsonLines } from './json-files.js';
import { displayName, openBytes, prepended } from './open-bytes.js';
import { textOf, wholeText } from './open-text.js';
import { type ReadOptions, type Row, type TextFile, toRow } from './row.js';
import { readDong, readPlainText, readTweetEval } from './text-rows.js';

const READERS = { jsonl: readJsonLines, json: readJson, text: readPlainText, tweeteval: readTweetEval, dong: readDong };

export const canReadAgain = (path: string): boolean =>
  path !== '-' && statSync(path, { throwIfNoEntry: false })?.isFile() === true;

/** A script that prints encoded text writes b'…' around every post. The first posts tell. */
async function* withoutPythonBytes(batches: AsyncIterable<Row[]>): AsyncGenerator<Row[]> {
  let areBytes: boolean | undefined;
  for await (const rows of batches) {
    const posts = areBytes === false ? [] : rows.flatMap((row) => (row.kind === 'post' ? row.post : []));
    if (posts.length > 0) areBytes ??= arePythonBytes(posts.map(({ text }) => text));
    if (areBytes) for (const post of posts) post.text = fromPythonBytes(post.text);
    yield rows;
  }
}

export async function* textRows(file: TextFile, options: ReadOptions): AsyncGenerator<Row[]> {
  const format = options.format ?? detectFormat(file);
  if (format === 'semeval-xml' || format === 'hu-liu') {
    const sentences = await parseAspectFile(await wholeText(file), format, file.name);
    options.onLayout?.(file.name, 'one post a sentence');
    yield sentences.map(({ text }, index) => toRow(toPost({ text }, options), file.name, index + 1));
  } else if (format === 'csv' || format === 'tsv' || format === 'table-or-text') {
    const { findLayout, readCsv } = await import('../tables/csv.js');
    const layout = findLayout(file, options, format !== 'table-or-text' || options.textField !== undefined);
    yield* layout ? readCsv(file, layout, options) : withoutPythonBytes(readPlainText(file, options));
  } else yield* withoutPythonBytes(READERS[format](file, options));
}

/** The rows of one file of any kind. */
export async function* fileRows(path: string, options: ReadOptions): AsyncGenerator<Row[]> {
  const name = displayName(path);
  const bytes = openBytes(path, options.endSignal);
  try {
    const start: Buffer = (await bytes.next()).value;
    const mark = start.toString('latin1', 0, 5);
    if (mark.startsWith('\xD0\xCF\x11\xE0'))
      throw new InputError(`${name} is an old or password-protected spreadsheet; save it as xlsx or CSV`);
    if (mark.startsWith('PK\x03\x04'))
      yield* (await import('../tables/xlsx.js')).readXlsx(prepended(start, bytes), name, options);
    else if (/^PAR1[^ -~\r\n]/.test(mark)) {
      if (!canReadAgain(path) || /\.gz$/i.test(path))
        throw new InputError(`${name} is Parquet, which is read from its end; name the file itself, not zipped`);
      yield* (await import('../tables/parquet.js')).readParquet(path, options);
    } else yield* textRows(await textOf(name, start, bytes, options.encoding), options);
  } finally {
    await bytes.return(undefined);
  }
}
