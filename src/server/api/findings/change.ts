// What the totals say by themselves. They hold a comparison only where it is fair.

import { isMostlyUnscored, postsIn } from '../../../panes/counts.js';
import { ALL_POSTS } from '../../../topics/topic.js';
import { percent, plural, points, whole } from '../../../wording.js';
import type { TopicRow, Totals } from '../answers.js';
import { changeOf, isAlike, isClearChange, isEnoughToCompare } from '../comparing.js';

export type Standing = Totals & Pick<TopicRow, 'group' | 'share'>;

/** 1 for a rise and -1 for a fall by more than chance, else 0. */
export const directionOf = (totals: Totals): number => (isClearChange(totals) ? Math.sign(totals.change ?? 0) : 0);

const isWhole = ({ coverage, results }: Totals): boolean => coverage === 'full' && results === 'current';

function whyNotCompared(totals: Totals): string {
  const { coverage, previous } = totals;
  if (coverage !== 'full') return 'part of this period has no data';
  if (!isAlike(totals)) return 'another model or definition made some results';
  if (!previous) return 'the data does not cover all of the period before';
  return isMostlyUnscored(previous) ? 'most posts of the period before are unscored' : 'no post before it was scored';
}

export function changeText(totals: Totals, isAllTime: boolean): string {
  const { topic, posts, net, previous, change } = totals;
  const subject = topic === ALL_POSTS ? 'Net sentiment' : `Net sentiment towards ${topic}`;
  if (!posts)
    return `${subject} is not known, as ${posts === null ? 'the period has no data' : 'there were no posts'}.`;
  if (net === null) return `${subject} is not known, as most of the ${plural(posts, 'post')} are unscored.`;
  if (change === null) {
    const level = `${subject} was ${points(net)} over ${plural(posts, 'post')}.`;
    return isAllTime && isWhole(totals) ? level : `${level} There is no comparison, as ${whyNotCompared(totals)}.`;
  }
  const move = `from ${points(previous?.net ?? null)} to ${points(net)}`;
  return directionOf(totals) === 0
    ? `${subject} went ${move}, which may be chance.`
    : `${subject} ${change > 0 ? 'rose' : 'fell'} ${move}, which is more than chance.`;
}

/** Among posts of one label the net says nothing, so their number stands in its place. */
export function countText({ topic, posts, coverage }: Totals, label: string): string {
  const counted = `${plural(posts ?? 0, `${label} post`)}${topic === ALL_POSTS ? '' : ` about ${topic}`}`;
  if (posts === null) return 'The period has no data.';
  return `There ${posts === 1 ? 'was' : 'were'} ${counted}${coverage === 'full' ? '' : ', in the part of the period that has data'}.`;
}

export function volumeText({ posts, previous }: Totals): string | undefined {
  if (posts === null || !previous || posts + postsIn(previous) === 0) return undefined;
  const before = postsIn(previous);
  const move = posts === before ? 'as many as' : `${posts > before ? 'up' : 'down'} from ${whole(before)}`;
  return `There ${posts === 1 ? 'was' : 'were'} ${plural(posts, 'post')}, ${move} in the period before.`;
}

const isClearlyAbove = (one: Totals, other: Totals): boolean => (changeOf(one, other).change_low ?? 0) > 0;

function rankText(own: Standing, rivals: Standing[]): string {
  const scored = rivals.filter((rival) => rival.net !== null && isWhole(rival) && isEnoughToCompare(rival));
  if (own.net === null || !isEnoughToCompare(own) || scored.length === 0) return '';
  scored.sort((a, b) => (b.net as number) - (a.net as number));
  const named = (some: Standing[]): string =>
    some.length > 3 ? `${some.length} rivals` : some.map(({ topic, net }) => `${topic} (${points(net)})`).join(', ');
  const [ahead, behind] = [
    scored.filter((rival) => isClearlyAbove(rival, own)),
    scored.filter((rival) => isClearlyAbove(own, rival)),
  ];
  const level = scored.filter((rival) => !ahead.includes(rival) && !behind.includes(rival));
  const parts = Object.entries({ behind: ahead, 'level with': level, 'ahead of': behind })
    .filter(([, some]) => some.length > 0)
    .map(([where, some]) => `${where} ${named(some)}`);
  return `At ${points(own.net)}, ${own.topic} is ${parts.join('; ')}.`;
}

/** Topics in no group share the posts, but are not each other's rivals. */
export function rivalsText(own: Standing, rows: Standing[], label?: string): string | undefined {
  const others = rows.filter(({ topic, group }) => group === own.group && topic !== own.topic && topic !== ALL_POSTS);
  if (own.topic === ALL_POSTS || others.length === 0 || !isWhole(own) || !own.posts) return undefined;
  const among =
    own.group === null
      ? `${others.length + 1} topics`
      : `it and its ${others.length > 1 ? `${others.length} rivals` : 'rival'}`;
  const share =
    own.share !== null &&
    others.every(isWhole) &&
    `${percent(own.share)} of the ${label ? `${label} ` : ''}posts about ${among}`;
  const rank = own.group !== null && !label && rankText(own, others);
  return [rank, share && `${rank ? 'It' : own.topic} had ${share}.`].filter(Boolean).join(' ') || undefined;
}
