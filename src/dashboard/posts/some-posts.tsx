import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Answers, Posts } from '../../server/api/answers.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { postsParameters } from '../slice.js';
import { type Parameters, toQuery, useFeed } from '../source.js';
import { lastWriteMs, type Outcome, useAnswer } from '../use-answer.js';
import { postsBehind, postsLink, type View } from '../view.js';
import { plural } from '../wording.js';
import { PostList } from './post.js';

const RENEWED_MS = { unwatched: 2000, whileRead: 30_000 };

/** The first few posts of a list, and the way to the rest. */
export function SomePosts({ list, limit, isBrief }: { list: View; limit: number; isBrief?: boolean }): JSX.Element {
  const { answer, counted, error, watch } = usePosts({ ...postsParameters(postsBehind(list)), limit: String(limit) });
  return (
    <div {...watch}>
      {error && <p class="quiet">{error}</p>}
      {counted?.total === 0 && <p class="quiet">No posts.</p>}
      <PostList posts={answer?.posts ?? []} topic={list.topic ?? ALL_POSTS} isBrief={isBrief} />
      {(counted?.total ?? answer?.posts.length ?? 0) > 0 && (
        <a class="more" href={postsLink(list)}>
          {isBrief || !counted || counted.total === 1 ? 'See all' : `See all ${plural(counted.total, 'post')}`}
        </a>
      )}
    </div>
  );
}

export type Counted = Pick<Posts, 'total' | 'offset'>;

interface LivePosts extends Outcome<Answers['posts/page']> {
  /** It follows the posts, as it may take all of them to be read. */
  counted: Counted | undefined;
  watch: JSX.DOMAttributes<HTMLElement>;
}

/** A live list of posts. It holds still while the pointer or the focus is in the element that is given `watch`. */
export function usePosts(parameters: Parameters): LivePosts {
  const [isPointedAt, setPointedAt] = useState(false);
  const [hasFocus, setFocus] = useState(false);
  const isRead = isPointedAt || hasFocus;
  const everyMs = RENEWED_MS[isRead ? 'whileRead' : 'unwatched'];
  const { report } = useFeed().source;
  const { answer, ...outcome } = useAnswer('posts/page', parameters, everyMs);
  const page = outcome.isEarlier ? undefined : answer;
  const isWhole = page?.next === null && !parameters.cursor && !report;
  const counting = useAnswer('posts', page && !isWhole ? { ...parameters, limit: '0' } : undefined, everyMs);
  const counted = isWhole ? { total: page.posts.length, offset: 0 } : counting.isEarlier ? undefined : counting.answer;
  // A review renews the list at once. New posts must not then push it away from under the reader.
  const shown = useMemo(
    () => ({ posts: [] as Posts['posts'], newestAt: '', earlier: answer }),
    [toQuery(parameters).toString()],
  );
  const isCorrected = isRead && Date.now() - lastWriteMs.value < RENEWED_MS.whileRead;
  const newestAt = answer?.posts.at(0)?.created_at ?? '';
  if (answer && !(isCorrected && !parameters.sort && shown.newestAt && newestAt > shown.newestAt)) {
    shown.posts = answer.posts;
    if (answer !== shown.earlier && newestAt > shown.newestAt) shown.newestAt = newestAt;
  }
  const watch = {
    onPointerEnter: () => setPointedAt(true),
    onPointerLeave: () => setPointedAt(false),
    onFocusIn: () => setFocus(true),
    onFocusOut: () => setFocus(false),
  };
  const error = outcome.error ?? counting.error;
  return { ...outcome, error, answer: answer && { ...answer, posts: shown.posts }, counted, watch };
}
