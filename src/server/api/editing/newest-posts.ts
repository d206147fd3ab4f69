import { NEWEST_FIRST, pageOf } from '../../../archive/queries/posts.js';
import { select } from '../../../archive/queries/selection.js';
import type { ScoredRecord } from '../../../task/scored-record.js';
import type { Answers } from '../answers.js';
import { limit } from '../parameters.js';
import { postsAsked, question } from '../question.js';

const GROWTH = 8;

/** It searches back in ever longer stretches, and so reads the whole period only for a rare word. */
export const newestPosts = question<Answers['posts/newest']>()({
  about: 'The newest few posts. With no total to count, it answers a search sooner than posts does.',
  takes: { limit: limit(10, 100) },
  async answer({ snapshot }, asked) {
    const { period, limit: most } = asked;
    const posts: ScoredRecord[] = [];
    for (let { to } = period, minutes = 1; to > period.from && posts.length < most; to -= minutes, minutes *= GROWTH) {
      const span = { from: Math.max(period.from, to - minutes), to };
      const selection = await select(snapshot, { ...postsAsked(asked), span });
      if (selection.count !== 0)
        posts.push(...(await pageOf(snapshot, selection, NEWEST_FIRST, most - posts.length)).posts);
    }
    return { posts };
  },
});
