import { DEFAULT_MAX_TEXT_LENGTH, type DecodeOptions, MAX_ID_LENGTH, MAX_OWN_FIELDS } from '../decode-options.js';
import { isObject } from '../json.js';
import type { Decoded, Pointer, Post } from '../post.js';
import { AMBIGUOUS_DATE, parseDateMs } from './dates.js';
import { retweetedIn } from './links.js';
import { quoted, reject, skip } from './outcomes.js';
import { countIn, isAbsent, type PointerParts, type PostParts, personOf } from './post-parts.js';
import { reviewsIn } from './reviews-in.js';

const MAX_NAME_LENGTH = 256;
const MAX_LINK_LENGTH = 2048;
const MAX_OWN_VALUE_LENGTH = 1000;
const ROUNDED_BY_SPREADSHEET = /^\d[.,]\d+E\+\d+$/i;
const ENGLISH = /^(?:en|eng|english)(?![a-z])/i;

/** Whether these are the digits that a float prints, past the size at which it holds every whole number. */
function mayBeRounded(digits: string): boolean {
  const float = Number(digits);
  return float > Number.MAX_SAFE_INTEGER && (digits === String(float) || digits === float.toFixed());
}

/** An id that has lost its last digits is no id: it would merge different posts. */
export function idOf(value: unknown): string | undefined {
  if (typeof value === 'number') return Number.isSafeInteger(value) ? String(value) : undefined;
  if (typeof value !== 'string' || isAbsent(value) || (value[1] < '0' && ROUNDED_BY_SPREADSHEET.test(value)))
    return undefined;
  // A data frame writes 12 as 12.0 when its column has gaps.
  if (value[value.length - 2] === '.' && /^\d+\.0$/.test(value))
    return mayBeRounded(value.slice(0, -2)) ? undefined : value.slice(0, -2);
  return value.trim() || undefined;
}

function nameOf(name: unknown): string | undefined {
  if (typeof name === 'number') return String(name);
  return (typeof name === 'string' && name.slice(0, MAX_NAME_LENGTH).trim()) || undefined;
}

function pointerOf(found: PointerParts | undefined, typedAuthor?: string): Pointer | undefined {
  if (!found && !typedAuthor) return undefined;
  const written = idOf(found?.id);
  const id = written && written.length <= MAX_ID_LENGTH ? written : undefined;
  const author = (isAbsent(found?.author) ? undefined : nameOf(personOf(found?.author).name)) ?? typedAuthor;
  return id || author ? { id, author } : undefined;
}

/** A page puts it behind a click, so no other scheme will do. */
function linkOf(value: unknown): string | undefined {
  const link = typeof value === 'string' && value.length <= MAX_LINK_LENGTH ? value.trim() : '';
  return link && /^https?:\/\/[^\s\p{Cc}]+$/iu.test(link) ? link : undefined;
}

function ownFieldsOf(found: unknown): Record<string, string> | undefined {
  if (!isObject(found)) return undefined;
  const entries = Object.entries(found as object)
    .filter(([name, value]) => value !== null && value !== undefined && value !== '' && name.length <= MAX_NAME_LENGTH)
    .slice(0, MAX_OWN_FIELDS)
    .map(([name, value]) => {
      const text = typeof value === 'object' ? JSON.stringify(value) : String(value);
      return [name, text.slice(0, MAX_OWN_VALUE_LENGTH)];
    });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function langOf(value: unknown): string | undefined {
  if (value === 'en') return value;
  if (typeof value !== 'string' || isAbsent(value) || value.length > MAX_NAME_LENGTH) return undefined;
  return ENGLISH.test(value.trim()) ? 'en' : value.trim().toLowerCase() || undefined;
}

function badDate(value: unknown, ms: number): Decoded {
  return ms === AMBIGUOUS_DATE
    ? reject('ambiguous_date', `${quoted(value)} may have the day or the month first; give --date-order dmy or mdy`)
    : reject('bad_date', `${quoted(value)} is not a date; write it as 2027-01-31T09:30:00Z, or give --date-field`);
}

const idTooLong = (): Decoded => reject('id_too_long', `the id is over ${MAX_ID_LENGTH} characters`);

export function toDelete(value: unknown): Decoded {
  const id = idOf(value);
  if (id === undefined) return reject('bad_delete', 'the delete names no post');
  return id.length > MAX_ID_LENGTH ? idTooLong() : { kind: 'delete', id };
}

/** Checks the parts of a post. Every shape of record and every kind of file ends here. */
export function toPost(parts: PostParts, options: DecodeOptions): Decoded {
  const { text } = parts;
  if (text === null) return skip('no_text');
  if (typeof text !== 'string') return reject('bad_text', `the text must be a string, not ${quoted(text ?? null)}`);
  const { maxTextLength = DEFAULT_MAX_TEXT_LENGTH } = options;
  if (text.length > maxTextLength)
    return reject('text_too_long', `the text is over ${maxTextLength} characters (--max-text-length)`);

  const id = idOf(parts.id);
  if (id !== undefined && id.length > MAX_ID_LENGTH) return idTooLong();
  if (options.onDate && typeof parts.date === 'string') options.onDate(parts.date);
  const createdAtMs = isAbsent(parts.date) ? undefined : parseDateMs(parts.date, options.dateOrder);
  if (createdAtMs !== undefined && !(createdAtMs >= 0)) return badDate(parts.date, createdAtMs);
  const editedAtMs = isAbsent(parts.edited) ? undefined : parseDateMs(parts.edited, options.dateOrder);
  if (editedAtMs !== undefined && !(editedAtMs >= 0)) return badDate(parts.edited, editedAtMs);
  const person = personOf(parts.author);
  const original = pointerOf(parts.repost_of, retweetedIn(text));

  // Every post has every key, so that the code downstream sees one object shape.
  const post: Post = {
    id,
    text,
    createdAtMs,
    editedAtMs,
    author: nameOf(person.name),
    lang: langOf(parts.lang),
    repost: parts.repost || original !== undefined || undefined,
    reply: parts.reply || undefined,
    repost_of: original,
    // What a repost seems to answer or quote is its original's.
    reply_to: original ? undefined : pointerOf(parts.reply_to),
    quote_of: original ? undefined : pointerOf(parts.quote_of),
    url: linkOf(parts.url),
    followers: countIn(parts.followers) ?? countIn(person.followers),
    engagement: countIn(parts.engagement),
    undated: parts.undated || undefined,
    fields: ownFieldsOf(parts.fields),
    reviews: reviewsIn(parts.reviews),
  };
  return { kind: 'post', post };
}
