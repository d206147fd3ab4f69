import { arePythonBytes, characterOf, fromPythonBytes } from '../parts/python-text.js';

type Unescape = (cell: string) => string;

const R_CHARACTER = /<U\+(00(?:0[\dA-F]|10)[\dA-F]{4}|[\dA-F]{4})>/g;
/** R writes each byte of a character that it cannot convert, some as <e2> and some as <U+0080>. */
const R_BYTES = /(?:<[c-f][\da-f]>(?:<[89ab][\da-f]>|<U\+00[89AB][\dA-F]>){1,3})+/g;
const EMOJI = /[\u{1F000}-\u{1FAFF}]/u;
const NOT_ASCII = /[^\p{ASCII}]/u;
const UNICODE_ESCAPE = /\\(?:u([\da-fA-F]{4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4}))/g;
const WINDOWS_PATH = /\b[C-E]:\\[a-z]\S*/;
const LINE_BREAK_OR_PATH = new RegExp(String.raw`(${WINDOWS_PATH.source})|(?:\\r)?\\n`, 'g');
/** What an author who meant a backslash would hardly write. */
const SURE_LINE_BREAK = /\\n(?:\\n|[A-Z#@]|http)|[.!?,]\\n/;

// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids them in a string.
const JSON_STRING = /^"[^"\\\0-\x1f]*(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})[^"\\\0-\x1f]*)*"$/;

/** Whether a column was written as JSON, cell by cell. One post alone may well be a quotation. */
export function areJsonStrings(sample: readonly string[]): boolean {
  const cells = sample.filter((cell) => cell !== '' && cell !== 'null');
  return cells.length > 1 && cells.every((cell) => JSON_STRING.test(cell));
}

export const fromJsonString: Unescape = (cell) =>
  cell === 'null' ? '' : JSON_STRING.test(cell) ? JSON.parse(cell) : cell;

/** SemEval's older files, TweetEval and some scripts spell characters as \u2019. */
export const withoutUnicodeEscapes: Unescape = (cell) =>
  cell.includes('\\') ? cell.replace(UNICODE_ESCAPE, (_, short, long) => characterOf(short ?? long)) : cell;

const withLineBreaks: Unescape = (cell) =>
  cell.includes('\\n') ? cell.replace(LINE_BREAK_OR_PATH, (_, path) => path ?? '\n') : cell;

function fromRBytes(run: string): string {
  const hex = run.replace(/U\+00|[<>]/g, '').toLowerCase();
  // An emoji may be written as its two UTF-16 halves, each in three bytes, which UTF-8 does not allow.
  return hex.replace(/ed([ab].)(..)|(?:(?!ed[ab])..)+/g, (bytes, high, low) =>
    high
      ? String.fromCharCode(0xd000 + (Number.parseInt(high, 16) % 64) * 64 + (Number.parseInt(low, 16) % 64))
      : Buffer.from(bytes, 'hex').toString(),
  );
}

const fromR: Unescape = (cell) =>
  cell.includes('<') ? cell.replace(R_BYTES, fromRBytes).replace(R_CHARACTER, (_, hex) => characterOf(hex)) : cell;

/**
 * Undoes a collector's escapes in one column, once its cells show that it is so written. A tool that escapes a kind of
 * character leaves none as it is, so one real emoji or line break shows that the backslashes are the authors'.
 */
export function unescaperFor(sample: readonly string[], escapesLineBreaks = false): Unescape {
  if (arePythonBytes(sample.filter(Boolean))) return fromPythonBytes;
  let [hasEmoji, isAscii, hasLineBreak, hasUnicodeEscape] = [false, true, false, false];
  let lineBreakSigns = 0;
  const see = (cell: string): void => {
    hasEmoji ||= EMOJI.test(cell);
    isAscii &&= !NOT_ASCII.test(cell);
    hasLineBreak ||= cell.includes('\n');
    if (!cell.includes('\\')) return;
    hasUnicodeEscape ||= cell.search(UNICODE_ESCAPE) >= 0;
    if (!WINDOWS_PATH.test(cell)) lineBreakSigns += SURE_LINE_BREAK.test(cell) ? 2 : Number(/\S\\n/.test(cell));
  };
  for (const cell of sample) see(cell);
  // The sample's cells come again, and must not count twice.
  let repeats = sample.filter(Boolean).length;
  return (cell) => {
    if (repeats-- <= 0) see(cell);
    const escapesUnicode = isAscii && hasUnicodeEscape;
    let text = hasEmoji ? cell : fromR(cell);
    if (escapesUnicode) text = withoutUnicodeEscapes(text);
    return escapesLineBreaks || (!hasLineBreak && (escapesUnicode || lineBreakSigns > 1)) ? withLineBreaks(text) : text;
  };
}
