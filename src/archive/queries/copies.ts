import { fingerprintOf } from '../../text/fingerprint.js';
import type { Snapshot } from '../snapshot.js';
import type { Sql } from '../store/sql.js';
import { forEachMatch, type Match, type Texts } from './matches.js';

const TELLING_WORDS = 3;

/** A near-copy keeps one of a text's longest words, so only posts with such a word need a fingerprint. */
function queryFor(text: string): string {
  const words = text.replace(/\S*[/@#&\d]\S*/g, ' ').match(/\p{L}[\p{L}\p{M}'’]*(?<!['’])/gu) ?? [];
  const longest = words.filter((word) => word.length < 100).sort((a, b) => b.length - a.length);
  const telling = longest.slice(0, TELLING_WORDS).map((word) => `"${word}"`);
  return telling.join(' OR ') || 'NOT is:repost';
}

/** Finds the copies and near-copies of each text. A repost is no copy. */
export function forEachCopy(
  snapshot: Snapshot,
  rows: Sql | Texts,
  texts: readonly string[],
  take: (post: Match, place: number) => void,
): Promise<void> {
  const originals = texts.map(fingerprintOf);
  return forEachMatch(snapshot, rows, texts.map(queryFor), (post, place) => {
    if (!post.repost && fingerprintOf(post.text).some((key) => originals[place].includes(key))) take(post, place);
  });
}
