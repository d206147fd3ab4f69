import { objectIn } from '../json.js';
import type { PostParts } from '../parts/post-parts.js';
import { unguarded } from './csv-lines.js';

/** The columns that moodwire names in an export of posts, in one of reviews, and in `score --csv`. */
const CSV_HEADERS = [
  /^id,created_at,text,label,score,topics,aspects,(?:\w+,)*?reviewed(?:,edited_at,reviews(?:,repost_of,reply_to,quote_of)?)?(?=,|$)/,
  /^id,text,label,topic,model_label,random(?=,|$)/,
  /^id,created_at,author,text,label,score,topic,topic_label,(?:\w+,)*?fields(?:,edited_at(?:,repost_of,reply_to,quote_of)?)?(?=,|$)/,
];
const PARQUET_HEADER = /^id,created_at,text,label,score,topics,(?:\w+,)*drivers,.*/;

/** A table that moodwire wrote. Its ids are true, and its text has no escapes but the guard against formulas. */
export interface OwnTable {
  /** Columns past these are the user's own. */
  width: number;
  unescaped(cell: string): string;
  /** Adds what only these tables hold to a row's parts. */
  addParts(cells: string[], parts: PostParts): void;
}

export function ownTable(header: readonly string[] = []): OwnTable | undefined {
  const line = header.join();
  const isParquet = PARQUET_HEADER.test(line);
  const named = isParquet ? header : CSV_HEADERS.flatMap((opening) => opening.exec(line) ?? [])[0]?.split(',');
  if (!named) return undefined;
  const width = named.length;
  const [topicLabel, reviews, fields] = ['topic_label', isParquet ? 'reviewed' : 'reviews', 'fields'].map((name) =>
    named.indexOf(name),
  );
  // An own column that is named as one of ours is written as `fields.NAME`.
  const ownNames = header.slice(width).map((name) => unguarded(name).replace(/^fields\./, ''));
  return {
    width,
    unescaped: isParquet ? (cell) => cell : unguarded,
    addParts(cells, parts) {
      if (cells[topicLabel]) parts.label = cells[topicLabel];
      parts.reviews = cells[reviews];
      const own = Object.fromEntries(ownNames.map((name, at) => [name, cells[width + at]]));
      parts.fields = { ...objectIn(cells[fields]), ...own, ...objectIn(parts.fields) };
    },
  };
}
