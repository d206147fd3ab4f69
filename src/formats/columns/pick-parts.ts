import type { DateOrder } from '../decode-options.js';
import type { Json } from '../json.js';
import { blueskyLink } from '../parts/links.js';
import { isAbsent, isTrue, type PostParts, says, sumOf } from '../parts/post-parts.js';
import { memberReader } from '../parts/python-text.js';
import type { Collector } from './collectors.js';
import type { Columns } from './find-columns.js';
import { joinDate } from './join-date.js';
import { pointerIn } from './pointers.js';
import { SERVICE_MENDS } from './services.js';

const REPOST = /retweet|repost|^share$/i;
const REPLY = /reply|replie[ds]|comment/i;
const QUOTE = /quote/i;

const isBlank = (text: unknown): boolean => text === undefined || text === null || text === '';
const textInCell = memberReader('rawContent', 'fullText', 'full_text', 'content');
const textOfOriginal = (post: Json): unknown =>
  typeof post === 'string'
    ? textInCell(post)
    : (post?.rawContent ?? post?.fullText ?? post?.full_text ?? post?.content);

type Key = number | string;
export type PartsPicker = (record: Json) => PostParts;

const BASIC_ROLES = ['text', 'id', 'date', 'edited', 'author', 'lang', 'label', 'topic'];

/** Makes a function that takes the parts of a post out of a row of cells, or out of a JSON object. */
export function partsPicker(columns: Columns<Key>, collector?: Collector, order?: DateOrder): PartsPicker {
  const { text, id, date, edited, author, lang, label, topic } = columns;
  const hasMore = collector !== undefined || Object.keys(columns).some((role) => !BASIC_ROLES.includes(role));
  return (record) => {
    const parts: PostParts = {
      text: text === undefined ? undefined : record[text],
      id: id === undefined ? undefined : record[id],
      date: date === undefined ? undefined : record[date],
      edited: edited === undefined ? undefined : record[edited],
      author: author === undefined ? undefined : record[author],
      lang: lang === undefined ? undefined : record[lang],
      label: label === undefined ? undefined : record[label],
      topic: topic === undefined ? undefined : record[topic],
      repost: false,
      reply: false,
      repost_of: undefined,
      reply_to: undefined,
      quote_of: undefined,
      url: undefined,
      followers: undefined,
      engagement: undefined,
      undated: false,
      fields: undefined,
      reviews: undefined,
    };
    if (hasMore) pickMore(parts, record, columns, collector, order);
    return parts;
  };
}

function pickMore(
  parts: PostParts,
  record: Json,
  columns: Columns<Key>,
  collector?: Collector,
  order?: DateOrder,
): void {
  const at = (key: Key | undefined): Json => (key === undefined ? undefined : record[key]);
  const kind = at(columns.kind);
  const repostOf = at(columns.repostOf);
  parts.date = joinDate(parts.date, at(columns.time), at(columns.zone), order);
  const sourceIf = (words: RegExp): unknown => (says(kind, words) ? at(columns.sourceId) : undefined);
  parts.repost_of = pointerIn(repostOf ?? sourceIf(REPOST), at(columns.repostAuthor));
  parts.reply_to = pointerIn(at(columns.replyTo) ?? sourceIf(REPLY), at(columns.replyAuthor));
  parts.quote_of = pointerIn(at(columns.quoteOf) ?? sourceIf(QUOTE), at(columns.quoteAuthor));
  parts.repost = isTrue(at(columns.repost)) || parts.repost_of !== undefined || says(kind, REPOST);
  parts.reply = isTrue(at(columns.reply)) || parts.reply_to !== undefined || says(kind, REPLY);
  parts.url = at(columns.url);
  parts.followers = at(columns.followers);
  parts.engagement =
    at(columns.engagement) ?? sumOf(at(columns.likes), at(columns.reposts), at(columns.replies), at(columns.quotes));
  if (isBlank(parts.text)) parts.text = at(columns.spareText) ?? parts.text;
  const original = parts.repost && (at(columns.originalText) ?? textOfOriginal(repostOf));
  if (original && !isAbsent(original)) parts.text = original;
  const link = blueskyLink(at(columns.uri));
  if (link) {
    parts.id = at(columns.uri);
    parts.url ||= link;
  }
  if (collector?.service) SERVICE_MENDS[collector.service](parts, at(columns.title));
}
