import { archiveNotes } from './archive-notes.js';
import { JsonRows } from './json-rows.js';
import { JsonSplitter } from './json-splitter.js';
import { mapLines } from './lines.js';
import type { ReadOptions, Row, TextFile } from './row.js';

export async function* readJsonLines(file: TextFile, options: ReadOptions): AsyncGenerator<Row[]> {
  const reader = new JsonRows(file.name, options, file.head);
  yield* mapLines(file, reader.limit, (text, line) => reader.read(text, line), reader.pageBytes);
  reader.checkNamedFields();
}

/** A JSON array, an archive's `window.YTD... = [...]`, or objects one after another over many lines. */
export async function* readJson(file: TextFile, options: ReadOptions): AsyncGenerator<Row[]> {
  const reader = new JsonRows(file.name, options, file.head);
  const opening = /^\s*[\w.]+\s*=(?=\s*\[)/.exec(file.head)?.[0];
  const splitter = new JsonSplitter(reader.limit.bytes, reader.pageBytes, opening);
  const mend = await archiveNotes(file, options);
  for await (const chunk of file.chunks) {
    const rows = reader.readAll(splitter.split(chunk));
    if (mend) for (const row of rows) if (row.kind === 'post') mend(row.post);
    yield rows;
  }
  yield reader.unclosed(splitter);
  reader.checkNamedFields();
}
