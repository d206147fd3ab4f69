import { TokenFlag, type Tokens } from '../text/tokens.js';
import { ALL_POSTS } from '../topics/topic.js';
import type { Reading } from './readings.js';
import type { Driver } from './scorer.js';
import { roundScore } from './verdict.js';

/** A clearly polar word has a share of about 1. */
export const LEAST_DRIVER_SHARE = 0.25;
/** A share is written with one digit before its point, as a score is. */
const MOST_SHARE = 9;

/** The driver that the tokens from `first` to the one before `end` make, named in lower case and plain spelling. */
export function driverOf(tokens: Tokens, first: number, end: number, share: number): Driver {
  let term = tokens.word(first).text;
  for (let index = first + 1; index < end; index++)
    term += (tokens.flags[index] & TokenFlag.Glued ? '' : ' ') + tokens.word(index).text;
  // A field that is first a whole number and later a fraction sends V8 down a path several times slower.
  const driver = { term, start: tokens.start[first], end: tokens.end[end - 1], share: Number.NaN };
  driver.share = roundScore(Math.max(-MOST_SHARE, Math.min(MOST_SHARE, share)));
  return driver;
}

const isSame = (left: Driver, right: Driver): boolean =>
  left.start === right.start && left.end === right.end && left.share * right.share > 0;

/** One list for the whole post and its topics. A word that drives the whole post the same way keeps its share there. */
export function mergedDrivers(whole: Driver[], ofTopics: readonly [Reading, Driver[]][]): Driver[] {
  const isAlike = ([, own]: [Reading, Driver[]]): boolean =>
    own === whole || (own.length === whole.length && own.every((driver, at) => isSame(driver, whole[at])));
  if (ofTopics.every(isAlike)) return whole;
  const byStart = new Map(whole.map((driver) => [driver.start, [{ topics: [ALL_POSTS], ...driver }]]));
  let everyone = 1;
  for (const [{ targets }, own] of ofTopics) {
    everyone += targets.length;
    for (const driver of own) {
      const known = byStart.get(driver.start) ?? [];
      let entry = known.find((it) => isSame(it, driver) && (it.topics[0] === ALL_POSTS || it.share === driver.share));
      if (!entry) {
        entry = { topics: [], ...driver };
        byStart.set(driver.start, [...known, entry]);
      }
      for (const { topic } of targets) entry.topics.push(topic);
    }
  }
  return [...byStart.values()]
    .flat()
    .sort((left, right) => left.start - right.start)
    .map(({ topics, ...driver }) => (topics.length === everyone ? driver : { topics, ...driver }));
}
