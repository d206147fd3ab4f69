import { fromStartOf, replyCounts } from '../../archive/queries/replies.js';
import { select } from '../../archive/queries/selection.js';
import { isAllKept } from '../../archive/queries/totals.js';
import type { Answers } from './answers.js';
import { postsAsked, question } from './question.js';

const NO_FIGURES = { complaints: null, answered: null, share: null, median_wait_seconds: null };

export const replies = question<Answers['replies']>()({
  about: "How many complaints the topic's own accounts replied to, and how soon. The filter answered opens them.",
  takes: {},
  async answer({ snapshot }, asked) {
    const { topic, period } = asked;
    const accounts = [...snapshot.history.accountsOf(topic)];
    if (accounts.length === 0) return { accounts, lack: 'accounts', ...NO_FIGURES };
    // Posts in no topic are the first to go for lack of room, and a lost reply would look like none.
    if (!isAllKept(snapshot, fromStartOf(period))) return { accounts, lack: 'posts', ...NO_FIGURES };
    const rows = (await select(snapshot, postsAsked(asked))).rows();
    const { complaints, answered, medianWaitMs, hasReplies } = await replyCounts(snapshot, rows, topic, period);
    if (!hasReplies) return { accounts, lack: 'replies', ...NO_FIGURES };
    return {
      accounts,
      lack: null,
      complaints,
      answered,
      share: complaints > 0 ? answered / complaints : null,
      median_wait_seconds: medianWaitMs === null ? null : Math.round(medianWaitMs / 1000),
    };
  },
});
