import type { ComponentChild, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { TextButton } from '../controls/fields.js';
import { useFeed } from '../source.js';
import { SLOW_RENEWAL_MS, useAnswer } from '../use-answer.js';
import { moment } from '../wording.js';
import { Highlighted } from './highlighted.js';
import { PostLink } from './post-link.js';

function Thread({ id }: { id: string }): JSX.Element {
  const { answer, error } = useAnswer('thread', { id }, SLOW_RENEWAL_MS);
  const { posts = [], is_whole = true } = answer ?? {};
  const isAlone = posts.every((post) => post.id === id);
  const authorOf = (parent: string | null): string | null | undefined => posts.find(({ id }) => id === parent)?.author;
  return (
    <div class="thread" aria-live="polite">
      {error && <p class="quiet">{error}</p>}
      {answer && isAlone && <p class="quiet">The archive has no other post of this thread.</p>}
      {!isAlone &&
        posts.map((post) => (
          <article key={post.id} aria-current={post.id === id}>
            <p class="byline dotted">
              {post.author && <bdi class="author">{post.author}</bdi>}
              {authorOf(post.reply_to) && <bdi>to {authorOf(post.reply_to)}</bdi>}
              <time>{moment(post.created_at)}</time>
              <PostLink url={post.url} />
            </p>
            <Highlighted text={post.text} />
          </article>
        ))}
      {!isAlone && !is_whole && <p class="quiet">The thread has more posts than these.</p>}
    </div>
  );
}

/** A post's thread, and the button that unfolds it. A report holds none. */
export function useThread(id: string): Record<'button' | 'list', ComponentChild> {
  const [isOpen, setOpen] = useState(false);
  const button = !useFeed().source.report && (
    <TextButton aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
      Thread
    </TextButton>
  );
  return { button, list: isOpen && <Thread id={id} /> };
}
