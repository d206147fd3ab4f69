import { describeColumns } from '../columns/describe.js';
import { type PartsPicker, partsPicker } from '../columns/pick-parts.js';
import { foldName } from '../columns/roles.js';
import { isCodeFence } from '../files/code-fence.js';
import { SIGNED_SCALE, STANFORD_SCALE } from '../files/labels.js';
import { SizeLimit } from '../files/lines.js';
import { type ReadOptions, type Row, toRow } from '../files/row.js';
import { orderOf } from '../parts/dates.js';
import { idInLink, xLink } from '../parts/links.js';
import { reject, skip } from '../parts/outcomes.js';
import { isAbsent, type PostParts } from '../parts/post-parts.js';
import { idOf, toPost } from '../parts/to-post.js';
import type { Decoded } from '../post.js';
import type { CellSink } from './cell-splitter.js';
import { areJsonStrings, fromJsonString, unescaperFor, withoutUnicodeEscapes } from './escapes.js';
import { type OwnTable, ownTable } from './own-table.js';
import type { TableLayout } from './table-layout.js';

const RULE = /^\s*:?[-=]{3,}:?\s*$/;

/** SemEval's files are not quoted, but a copy that went through a spreadsheet has doubled quotes. */
function semevalText(cell: string): string {
  const isQuoted = cell.includes('""') && /^"[^"]*(?:""[^"]*)+"$/.test(cell);
  return withoutUnicodeEscapes(isQuoted ? cell.slice(1, -1).replaceAll('""', '"') : cell);
}

/** A line drawn under a header, or around a table that was copied out of Markdown. */
const isDrawing = (cells: string[], text = ''): boolean =>
  cells.length === 1 ? isCodeFence(cells[0]) : RULE.test(text) && cells.every((cell) => /^[\s:=-]*$/.test(cell));

/** A spreadsheet keeps 15 digits of a number, and fills up with zeros. */
const areRounded = (ids: string[]): boolean => ids.length > 1 && ids.every((id) => /^\d{15,}000$/.test(id));

/** Turns a table's rows of cells into posts. */
export class TableRows implements CellSink {
  private rows: Row[] = [];
  private readonly options: ReadOptions;
  private readonly limit: SizeLimit;
  private readonly pick: PartsPicker;
  private readonly own: [name: string, column: number][];
  private readonly unescapers: [column: number, unescaped: (cell: string) => string][] = [];
  private readonly idSource: Row['idSource'];
  private readonly ours: OwnTable | undefined;

  constructor(
    private readonly name: string,
    private readonly layout: TableLayout,
    options: ReadOptions,
  ) {
    const { header, sample, collector, corpus } = layout;
    const ours = ownTable(header);
    this.ours = ours;
    const asWritten = (column: number): string[] => sample.map((cells) => cells[column] ?? '');
    this.own = (options.fields ?? []).map((field) => [field, header?.map(foldName).indexOf(foldName(field)) ?? -1]);
    const used = new Set([...Object.values(layout.columns), ...this.own.map(([, column]) => column)]);
    const inJson = [...used].filter((column) => !ours && areJsonStrings(asWritten(column)));
    const cellsIn = (column = -1): string[] =>
      inJson.includes(column) ? asWritten(column).map(fromJsonString) : asWritten(column);
    for (const column of inJson) this.unescapers.push([column, fromJsonString]);
    const columns = { ...layout.columns };
    if (ours) for (let column = 0; column < layout.width; column++) this.unescapers.push([column, ours.unescaped]);
    else if (areRounded(cellsIn(columns.id).filter(Boolean))) delete columns.id;
    this.options = { ...options, dateOrder: options.dateOrder ?? orderOf(cellsIn(columns.date)) };
    this.pick = partsPicker(columns, collector, this.options.dateOrder);
    this.limit = new SizeLimit(options);
    const hasTrueIds =
      ours || corpus || options.idField || columns.edited !== undefined || collector?.service === 'reddit';
    this.idSource = hasTrueIds ? undefined : 'table';
    for (const column of [columns.text, columns.spareText, columns.title, columns.originalText, columns.author])
      if (!corpus && !ours && column !== undefined)
        this.unescapers.push([column, unescaperFor(cellsIn(column), collector?.escapesLineBreaks)]);
    const named = Object.entries(columns).map(([role, column]) => [role, header?.[column].trim() || column]);
    options.onLayout?.(name, describeColumns(Object.fromEntries(named), collector, options.needsLabels));
  }

  row(cells: string[], line: number): void {
    const { width, header, firstLine, delimiter } = this.layout;
    if (line < firstLine) return;
    const textColumn = this.layout.columns.text ?? 0;
    // With one column there is nothing to separate, so its commas need no quotes.
    const text = width === 1 ? cells.join(delimiter) : cells[textColumn];
    if ((!text?.trim() && cells.join('').trim() === '') || isDrawing(cells, text)) return;
    if (header && text === header[textColumn] && width > 1 && cells.join().trim() === header.join().trim()) return;
    if (text === undefined || (width > 1 && cells.length > width && cells.slice(width).join('').trim() !== '')) {
      const hint = text === undefined ? '' : '; quote any cell that holds the separator';
      const why = reject('bad_row', `expected ${width} cells, found ${cells.length}${hint}`);
      this.broken(why, line, cells.join(delimiter));
      return;
    }
    cells[textColumn] = text;
    const parts = this.partsOf(cells);
    const decoded = String(parts.text ?? '').trim() === '' ? skip('no_text') : toPost(parts, this.options);
    if (decoded.kind === 'reject') {
      const said = JSON.stringify(parts, (_, part) => part || undefined);
      this.broken(decoded, line, said);
    } else this.rows.push(toRow(decoded, this.name, line, parts.label, parts.topic, this.idSource));
  }

  broken(why: Decoded, line: number, text: string): void {
    if (line >= this.layout.firstLine) this.rows.push(this.limit.withRaw(toRow(why, this.name, line), text));
  }

  take(): Row[] {
    const { rows } = this;
    this.rows = [];
    return rows;
  }

  private partsOf(cells: string[]): PostParts {
    const { corpus } = this.layout;
    for (const [column, unescaped] of this.unescapers) cells[column] &&= unescaped(cells[column]);
    const parts = this.pick(cells);
    if (this.own.length > 0) parts.fields = Object.fromEntries(this.own.map(([name, column]) => [name, cells[column]]));
    this.ours?.addParts(cells, parts);
    if (parts.topic === 'NO_QUERY') parts.topic = undefined;
    if (!isAbsent(parts.url) && idOf(parts.id) === undefined) parts.id = idInLink(parts.url);
    if (!corpus) return parts;
    if (corpus === 'semeval') parts.text = semevalText(parts.text as string);
    parts.label = (corpus === 'stanford' ? STANFORD_SCALE : SIGNED_SCALE)[parts.label as string] ?? parts.label;
    parts.url = xLink(parts.author, parts.id);
    return parts;
  }
}
