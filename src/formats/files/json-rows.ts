import { InputError } from '../../errors.js';
import { JsonDecoder, malformed } from '../json/json-decoder.js';
import { isObject, type Json, parseExactly } from '../json.js';
import { orderOf } from '../parts/dates.js';
import { reject } from '../parts/outcomes.js';
import type { PostParts } from '../parts/post-parts.js';
import type { Decoded } from '../post.js';
import { frameIn, frameReader } from '../tables/frames.js';
import { type JsonItem, JsonSplitter } from './json-splitter.js';
import { SizeLimit } from './lines.js';
import { itemsOf, listOpeningIn } from './pages.js';
import { type ReadOptions, type Row, toRow } from './row.js';
import { tooLargeToHold, wholeFileBytes } from './whole-file.js';

const NUMBERED_DATE = /(?<=(?:date|time|created|posted|published)\w{0,9}": ?")\d\d?[./-]\d\d?[./-]\d\d[^"]{0,30}/gi;

const STRING_OR_NAN = /("[^"\\]*(?:\\.[^"\\]*)*"?)|-?\b(?:NaN|Infinity)\b/g;

const LONG_INTEGER = /[:,[]\s*-?\d{16}/;

const UNNAMED = reject('unknown_shape', 'a list of values with no names; save the rows as objects, or as CSV');

const CUT_SHORT = reject('malformed_json', 'the text ends before a bracket or a quote is closed');

/** Turns the text of one JSON value into rows: one, or many for a page of results or a data frame. */
export class JsonRows {
  readonly limit: SizeLimit;
  /** The limit on a page, which holds many records. */
  readonly pageBytes: number;
  private readonly options: ReadOptions;
  private readonly decoder: JsonDecoder;
  private hasLabels?: boolean;
  /** Deletes and control frames have none of a post's fields. */
  private hasPosts = false;
  private isDescribed = false;
  private isSalvaging = false;
  private isNumbered?: boolean;

  /** `head` is the start of the file, whose dates may settle the order of day and month. */
  constructor(
    private readonly name: string,
    options: ReadOptions,
    private readonly head = '',
  ) {
    this.options = { ...options, dateOrder: options.dateOrder ?? orderOf(head.match(NUMBERED_DATE) ?? []) };
    this.limit = new SizeLimit(options);
    this.pageBytes = Math.max(this.limit.bytes, wholeFileBytes());
    this.decoder = new JsonDecoder(this.options);
  }

  read(source: string, line: number): Row | Row[] | undefined {
    if (source.length > this.pageBytes) return this.tooLarge('the JSON value', line);
    const refusal = this.limit.refusal(source);
    let value: Json;
    try {
      // Labels would be left out of a brief status. What is too large for a record is a page, worth parsing only once.
      if (this.hasLabels === false) value = this.decoder.briefStatus(source);
      value ??= refusal ? parseExactly(source) : JSON.parse(source);
    } catch (error) {
      if (source.trim() === '') return undefined;
      // Lines copied out of an array keep their commas.
      if (source.trimEnd().endsWith('},')) return this.read(source.trimEnd().slice(0, -1), line);
      // Python writes NaN and Infinity, which JSON lacks.
      const mended = /NaN|Infinity/.test(source) ? source.replace(STRING_OR_NAN, (_, text) => text ?? 'null') : source;
      if (mended !== source) return this.read(mended, line);
      return this.salvaged(source, line) ?? toRow(refusal ?? malformed(error), this.name, line);
    }
    const decoded = this.decoder.decode(value, source);
    const isOnePost = decoded.kind === 'delete' || (decoded.kind === 'post' && decoded.post.id !== undefined);
    if (!isOnePost && typeof value === 'object' && value) {
      const exactly = (): Json => (refusal || !LONG_INTEGER.test(source) ? value : parseExactly(source));
      const rows = this.rowsWithin(value, exactly, line, decoded);
      if (rows) return rows;
    }
    return refusal ? toRow(refusal, this.name, line) : this.rowOf(value, line, decoded);
  }

  readAll(items: JsonItem[]): Row[] {
    const rows: Row[] = [];
    for (const { text, line } of items) this.limit.collect(rows, this.read(text, line), text);
    return rows;
  }

  /** The rows of what a list has left open at its end. */
  unclosed(splitter: JsonSplitter): Row[] {
    const { text, line } = splitter.unclosed();
    if (line === 0) return [];
    return this.salvaged(text, line) ?? [this.limit.withRaw(toRow(CUT_SHORT, this.name, line), text)];
  }

  rowOf(value: Json, line: number, decoded = this.decoder.decode(value)): Row {
    this.hasPosts ||= isObject(value) && (decoded.kind === 'post' || decoded.kind === 'reject');
    if (decoded.kind === 'post' && !this.isDescribed) {
      this.isDescribed = true;
      this.options.onLayout?.(this.name, this.decoder.describe(value, this.options.needsLabels));
    }
    if (decoded.kind !== 'post' || !isObject(value)) return toRow(decoded, this.name, line);
    const { id, label, topic }: PostParts = this.hasLabels === false ? {} : this.decoder.fields.find(value);
    // A list is an export, as a table is. Lines may be a feed with ids of its own, unless they count from the start.
    this.isNumbered ??= !this.options.idField && typeof id === 'number' && (id <= 1 || /^\s*\[/.test(this.head));
    this.hasLabels ??= this.options.needsLabels === true || (label ?? topic) !== undefined;
    return toRow(decoded, this.name, line, label, topic, this.isNumbered ? 'json' : undefined);
  }

  /** One record may lack a field that the user named. If all of them do, the name is wrong. */
  checkNamedFields(): void {
    const path = this.decoder.fields.unfoundPath;
    if (path !== undefined && this.hasPosts)
      throw new InputError(`${this.name}: no record has a field called "${path}"`);
  }

  private rowsWithin(value: Json, exactly: () => Json, line: number, { kind }: Decoded): Row[] | undefined {
    if (Array.isArray(value) && !value.some(isObject) && value.length > 0) return [toRow(UNNAMED, this.name, line)];
    const items = itemsOf(value);
    const mayBeFrame = kind !== 'post' && isObject(value) && (!items || !isObject(items[0]));
    const frame = mayBeFrame && frameIn(exactly());
    if (frame && this.decoder.findsTextIn(frame.header))
      return frameReader(this.name, frame.header, this.rowOf.bind(this), this.options)(frame.records);
    // A page may have a `message` of its own, and a post may have a list.
    if (!items || (kind === 'post' && !(isObject(items[0]) && this.decoder.decode(items[0]).kind === 'post')))
      return undefined;
    return this.rowsOfPage(itemsOf(exactly()) ?? [], line);
  }

  private rowsOfPage(items: Json[], line: number): Row[] {
    const rows: Row[] = [];
    // Any number of reposts may take their text from one original.
    let room = 2 * this.pageBytes;
    for (const item of items) {
      const row = this.rowOf(item, line);
      if (row.kind === 'post') room -= row.post.text.length;
      else if (row.kind === 'reject' && row.reason !== 'too_deep') {
        row.detail = `item ${rows.length + 1}: ${row.detail}`;
        this.limit.withRaw(row, JSON.stringify(item?.includes && item.data ? item.data : item));
      }
      if (room < 0) return [this.tooLarge('the text of the page', line)];
      rows.push(row);
    }
    return rows;
  }

  private tooLarge(what: string, line: number): Row {
    return toRow(reject('record_too_large', tooLargeToHold(what, this.pageBytes)), this.name, line);
  }

  /** The sound posts of a page that is not valid as a whole. */
  private salvaged(source: string, line: number): Row[] | undefined {
    const opening = listOpeningIn(source);
    if (opening === undefined || this.isSalvaging) return undefined;
    const splitter = new JsonSplitter(this.limit.bytes, this.pageBytes, source.slice(0, opening), line, true);
    this.isSalvaging = true;
    const rows = [...this.readAll(splitter.split(source)), ...this.unclosed(splitter)];
    this.isSalvaging = false;
    return rows;
  }
}
