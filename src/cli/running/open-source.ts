import { UsageError } from '../../errors.js';
import type { Feed, SourceLog } from '../../sources/live/live-source.js';
import type { Source } from '../../sources/source.js';
import type { Values } from '../settings/option.js';
import type { sourceSettings } from '../settings/source.js';

export type SourceName = 'demo' | 'bluesky' | 'mastodon' | 'x';
export type SourceValues = Values<typeof sourceSettings>;

function missing(what: string): never {
  throw new UsageError(`this source needs ${what}`);
}

async function feedNamed(name: Exclude<SourceName, 'demo'>, values: SourceValues, log: SourceLog): Promise<Feed> {
  if (name === 'bluesky') return (await import('../../sources/live/bluesky.js')).blueskyFeed(values.blueskyUrl, log);
  if (name === 'mastodon') {
    const url = values.mastodonUrl ?? missing('a server: give --mastodon-url');
    const token =
      values.mastodonToken ?? missing('a user token: set MOODWIRE_MASTODON_TOKEN, or give --mastodon-token-file');
    const { mastodonFeed } = await import('../../sources/live/mastodon.js');
    return mastodonFeed({ url, token, stream: values.mastodonStream }, log);
  }
  const token = values.xToken ?? missing('a bearer token: set MOODWIRE_X_TOKEN, or give --x-token-file');
  return (await import('../../sources/live/x.js')).xFeed({ url: values.xUrl, token, backfill: values.xBackfill });
}

/** Nothing connects until the source is read. */
export async function openSource(name: SourceName, values: SourceValues, log: SourceLog): Promise<Source> {
  if (name === 'demo') return (await import('../../sources/demo.js')).demoSource();
  const { liveSource } = await import('../../sources/live/live-source.js');
  return liveSource(await feedNamed(name, values, log), log);
}
