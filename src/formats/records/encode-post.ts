import { isoTime } from '../iso-time.js';
import { CARRIED_FIELDS, type Post } from '../post.js';

const dateField = (name: string, ms: number | undefined): string =>
  ms === undefined ? '' : `,"${name}":"${isoTime(ms)}"`;

/** Adds the dates to a post that was encoded without them. */
export function withDates(json: string, createdAtMs?: number, editedAtMs?: number): string {
  const dates = dateField('created_at', createdAtMs) + dateField('edited_at', editedAtMs);
  return dates ? `${json.slice(0, -1)}${dates}}` : json;
}

/** The plain shape, which decodes to the same post. */
export function encodePost(post: Post): string {
  const plain: Record<string, unknown> = { id: post.id, text: post.text, lang: post.lang };
  for (const name of CARRIED_FIELDS) {
    const value = post[name];
    if (value !== undefined && value !== false) plain[name] = value;
  }
  if (post.reviews) plain.reviewed = post.reviews;
  return withDates(JSON.stringify(plain), post.createdAtMs, post.editedAtMs);
}
