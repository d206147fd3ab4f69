import { entityDecoder } from '../../text/libraries.js';
import { isObject, type Json, listOf } from '../json.js';
import { type PointerParts, type RecordContent, sumOf } from '../parts/post-parts.js';

const TAG = /<(\/?)(\w+)([^<>\w][^<>]*)?>/g;
const BLOCKS = new Set(['p', 'li', 'blockquote', 'pre']);

/** Links and hashtags are split across spans, so a tag leaves no space behind. */
export function textOfHtml(html: string): string {
  let text = '';
  let end = 0;
  let hidden: { name: string; depth: number } | undefined;
  for (const { 0: tag, 1: slash, 2: name, 3: attributes, index } of html.matchAll(TAG)) {
    if (!hidden) text += html.slice(end, index);
    end = index + tag.length;
    if (hidden) {
      if (name === hidden.name) hidden.depth += slash ? -1 : 1;
      if (hidden.depth === 0) hidden = undefined;
    } else if (attributes?.includes('quote-inline')) hidden = { name, depth: 1 };
    else if (name === 'br' || (slash && BLOCKS.has(name))) text += '\n';
  }
  return entityDecoder()
    .decodeHTMLStrict(text + html.slice(end))
    .trim();
}

const isPublic = (status: Json): boolean => (status.visibility ?? 'public') === 'public';

const pointerTo = (status: Json): PointerParts => ({ id: status.id ?? status.uri, author: status.account?.acct });

function parentOf({ in_reply_to_id: id, in_reply_to_account_id: accountId, account, mentions }: Json): PointerParts {
  return { id, author: [account, ...listOf(mentions)].find((person) => accountId && person?.id === accountId)?.acct };
}

function quoteIn({ quote }: Json): PointerParts | undefined {
  if (!quote?.quoted_status) return quote ? { id: quote.quoted_status_id } : undefined;
  return isPublic(quote.quoted_status) ? pointerTo(quote.quoted_status) : undefined;
}

const handleOf = (actor: string): string => actor.replace(/^https?:\/\/([^/]+)\/users\/([^/]+)$/, '$2@$1');

/** An archive names a post by its address, which holds its author's. */
function pointerAt(address: unknown): PointerParts | undefined {
  if (typeof address !== 'string') return undefined;
  const actor = /^(https?:\/\/[^/]+\/users\/[^/]+)\/statuses\//.exec(address)?.[1];
  return { id: address, author: actor && handleOf(actor) };
}

/** The id is the server's own, not the federated `uri`, because that is all that a delete carries. */
function readStatus(status: Json): RecordContent {
  const original = status.reblog ?? status;
  if (!isPublic(status) || !isPublic(original)) return { skipped: 'not_public' };
  return {
    id: status.id ?? status.uri,
    text: typeof original.content === 'string' ? textOfHtml(original.content) : original.content,
    date: status.created_at,
    edited: status.edited_at,
    author: status.account?.acct ?? status.account,
    lang: original.language,
    repost: original !== status,
    reply: Boolean(status.in_reply_to_id),
    repost_of: original === status ? undefined : pointerTo(original),
    reply_to: status.in_reply_to_id ? parentOf(status) : undefined,
    quote_of: quoteIn(status),
    url: original.url ?? original.uri,
    followers: status.account?.followers_count,
    engagement: sumOf(status.favourites_count, status.reblogs_count, status.replies_count, status.quotes_count),
  };
}

/** Streaming events, and statuses on their own. */
export function readMastodon(json: Json): RecordContent | undefined {
  if (json.content !== undefined && (isObject(json.account) || (json.visibility && json.uri))) return readStatus(json);
  if (typeof json.event !== 'string') return undefined;
  if (typeof json.payload !== 'string' && !Array.isArray(json.stream) && !json.payload?.account)
    return json.event === 'filters_changed' ? { skipped: 'control' } : undefined;
  if (json.event === 'delete') return { deleted: json.payload };
  if (json.event !== 'update' && json.event !== 'status.update') return { skipped: 'control' };
  return readStatus(typeof json.payload === 'string' ? JSON.parse(json.payload) : json.payload);
}

/** An entry of an archive's outbox.json. A boost there is only a link. */
export function readActivity({ type, actor, object }: Json): RecordContent | undefined {
  if (typeof actor !== 'string' || (type !== 'Create' && type !== 'Announce') || !object) return undefined;
  if (typeof object.content !== 'string' || type === 'Announce') return { skipped: 'no_text' };
  if (![object.to].flat().some((to) => typeof to === 'string' && /[#:]Public$/.test(to)))
    return { skipped: 'not_public' };
  return {
    id: object.id,
    text: textOfHtml(object.content),
    date: object.published,
    edited: object.updated,
    author: handleOf(actor),
    lang: Object.keys(object.contentMap ?? {})[0],
    reply: Boolean(object.inReplyTo),
    reply_to: pointerAt(object.inReplyTo),
    quote_of: pointerAt(object.quote ?? object.quoteUri),
    url: object.url ?? object.id,
    engagement: sumOf(object.likes?.totalItems, object.shares?.totalItems),
  };
}
