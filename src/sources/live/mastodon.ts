import { withDeadline } from '../../deadline.js';
import { InputError } from '../../errors.js';
import type { Json } from '../../formats/json.js';
import type { Failure } from './frame-queue.js';
import { doublingBackoffMs, type Feed, isLasting, type SourceLog } from './live-source.js';
import { broken, failureFrom, openWebSocket } from './transports.js';

const LOOKUP_TIMEOUT_MS = 10_000;
const PING_EVERY_MS = 25_000;
const STALL_MS = 60_000;

export interface MastodonOptions {
  /** The server, or its streaming host as a ws:// or wss:// URL. */
  url: string;
  token: string;
  /** `public`, `public:local`, `public:remote` or `#hashtag`. */
  stream: string;
}

/** What a server says of itself. One that answers with anything but JSON says nothing. */
async function describe(server: URL, signal: AbortSignal): Promise<{ configuration: Json } | Failure> {
  try {
    const response = await fetch(new URL('/api/v2/instance', server), {
      signal: withDeadline(signal, LOOKUP_TIMEOUT_MS),
    });
    const { status } = response;
    const body = await response.text();
    if (status >= 500 || status === 429) return { cause: `HTTP ${status}`, status };
    return { configuration: JSON.parse(body)?.configuration };
  } catch (error) {
    if (error instanceof SyntaxError) return { configuration: undefined };
    return broken(((error as Error).cause ?? error) as Error);
  }
}

/** A server accepts a subscription to a feed that it has turned off, and then sends nothing. */
function checkAccess(server: URL, access: Json, stream: string, log: SourceLog): void {
  const feeds = stream.startsWith('#') ? access?.hashtag_feeds : access?.live_feeds;
  const wanted = stream.startsWith('public:') ? [stream.slice('public:'.length)] : ['local', 'remote'];
  const off = wanted.filter((origin) => feeds?.[origin] === 'disabled');
  if (off.length === wanted.length) {
    throw new InputError(
      `${server.host} has disabled the feed ${stream}: choose another --mastodon-stream or server. If your role there may view it anyway, give the wss:// streaming host as --mastodon-url`,
    );
  }
  if (off.length > 0) log.warn({ source: 'mastodon' }, `${server.host} has disabled the ${off[0]} posts of ${stream}`);
}

/** A token that lacks the scope still opens the socket, and is refused in a frame. */
function refusalIn(frame: string): Failure | undefined {
  if (!/^\{\s*"(?:error|status)"/.test(frame)) return undefined;
  const failure = failureFrom('an error frame', undefined, frame);
  return failure.problem?.error ? { ...failure, status: Number(failure.problem.status) || undefined } : undefined;
}

/** A server may stream from another host. Where it does not say, it streams from its own. */
function streamingHost(server: URL, named: Json): URL {
  const host = new URL((URL.canParse(named) ? named : server.href).replace(/^http/, 'ws'));
  const isAsPlainAsServer = host.protocol === 'ws:' && host.hostname === server.hostname && server.protocol === 'http:';
  if (host.protocol === 'wss:' || isAsPlainAsServer) return host;
  throw new InputError(
    `${server.host} streams from ${host.origin}, which would expose the token; give a wss:// URL as --mastodon-url`,
  );
}

/** Mastodon's streaming API. It has no cursor: what is posted during an outage is not sent again. */
export function mastodonFeed({ url: address, token, stream }: MastodonOptions, log: SourceLog): Feed {
  return {
    name: 'mastodon',
    stallMs: STALL_MS,
    adviceOn: (failure) =>
      isLasting(failure)
        ? 'check --mastodon-url, and that MOODWIRE_MASTODON_TOKEN is a user token with the read:statuses scope'
        : undefined,
    token,
    backoffMs: doublingBackoffMs,
    async locate(_cursor, signal) {
      let host = new URL(address);
      if (!host.protocol.startsWith('ws')) {
        const described = await describe(host, signal);
        if ('cause' in described) return described;
        checkAccess(host, described.configuration?.timelines_access, stream, log);
        host = streamingHost(host, described.configuration?.urls?.streaming);
      }
      const url = new URL('/api/v1/streaming', host);
      url.search = String(
        new URLSearchParams(stream.startsWith('#') ? { stream: 'hashtag', tag: stream.slice(1) } : { stream }),
      );
      return (queue) => openWebSocket(queue, url, { token, pingEveryMs: PING_EVERY_MS, refusalIn });
    },
  };
}
