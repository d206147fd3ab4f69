// A post is read once for itself, and again for each topic that sees it differently. No reading knows of another.
import { TokenKind, type Tokens } from '../text/tokens.js';
import { accountKey } from '../topics/accounts.js';
import type { TopicHit } from '../topics/topic.js';
import { isPolar } from './cues.js';
import type { OverrideMatch, OverrideMatcher } from './overrides.js';
import { othersAmong, type Parties, partiesIn } from './parties.js';
import { type Quote, quoteIn } from './quotes.js';
import { merged, placeFrom, type Span, spansOf, without } from './spans.js';

const NONE: readonly never[] = [];
/** How deep quotes within quotes are searched for a brand's words. */
const MOST_DEPTH = 4;
/** A longer post may name thousands of topics, so it is not read again for a name that has no praise or blame in it. */
const LONG_POST_TOKENS = 200;
/** Among more names than that, a topic's rivals are only so many names on each side of its own. */
const NEAREST_RIVALS = 2;

/** A topic within a reading. All spans are in order and apart. */
export interface Target {
  topic: string;
  /** Its place among the post's hits. */
  place: number;
  /** Where the words that are read name it. With none, it takes the verdict of all those words. */
  own: readonly Span[];
  /** Those and the names of its group. */
  names: readonly Span[];
  /** The names of its group's other topics, and the other parties that the post speaks of. */
  others: readonly Span[];
}

export interface Reading {
  /** The topics that read the post so. The reading of the whole post has none. */
  targets: Target[];
  /** The names that are kept from carrying sentiment. */
  names: readonly Span[];
  overrides: readonly OverrideMatch[];
  /** Words that are not the author's opinion: one span, or none. */
  unread: readonly Span[];
}

export const PLAIN_READING: Reading = { targets: [], names: NONE, overrides: NONE, unread: NONE };

/** What is known of a post before any topic is looked at. */
export interface Scene {
  tokens: Tokens;
  lang: string | undefined;
  isForeign: boolean;
  /** Who wrote the text, and whom it quotes. */
  writer: string | undefined;
  quote: Quote | undefined;
  whole: Reading;
}

interface Naming {
  names: readonly Span[];
  /** Those of them that are kept from carrying sentiment. */
  silent: readonly Span[];
}

function namingOf(tokens: Tokens, names: readonly Span[]): Naming {
  return { names, silent: tokens.count > LONG_POST_TOKENS ? names.filter((name) => isPolar(tokens, name)) : names };
}

function namesByGroup(hits: readonly TopicHit[], { tokens, whole }: Scene): Map<string, Naming> {
  const pairs = new Map<string, number[][]>();
  for (const { group, spans } of hits) {
    if (group === undefined) continue;
    if (!pairs.get(group)?.push(spans)) pairs.set(group, [spans]);
  }
  return new Map(
    Array.from(pairs, ([group, all]) => [group, namingOf(tokens, without(merged(spansOf(all.flat())), whole.unread))]),
  );
}

function namesNear(own: readonly Span[], names: readonly Span[]): readonly Span[] {
  if (names.length <= LONG_POST_TOKENS) return names;
  return own.flatMap(({ first }) => {
    const at = placeFrom(names, first);
    return names.slice(Math.max(0, at - NEAREST_RIVALS), at + NEAREST_RIVALS + 1);
  });
}

/** An account, as `accountKey` spells it, and its words. */
type Voice = [account: string, words: readonly Span[]];

/** The post's writer, and then those whom it quotes and passes on, the outermost first. */
function voicesIn({ tokens, writer, quote, whole }: Scene): Voice[] {
  const voices: Voice[] = writer ? [[accountKey(writer), [{ first: 0, end: tokens.count }]]] : [];
  let inner = whole.unread.length === 0 ? quote : undefined;
  for (let depth = 0; inner && depth < MOST_DEPTH; depth++, inner = quoteIn(tokens, inner))
    voices.push([accountKey(inner.author), [inner]]);
  return voices;
}

/** A brand's own words are no opinion of it. */
function ownWordsOf({ accounts }: TopicHit, voices: readonly Voice[]): readonly Span[] | undefined {
  for (const [account, words] of voices) if (accounts?.includes(account)) return words;
  return undefined;
}

const placesOf = (spans: readonly Span[]): string => spans.map(({ first, end }) => `${first}-${end}`).join();

export function topicReadings(scene: Scene, hits: readonly TopicHit[], matcher?: OverrideMatcher): Reading[] {
  const { tokens, whole } = scene;
  const groups = hits.length > 1 ? namesByGroup(hits, scene) : undefined;
  const voices = voicesIn(scene);
  const readings: Reading[] = [];
  const byKey = groups && new Map<string, Reading>();
  let parties: Parties | undefined;
  hits.forEach((hit, place) => {
    const unread = ownWordsOf(hit, voices) ?? whole.unread;
    const own = without(spansOf(hit.spans), unread);
    const grouped = hit.group === undefined ? undefined : groups?.get(hit.group);
    const { names, silent } =
      grouped && unread === whole.unread ? grouped : namingOf(tokens, grouped ? without(grouped.names, unread) : own);
    let others: readonly Span[] = NONE;
    if (own.length > 0) {
      parties ??= partiesIn(tokens, scene.isForeign);
      others = without(othersAmong(tokens, parties, own, hit.accounts), unread);
      if (grouped) others = without(merged([...others, ...namesNear(own, names)]), own);
    }
    const overrides = matcher?.find(tokens, scene.lang, hit.topic) ?? whole.overrides;
    const isOwn = overrides.some(({ topic }) => topic !== undefined);
    const key = byKey && !isOwn ? `${placesOf(silent)} ${placesOf(unread)}` : `${place}`;
    let reading = byKey?.get(key);
    if (!reading) {
      reading = { targets: [], names: silent, overrides: isOwn ? overrides : whole.overrides, unread };
      readings.push(reading);
      byKey?.set(key, reading);
    }
    reading.targets.push({ topic: hit.topic, place, own, names, others });
  });
  return readings;
}

/** A handle says nothing whether or not it is watched, so most posts to a brand need no second reading. */
export function readsAsWhole({ names, overrides, unread }: Reading, { tokens, whole }: Scene): boolean {
  const isHandle = ({ first, end }: Span): boolean => end === first + 1 && tokens.kind[first] === TokenKind.Mention;
  if (overrides !== whole.overrides || unread[0] !== whole.unread[0]) return false;
  return names.every(isHandle) && without(overrides, names).length === overrides.length;
}
