import { roughCountIn, totalIn } from '../../../archive/queries/totals.js';
import type { Snapshot } from '../../../archive/snapshot.js';
import { InputError } from '../../../errors.js';
import { ALL_POSTS } from '../../../topics/topic.js';
import { whole } from '../../../wording.js';
import type { Period } from '../periods.js';

/** Each try aims a little low, and keeps at least an eighth, as posts are not spread evenly. */
const CUT = { aim: 0.8, least: 1 / 8 };

/** The period, or if these topics have too many posts in it, as much of its end as has few enough. */
export async function latestPart(
  snapshot: Snapshot,
  period: Period,
  topics: readonly string[],
  mostPosts: number,
): Promise<Period> {
  let posts = 0;
  snapshot.isForEveryTopic ||= topics.length > 1;
  for (const topic of topics)
    posts +=
      topic === ALL_POSTS
        ? await roughCountIn(snapshot, period, 'kept')
        : (await totalIn(snapshot, period, topic, 'kept')).counts.posts;
  if (posts <= mostPosts) return period;
  const minutes = Math.floor((period.to - period.from) * Math.max(CUT.least, (CUT.aim * mostPosts) / posts));
  if (minutes === 0) throw new InputError(`One minute has over ${whole(mostPosts)} posts, which is too many for that.`);
  return latestPart(snapshot, { window: null, from: period.to - minutes, to: period.to }, topics, mostPosts);
}
