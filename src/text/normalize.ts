import { Ascii, CharClass, CLASS_OF, codeAt, learnCharacter } from './characters.js';
import { grown } from './grown.js';
import { entityDecoder, lazy } from './libraries.js';

/** Feeds that escape twice send `&amp;lt;`. */
const ENTITY = /&(?:amp;){0,3}(#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,30});/iy;

const COMMON_ENTITIES = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'" }));
const SMALL_CAPITALS = 'ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘǫʀꜱᴛᴜᴠᴡxʏᴢ';
const LOOKALIKES = [
  ['‘’‚‛′´ʼʹ＇｀', "'"],
  ['“”„‟″«»', '"'],
  ['‐‑‒−', '-'],
  ['–―', '—'],
  ['❗❕', '!'],
  ['❓❔', '?'],
  ['™℠®©\ufffd', ' '],
  ['\u0085\u2028\u2029', '\n'],
];
/** What may make one character with the one before: accents, some vowel signs, Hangul's letters and kana's voicing. */
const COMPOSING =
  /[\u0300-\u036f\u0653-\u0655\u093c\u09be\u09d7\u0b3e\u0b56\u0b57\u0bbe\u0bd7\u0c56\u0cc2\u0cd5\u0cd6\u0d3e\u0d57\u0dca\u0dcf\u0ddf\u102e\u1161-\u11c2\u3099\u309a\uff9e\uff9f]{1,8}/y;
const FIRST_COMPOSING = 0x300;
const JOINER = 0x200d;
const MAX_REMEMBERED = 20_000;

const invisible = lazy(() => /[\p{DI}\p{Emoji_Modifier}\p{Me}]/u);
const plainForms = new Map<number, string>();

function workOutPlainForm(point: number): string {
  const character = String.fromCodePoint(point);
  const lookalike = LOOKALIKES.find(([forms]) => forms.includes(character));
  if (lookalike) return lookalike[1];
  if (SMALL_CAPITALS.includes(character)) return String.fromCharCode(0x61 + SMALL_CAPITALS.indexOf(character));
  // Letters in black circles and squares have no compatibility form.
  if (point >= 0x1f150 && point <= 0x1f189 && (point - 0x1f150) % 32 < 26)
    return String.fromCharCode(0x41 + ((point - 0x1f150) % 32));
  return invisible().test(character) ? '' : character.normalize('NFKC');
}

function plainForm(point: number): string {
  let form = plainForms.get(point);
  if (form === undefined) {
    if (plainForms.size >= MAX_REMEMBERED) plainForms.clear();
    form = workOutPlainForm(point);
    plainForms.set(point, form);
    for (let at = 0; at < form.length; at++)
      if (CLASS_OF[form.charCodeAt(at)] === CharClass.Unknown) learnCharacter(form.charCodeAt(at));
  }
  return form;
}

const plainFormsOf = (text: string): string =>
  Array.from(text, (character) => plainForm(character.codePointAt(0) as number)).join('');

/** One read past a text's end would slow every later `codeAt` of the process. */
const codeOrZero = (text: string, at: number): number => (at < text.length ? codeAt(text, at) : 0);

function marksAt(text: string, at: number): string {
  COMPOSING.lastIndex = at;
  return (codeOrZero(text, at) >= FIRST_COMPOSING && COMPOSING.exec(text)?.[0]) || '';
}

function decodeEntity(whole: string, name: string): string {
  const common = COMMON_ENTITIES.get(name);
  if (common) return common;
  const decoded = entityDecoder().decodeHTMLStrict(`&${name};`);
  if (decoded === `&${name};`) return whole.length > decoded.length ? decoded : whole;
  return plainFormsOf(decoded);
}

const isPictograph = (code: number): boolean => (code >= 0x2190 && code < 0x2c00) || (code >= 0xd83c && code <= 0xd83e);

/** Whether a text is in its plainest spelling already, as most are. Only ASCII takes one byte a character. */
export function isPlain(text: string): boolean {
  return Buffer.byteLength(text) === text.length && !(text.includes('&') && /&#?\w{1,31};/.test(text));
}

/** Rewrites a text in its plainest spelling, and remembers where each character came from. */
export class Normalizer {
  /** For each offset in the last result, and for its end, the offset in the original. */
  origins = new Int32Array(0);

  normalize(text: string): string {
    let result = '';
    let copiedTo = 0;
    let length = 0;
    this.reserve(text.length + 1);
    for (let at = 0, end = text.length; at < end; ) {
      const code = codeAt(text, at);
      if (code < 0x80 && code !== Ascii.Ampersand && codeOrZero(text, at + 1) < FIRST_COMPOSING) {
        this.origins[length++] = at++;
        continue;
      }
      let form = '&';
      let width = 1;
      if (code === Ascii.Ampersand) {
        ENTITY.lastIndex = at;
        const entity = ENTITY.exec(text);
        if (entity) [form, width] = [decodeEntity(entity[0], entity[1]), entity[0].length];
      } else if (code === JOINER && isPictograph(codeOrZero(text, at + 1))) {
        form = '\u200d';
      } else {
        const point = text.codePointAt(at) as number;
        form = plainForm(point);
        width = point > 0xffff ? 2 : 1;
        const marks = marksAt(text, at + width);
        if (marks) [form, width] = [plainFormsOf((form + marks).normalize('NFKC')), width + marks.length];
      }
      this.reserve(length + form.length + text.length - at + 1);
      for (let unit = 0; unit < form.length; unit++) this.origins[length++] = at;
      if (form.length !== width || !text.startsWith(form, at)) {
        result += text.slice(copiedTo, at) + form;
        copiedTo = at + width;
      }
      at += width;
    }
    this.origins[length] = text.length;
    return result + text.slice(copiedTo);
  }

  private reserve(length: number): void {
    if (length > this.origins.length) this.origins = grown(this.origins, length);
  }
}
