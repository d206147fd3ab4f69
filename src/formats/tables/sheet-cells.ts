import { decodeXML } from 'entities/decode';
import { wholeFileBytes } from '../files/whole-file.js';
import { isoTime } from '../iso-time.js';
import { characterOf } from '../parts/python-text.js';
import type { CellRow } from './table-layout.js';

/** What the cells of all a workbook's sheets refer to. */
interface SharedParts {
  texts: string[];
  /** By the number of a style. */
  isDateStyle: boolean[];
  /** The day that is numbered 0. */
  epochMs: number;
}

const DAY_SECONDS = 86_400;
/** About the year 9999. */
const MOST_DAYS = 2_950_000;
const PIECE_BYTES = 65_536;
/** A text is stored once however many cells have it, and an empty cell not at all. */
const MOST_UNPACKING = 100;
const COMMENT_OR_CDATA = /<!--.*?(?:-->|$)|<!\[CDATA\[(.*?)(?:\]\]>|$)/gs;
/** The opening tags that hold cells, each with its attributes and text. An XML parser takes three times as long. */
const TAG = /<(?:\w+:)?(c|v|t|row|si|rPh)(\s[^<>]*)?\/?>([^<]*)/g;
const PLACE = /\sr\s*=\s*["']([A-Z]{0,3})(\d+)/;
const TYPE = /\st\s*=\s*["'](\w+)/;
const STYLE = /\ss\s*=\s*["'](\d+)/;

export class TooLargeError extends Error {}

const escapeText = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** A sheet is mostly markup, and is not held as text all at once. */
function* pieces(xml: Buffer): Generator<string> {
  // What looks like a tag may stand inside a comment or a CDATA section, so a part that has one cannot be cut.
  if (xml.includes('<!')) return yield String(xml).replace(COMMENT_OR_CDATA, (_, text = '') => escapeText(text));
  for (let start = 0, end = 0; start < xml.length; start = end) {
    end = xml.indexOf('</', start + PIECE_BYTES);
    if (end < 0) end = xml.length;
    yield xml.toString('utf8', start, end);
  }
}

function textIn({ 3: escaped }: RegExpExecArray): string {
  const text = escaped.includes('&') ? decodeXML(escaped) : escaped;
  // Excel writes a control character as _x000D_.
  return text.includes('_x') ? text.replace(/_x([\dA-Fa-f]{4})_/g, (_, hex) => characterOf(hex)) : text;
}

/** A text may come in runs of different fonts, and be followed by its pronunciation in `rPh`. */
export function sharedTexts(xml: Buffer): string[] {
  const texts: string[] = [];
  let isOpen = false;
  for (const piece of pieces(xml)) {
    for (const tag of piece.matchAll(TAG)) {
      if (tag[1] === 'si') texts.push('');
      if (tag[1] !== 't') isOpen = tag[1] === 'si';
      else if (isOpen) texts[texts.length - 1] += textIn(tag);
    }
  }
  return texts;
}

/** A number stays as it is written, so that an id keeps its digits. */
function cellWith(value: string, attributes: string, { texts, isDateStyle, epochMs }: SharedParts): string {
  const type = TYPE.exec(attributes)?.[1] ?? 'n';
  if (value.trim() === '' || type === 'e') return '';
  if (type === 's') {
    const text = texts[Number(value)];
    if (text === undefined) throw new Error('a cell names a text that it lacks');
    return text;
  }
  if (type === 'b') return String(value === '1');
  const days = type === 'n' && isDateStyle[Number(STYLE.exec(attributes)?.[1])] ? Number(value) : Number.NaN;
  if (!(Math.abs(days) < MOST_DAYS)) return value;
  // A fraction of a day is not exact, and a time with no date falls on day zero.
  const time = isoTime(epochMs + Math.round(days * DAY_SECONDS) * 1000);
  return time < '1905' ? time.slice(11, 19) : time.slice(0, 19).replace('T', ' ');
}

function columnNamed(letters: string): number {
  let column = 0;
  for (let at = 0; at < letters.length; at++) column = column * 26 + letters.charCodeAt(at) - 64;
  return column - 1;
}

/** The rows of a sheet that hold anything. A cell that holds nothing is a hole in its row. */
export function* sheetRows(xml: Buffer, shared: SharedParts): Generator<CellRow> {
  let row: CellRow = { cells: [], line: 0 };
  let column = -1;
  let cellAttributes = '';
  let isOpen = false;
  let width = 0;
  let room = wholeFileBytes();
  for (const piece of pieces(xml)) {
    room += MOST_UNPACKING * piece.length;
    for (const tag of piece.matchAll(TAG)) {
      if (room < 0) throw new TooLargeError(`its cells take over ${MOST_UNPACKING} times its unzipped size`);
      const { 1: name, 2: attributes = '' } = tag;
      if (name === 'row') {
        width = Math.max(width, row.cells.length);
        if (row.cells.length > 0) {
          room -= width;
          yield row;
        }
        row = { cells: [], line: Number(PLACE.exec(attributes)?.[2] ?? row.line + 1) };
        column = -1;
      } else if (name === 'c') {
        const letters = PLACE.exec(attributes)?.[1];
        column = letters ? columnNamed(letters) : column + 1;
        cellAttributes = attributes;
      } else if (name === 'v') {
        row.cells[column] = cellWith(textIn(tag), cellAttributes, shared);
        room -= row.cells[column].length;
      } else if (name === 't' && isOpen) row.cells[column] = (row.cells[column] ?? '') + textIn(tag);
      if (name !== 't') isOpen = name === 'c';
    }
  }
  if (row.cells.length > 0) yield row;
}
