import type { AlertRecord, Origin } from '../../alerts/alert-record.js';
import type { PostFilter } from '../../archive/queries/selection.js';
import { leadingOriginals, type SpreadRow, textsOf } from '../../archive/queries/spread.js';
import { threadOf } from '../../archive/queries/thread.js';
import { totalIn } from '../../archive/queries/totals.js';
import type { Snapshot } from '../../archive/snapshot.js';
import { InputError } from '../../errors.js';
import { isoTime } from '../../formats/iso-time.js';
import { Counts } from '../../panes/counts.js';
import { isFeedKind } from '../../topics/alert-rules.js';
import type { Answers, Original } from './answers.js';
import { limit, text } from './parameters.js';
import { spanBetween } from './periods.js';
import { postsAsked, question } from './question.js';

const DOMINANT = { posts: 5, share: 0.25 };

/** Nothing of an original is kept apart from the posts, so it goes when they let it go. */
async function described(snapshot: Snapshot, rows: SpreadRow[]): Promise<Original[]> {
  if (rows.length === 0) return [];
  const texts = await textsOf(snapshot, rows);
  return rows.map((row): Original => {
    const { id, posts, replies, quotes, reach } = row;
    const original = texts.find((post) => post.id === id);
    const repost = texts.find(({ serial }) => serial === row.repostSerial);
    return {
      id,
      author: original?.author ?? row.author,
      text: (original ?? repost)?.text ?? null,
      url: original?.url ?? null,
      created_at: original ? isoTime(original.createdMs) : null,
      first_at: isoTime(row.firstMs),
      posts,
      reposts: row.reposts,
      replies,
      quotes,
      net: new Counts(row.positive, row.neutral, row.negative, row.unscored).net,
      reach,
      carriers: JSON.parse(row.carriers ?? '[]'),
    };
  });
}

export const originalsOf = async (snapshot: Snapshot, filter: PostFilter, most: number): Promise<Original[]> =>
  described(snapshot, await leadingOriginals(snapshot, filter, most));

export const mayHaveOrigin = ({ kind }: AlertRecord): boolean => kind !== 'audience' && !isFeedKind(kind);

/** The post behind an alert, where one dominates its minutes. */
export async function originOf(snapshot: Snapshot, alert: AlertRecord): Promise<Origin | undefined> {
  const { topic, started_at, fired_at } = alert;
  if (!mayHaveOrigin(alert)) return undefined;
  const span = spanBetween(started_at, fired_at);
  const [top] = await leadingOriginals(snapshot, { topic, span }, 1);
  if (!top || top.posts < DOMINANT.posts) return undefined;
  const { counts } = await totalIn(snapshot, span, topic);
  if (top.posts < DOMINANT.share * counts.posts) return undefined;
  const [{ id, author, text, url, posts }] = await described(snapshot, [top]);
  return { id, author, text, url, posts, share: posts / counts.posts };
}

export const spread = question<Answers['spread']>()({
  about:
    'Who started it: the originals that the posts repost, answer or quote most, with when and by whom they spread.',
  takes: { limit: limit(10, 100) },
  answer: async ({ snapshot }, asked) => ({ posts: await originalsOf(snapshot, postsAsked(asked), asked.limit) }),
});

export const thread = question<Answers['thread']>()({
  about:
    'The conversation around a post, oldest first: what it answers, and all that answers it, in any period or topic.',
  takes: { id: text("The post's id.") },
  isOfAllTime: true,
  async answer({ snapshot }, { id }) {
    if (!id) throw new InputError("id: expected a post's id");
    const { posts, isWhole } = await threadOf(snapshot, id);
    return {
      posts: posts.map(({ createdMs, parent, ...post }) => ({
        ...post,
        created_at: isoTime(createdMs),
        reply_to: parent,
      })),
      is_whole: isWhole,
    };
  },
});
