import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { SomePosts } from '../posts/some-posts.js';
import { postsParameters } from '../slice.js';
import { SLOW_RENEWAL_MS } from '../use-answer.js';
import type { View } from '../view.js';
import { plural } from '../wording.js';
import { useSlowAnswer } from './trying.js';

const POSTS_SHOWN = 4;

/** A line that opens to some posts, which are only then asked for. */
export function PostsBehind({ list, children }: { list: View; children: ComponentChildren }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="moved" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{children}</summary>
      {isOpen && <SomePosts list={list} limit={POSTS_SHOWN} isBrief />}
    </details>
  );
}

export function Moved({ title, list }: { title: string; list: View }): JSX.Element {
  const { answer, error } = useSlowAnswer('posts', { ...postsParameters(list), limit: '0' }, SLOW_RENEWAL_MS);
  return (
    <PostsBehind list={list}>
      <b>{title}</b> {error ?? (answer ? plural(answer.total, 'post') : '…')}
    </PostsBehind>
  );
}
