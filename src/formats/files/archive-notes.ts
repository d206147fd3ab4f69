import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../../errors.js';
import { type Json, listOf } from '../json.js';
import { parseDateMs } from '../parts/dates.js';
import type { Post } from '../post.js';
import { openText, wholeText } from './open-text.js';
import type { ReadOptions, TextFile } from './row.js';

const OPENING_LENGTH = 20;

/** A reply's leading handles are in the tweet but not in its note. */
const openingOf = (text: string): string =>
  text
    .replaceAll('\u00A0', ' ')
    .replace(/^(?:@\w+ )+/, '')
    .split(/https?:/)[0]
    .slice(0, OPENING_LENGTH);

/**
 * An archive cuts long posts in tweets.js, and keeps them whole in note-tweet.js under ids of their own. The
 * function that this gives mends a post, by its time and its opening words.
 */
export async function archiveNotes(file: TextFile, options: ReadOptions): Promise<((post: Post) => void) | undefined> {
  const path = join(dirname(file.name), 'note-tweet.js');
  if (!file.head.startsWith('window.YTD.tweet') || !existsSync(path)) return undefined;
  const source = await wholeText(await openText(path, options.encoding));
  let entries: Json[];
  try {
    entries = listOf(JSON.parse(source.slice(source.indexOf('['), source.lastIndexOf(']') + 1)));
  } catch {
    throw new InputError(`${path}, which holds the archive's long posts, is not valid JSON`);
  }
  const notes = new Map<string, string>();
  const keyOf = (atMs: number, text: string): string => `${Math.floor(atMs / 1000)} ${openingOf(text)}`;
  for (const entry of entries) {
    const text = entry?.noteTweet?.core?.text;
    if (typeof text === 'string') notes.set(keyOf(parseDateMs(entry.noteTweet.createdAt), text), text);
  }
  return (post) => {
    const { text, createdAtMs = 0 } = post;
    if (!text.includes('…')) return;
    post.text = [0, -1000, 1000].map((skewMs) => notes.get(keyOf(createdAtMs + skewMs, text))).find(Boolean) ?? text;
  };
}
