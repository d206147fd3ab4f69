import { type Json, listOf } from '../json.js';
import { parseDateMs } from '../parts/dates.js';
import { blueskyLink } from '../parts/links.js';
import { type PointerParts, type PostParts, type RecordContent, sumOf } from '../parts/post-parts.js';

export const POST_COLLECTION = 'app.bsky.feed.post';
/** A client's clock may be a little slow. A post that claims to be older than this is an old post, sent again. */
const MOST_SLOW_MS = 3_600_000;

const withoutScheme = (link: string): string => link.replace(/^(?:https?:\/\/)?(?:www\.)?/i, '');

/** The text shows a link cut short, and a facet holds the whole. Words that merely link somewhere stay words. */
function textOf({ text = null, facets }: Json): unknown {
  if (typeof text !== 'string' || !Array.isArray(facets)) return text;
  let bytes: Buffer | undefined;
  let whole = '';
  let end = 0;
  const placed = facets.filter((facet) => [facet?.index?.byteStart, facet?.index?.byteEnd].every(Number.isInteger));
  for (const facet of placed.sort((left, right) => left.index.byteStart - right.index.byteStart)) {
    const uri = listOf(facet.features).find((feature) => typeof feature?.uri === 'string')?.uri;
    const { byteStart, byteEnd } = facet.index;
    if (!uri || byteStart < end) continue;
    bytes ??= Buffer.from(text);
    const shown = withoutScheme(bytes.toString('utf8', byteStart, byteEnd)).replace(/(?:\.\.\.|…)$/, '');
    if (!shown.includes('.') || !withoutScheme(uri).startsWith(shown)) continue;
    whole += bytes.toString('utf8', end, byteStart) + uri;
    end = byteEnd;
  }
  return bytes ? whole + bytes.toString('utf8', end) : text;
}

/** A record may also embed a list or a feed. */
const pointerTo = (uri: Json): PointerParts | undefined =>
  blueskyLink(uri) ? { id: uri, author: uri.split('/')[2] } : undefined;

function readRecord(uri: unknown, record: Json, author: unknown, date: unknown): PostParts {
  const langs = listOf(record?.langs).filter((lang) => typeof lang === 'string');
  return {
    id: uri,
    text: textOf(record ?? {}),
    date,
    author,
    lang: langs.find((lang) => /^en\b/i.test(lang)) ?? langs[0],
    reply: Boolean(record?.reply),
    reply_to: pointerTo(record?.reply?.parent?.uri),
    quote_of: pointerTo(record?.embed?.record?.uri ?? record?.embed?.record?.record?.uri),
    url: blueskyLink(uri),
  };
}

/** The time is the server's, as `createdAt` is whatever a client says. But a resync sends old posts at a new time. */
function readCommit(did: unknown, commit: Json, time: unknown): RecordContent {
  if (commit?.collection !== POST_COLLECTION) return { skipped: 'not_a_post' };
  const { rkey, operation, record } = commit;
  const uri =
    typeof did === 'string' && typeof rkey === 'string' ? `at://${did}/${POST_COLLECTION}/${rkey}` : undefined;
  if (operation === 'delete') return { deleted: uri };
  const writtenMs = parseDateMs(record?.createdAt);
  const isOld = writtenMs > 0 && writtenMs < parseDateMs(time) - MOST_SLOW_MS;
  const parts = readRecord(uri, record, did, isOld ? record.createdAt : (time ?? record?.createdAt));
  if (operation === 'update') parts.edited = time;
  return parts;
}

/** No service may pass on the posts of an account that is not active, whatever the reason. */
function readAccount(event: Json, time: unknown): RecordContent {
  const id = `at://${event?.did}#${Math.floor(parseDateMs(time))}`;
  return event?.account?.active === false && removedAccountOf(id) ? { deleted: id } : { skipped: 'control' };
}

/** A removed account travels as the delete of an id that no post has, and stands for all its posts up to that time. */
export function removedAccountOf(id: string): { did: string; untilMs: number; isResync: boolean } | undefined {
  const [, did, untilMs, resync] = /^at:\/\/(did:[^/#]+)#(\d+)(\/resync)?$/.exec(id) ?? [];
  return did ? { did, untilMs: Number(untilMs), isResync: resync !== undefined } : undefined;
}

/** Likewise, for the account's posts that have no version from `atMs` on. */
export const resyncedId = (did: string, atMs: number): string => `at://${did}#${Math.floor(atMs) - 1}/resync`;

/** Both wire formats of Jetstream. */
export function readJetstream(json: Json): RecordContent | undefined {
  if (json.did !== undefined && json.kind !== undefined)
    return json.kind === 'commit' ? readCommit(json.did, json.commit, json.time_us) : readAccount(json, json.time_us);
  if (json.$type === 'error') return { skipped: 'control' };
  if (json.$type !== 'message') return undefined;
  const { payload } = json;
  const isCommit = typeof payload?.$type === 'string' && payload.$type.endsWith('#commit');
  return isCommit ? readCommit(payload.did, payload, payload.time) : readAccount(payload, payload?.time);
}

/** What the API gives for a search, a feed or a repository. Its Python client writes the names in snake case. */
export function readBlueskyApi(json: Json): RecordContent | undefined {
  const view = json.post?.uri ? json.post : json;
  const record = view.uri && (view.record ?? view.value);
  if (!record || !blueskyLink(view.uri)) return undefined;
  const written = record.createdAt ?? record.created_at;
  const indexed = view.indexedAt ?? view.indexed_at;
  const date = indexed && !(parseDateMs(written) <= parseDateMs(indexed)) ? indexed : written;
  const parts = readRecord(view.uri, record, view.author ?? view.uri.split('/')[2], date);
  const { by, uri, indexedAt, indexed_at } = json.reason ?? {};
  if (typeof by?.did === 'string')
    return {
      ...parts,
      id: uri ?? `${view.uri}#${by.did}`,
      author: by,
      date: indexedAt ?? indexed_at,
      repost: true,
      repost_of: { id: view.uri, author: parts.author },
    };
  // Here authors go by their handles, where the view has them.
  const quoted = view.embed?.record?.record ?? view.embed?.record;
  if (parts.reply_to) parts.reply_to.author = json.reply?.parent?.author ?? parts.reply_to.author;
  if (parts.quote_of) parts.quote_of.author = quoted?.author ?? parts.quote_of.author;
  parts.engagement =
    sumOf(view.likeCount, view.repostCount, view.replyCount, view.quoteCount) ??
    sumOf(view.like_count, view.repost_count, view.reply_count, view.quote_count);
  return parts;
}
