import { isAllKept } from '../../../archive/queries/totals.js';
import { ALL_POSTS } from '../../../topics/topic.js';
import { plural } from '../../../wording.js';
import type { Answers, Finding } from '../answers.js';
import { AGAINST, earlierSpan, WHOLE_HISTORY } from '../periods.js';
import { type Asked, postsAsked, question } from '../question.js';
import type { Scope } from '../scope.js';
import { withShares } from '../share-of-voice.js';
import { originalsOf } from '../spread.js';
import { totalsOf } from '../totals.js';
import { changeText, countText, directionOf, rivalsText, type Standing, volumeText } from './change.js';
import { reasonsOf } from './reasons.js';

/** Beside the leading topic, so many others whose sentiment moved are named. */
const MORE_TOPICS = 2;
const WORTH_TELLING = { posts: 10, share: 0.02 };

type Comparing = Asked & { against: number | undefined };

async function spreadOf({ snapshot }: Scope, asked: Asked, all: number): Promise<Pick<Finding, 'text' | 'filter'>[]> {
  const [top] = await originalsOf(snapshot, postsAsked(asked), 1);
  if (!top || top.posts < Math.max(WORTH_TELLING.posts, WORTH_TELLING.share * all)) return [];
  const { id, author, reposts, replies, quotes } = top;
  const drew = [
    reposts && plural(reposts, 'repost'),
    replies && plural(replies, 'reply', 'replies'),
    quotes && plural(quotes, 'quote'),
  ];
  const text = `The post that spread most${author ? `, by ${author},` : ''} drew ${drew.filter(Boolean).join(', ')}.`;
  return [{ text, filter: { points_to: id } }];
}

async function storyOf(scope: Scope, selection: Comparing, own: Standing, rows: Standing[]): Promise<Finding[]> {
  const { topic, posts, net, results } = own;
  const asked = { ...selection, topic };
  const { label } = asked.filter;
  const plain = (kind: Finding['kind'], text?: string): Finding[] => (text ? [{ kind, topic, text, filter: {} }] : []);
  const before = earlierSpan(asked, asked.against);
  // These are counted post by post, and so would be too low where posts have gone.
  const isWhole = posts && results === 'current' && own.posts_kept === posts;
  const earlier = isAllKept(scope.snapshot, before) ? before : undefined;
  const reasons = isWhole && net !== null ? await reasonsOf(scope, asked, own, earlier) : [];
  const spread = isWhole ? await spreadOf(scope, asked, posts) : [];
  return [
    ...plain('change', label ? countText(own, label) : changeText(own, asked.period.window === WHOLE_HISTORY)),
    ...reasons.map((said): Finding => ({ kind: 'reason', topic, ...said })),
    ...plain('volume', volumeText(own)),
    ...spread.map((said): Finding => ({ kind: 'spread', topic, ...said })),
    ...plain('rivals', rivalsText(own, rows, label)),
  ];
}

/** The part of a change that chance does not explain. */
const surestMove = ({ change_low, change_high }: Standing): number => Math.max(0, change_low ?? 0, -(change_high ?? 0));

export const findings = question<Answers['findings']>()({
  about:
    'A few plain sentences: what changed, whether by more than chance, why, and against the rivals. Without a topic, of those that moved most.',
  takes: { against: AGAINST },
  hasManyTopics: true,
  async answer(scope, asked) {
    // A report of one topic still sets it against its rivals.
    const topics = [...new Set([...scope.topics, ...scope.snapshot.history.topicNames])];
    const totals = await totalsOf({ ...scope, topics }, asked, 0);
    const watched = withShares(
      totals.filter(({ topic }) => topic !== ALL_POSTS),
      scope.snapshot.history,
    );
    const all = totals.filter(({ topic }) => topic === ALL_POSTS).map((row) => ({ ...row, group: null, share: null }));
    const byNews = watched.toSorted((a, b) => surestMove(b) - surestMove(a) || (b.posts ?? 0) - (a.posts ?? 0));
    const named = asked.topics?.flatMap((name) => [...all, ...watched].filter(({ topic }) => topic === name));
    const [lead, ...others] = named ?? (byNews.length > 0 ? byNews : all);
    if (!lead) return { findings: [] };
    const moved = others.filter((row) => directionOf(row) !== 0).slice(0, MORE_TOPICS);
    const more = moved.map(
      (row): Finding => ({ kind: 'change', topic: row.topic, text: changeText(row, false), filter: {} }),
    );
    return { findings: [...(await storyOf(scope, asked, lead, watched)), ...more] };
  },
});
