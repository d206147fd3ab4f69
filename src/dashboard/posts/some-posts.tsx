import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Posts } from '../../server/api/answers.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { postsParameters } from '../slice.js';
import { type Parameters, toQuery } from '../source.js';
import { lastWriteMs, type Outcome, useAnswer } from '../use-answer.js';
import { postsBehind, postsLink, type View } from '../view.js';
import { plural } from '../wording.js';
import { PostList } from './post.js';

const RENEWED_MS = { unwatched: 2000, whileRead: 30_000 };

/** The first few posts of a list, and the way to the rest. */
export function SomePosts({ list, limit, isBrief }: { list: View; limit: number; isBrief?: boolean }): JSX.Element {
  const { answer, error, watch } = usePosts({ ...postsParameters(postsBehind(list)), limit: String(limit) });
  return (
    <div {...watch}>
      {error && <p class="quiet">{error}</p>}
      {answer?.total === 0 && <p class="quiet">No posts.</p>}
      <PostList posts={answer?.posts ?? []} topic={list.topic ?? ALL_POSTS} isBrief={isBrief} />
      {answer && answer.total > 0 && (
        <a class="more" href={postsLink(list)}>
          {isBrief || answer.total === 1 ? 'See all' : `See all ${plural(answer.total, 'post')}`}
        </a>
      )}
    </div>
  );
}

/** A live list of posts. It holds still while the pointer or the focus is in the element that is given `watch`. */
export function usePosts(parameters: Parameters): Outcome<Posts> & { watch: JSX.DOMAttributes<HTMLElement> } {
  const [isPointedAt, setPointedAt] = useState(false);
  const [hasFocus, setFocus] = useState(false);
  const isRead = isPointedAt || hasFocus;
  const { answer, ...outcome } = useAnswer('posts', parameters, RENEWED_MS[isRead ? 'whileRead' : 'unwatched']);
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
  return { ...outcome, answer: answer && { ...answer, posts: shown.posts }, watch };
}
