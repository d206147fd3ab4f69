import { NEWEST_FIRST, pageOf } from '../../../archive/queries/posts.js';
import { select } from '../../../archive/queries/selection.js';
import type { ScoredRecord } from '../../../task/scored-record.js';
import type { Answers } from '../answers.js';
import { limit } from '../parameters.js';
import { postsAsked, question } from '../question.js';

/** Each search has a cost of its own, so the stretches are few. The first holds about so many posts. */
const FIRST_POSTS = 20_000;
const GROWTH = 7;

/** It searches back in ever longer stretches, and so reads the whole period only for a rare word. */
export const newestPosts = question<Answers['posts/newest']>()({
  about: 'The newest few posts. With no total to count, it answers a search sooner than posts does.',
  takes: { limit: limit(10, 100) },
  async answer({ snapshot }, asked) {
    const { period, limit: most } = asked;
    const posts: ScoredRecord[] = [];
    const stored = snapshot.segmentsIn(period).reduce((sum, { count }) => sum + count, 0);
    let minutes = Math.ceil(((period.to - period.from) * FIRST_POSTS) / Math.max(stored, FIRST_POSTS));
    for (let { to } = period; to > period.from && posts.length < most; to -= minutes, minutes *= GROWTH) {
      const span = { from: Math.max(period.from, to - minutes), to };
      const selection = await select(snapshot, { ...postsAsked(asked), span });
      posts.push(...(await pageOf(snapshot, selection, NEWEST_FIRST, most - posts.length)).posts);
    }
    return { posts };
  },
});
