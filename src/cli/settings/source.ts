import { UsageError } from '../../errors.js';
import { isPrivate, type Options, oneOf, positiveNumber, text, toggle, url, type Values } from './option.js';

function token(value: string): string {
  const bare = value.trim().replace(/^Bearer\s+/i, '');
  if (/^[!-~]+$/.test(bare)) return bare;
  throw new UsageError('expected a token on one line, with no spaces');
}

/** A URL to which a token will be sent. A bare host name means https. */
function privateUrl(...schemes: string[]): (value: string) => string {
  return (value) => {
    const address = url(...schemes)(value.includes('://') ? value : `https://${value}`);
    if (isPrivate(new URL(address))) return address;
    throw new UsageError('expected an encrypted URL, because the token is sent to it');
  };
}

export const sourceName = oneOf('bluesky', 'mastodon', 'x', 'kafka', 'demo');

export const sourceSettings = {
  sourceTopic: { placeholder: 'NAME', help: 'the Kafka topic that the kafka source reads', parse: text },
  blueskyUrl: {
    placeholder: 'URL',
    help: 'the Jetstream server; any path outside /xrpc/ picks its older format',
    fallback: 'wss://jetstream.us-east.bsky.network/xrpc/network.bsky.jetstream.subscribeEvents',
    parse: url('wss', 'ws'),
  },
  mastodonUrl: { placeholder: 'URL', help: 'the Mastodon server', parse: privateUrl('https', 'http', 'wss', 'ws') },
  mastodonStream: {
    placeholder: 'NAME',
    help: 'public, public:local, public:remote, or a #hashtag',
    fallback: 'public',
    parse: (value: string): string =>
      /^#\S+$/.test(value) ? value : oneOf('public', 'public:local', 'public:remote')(value),
  },
  mastodonToken: { help: 'a Mastodon user token with the read:statuses scope', secret: true, parse: token },
  xUrl: {
    placeholder: 'URL',
    help: "X's filtered stream",
    fallback: 'https://api.x.com/2/tweets/search/stream',
    parse: privateUrl('https', 'http'),
  },
  xToken: { help: "the X app's bearer token", secret: true, parse: token },
  xBackfill: { help: 'ask X for up to five missed minutes on reconnecting (Enterprise plans)', parse: toggle },
} satisfies Options;

export const paceFlags = {
  rate: { placeholder: 'N', help: 'send this many posts a second', parse: positiveNumber },
  speed: { placeholder: 'N', help: "send at N times the file's own pace", parse: positiveNumber },
  retime: { help: 'move the posts to the present', parse: toggle },
} satisfies Options;

export function checkPace({ rate, speed }: Values<typeof paceFlags>): void {
  if (rate && speed) throw new UsageError('give --rate or --speed, not both');
}
