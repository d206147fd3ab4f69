import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ScoredRecord } from '../../task/scored-record.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { Button } from '../controls/fields.js';
import { PostList } from '../posts/post.js';
import { useFeed } from '../source.js';
import { reviewLink, setupLink } from '../view.js';
import { plural } from '../wording.js';
import { reviewOf } from './label-control.js';
import { sendReviews } from './send.js';

/** A topic's posts, of which any number can be picked and taken out of it. */
export function PickablePosts({ posts, topic }: { posts: ScoredRecord[]; topic: string }): JSX.Element {
  const { source, status } = useFeed();
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  if (!status.can_review || topic === ALL_POSTS || posts.length === 0) return <PostList posts={posts} topic={topic} />;
  const picked = posts.filter(({ id }) => ticked.has(id));
  const isAll = picked.length === posts.length;
  const toggle = (id: string): void => {
    const next = new Set(ticked);
    if (!next.delete(id)) next.add(id);
    setTicked(next);
  };
  const takeOut = (): unknown =>
    sendReviews(
      source,
      picked.map((post) => ({ id: post.id, topic, label: 'irrelevant', was: reviewOf(post, topic) })),
      `${plural(picked.length, 'post')} taken out of ${topic}.`,
      async (_, answer) => (await answer) && setTicked(new Set()),
    );
  return (
    <>
      <div class="tools picking">
        <label>
          <input
            type="checkbox"
            checked={isAll}
            indeterminate={!isAll && picked.length > 0}
            onChange={() => setTicked(new Set(isAll ? [] : posts.map(({ id }) => id)))}
          />
          {picked.length > 0 ? `${picked.length} selected` : 'Select this page'}
        </label>
        {picked.length > 0 ? (
          <Button onClick={takeOut}>Mark irrelevant</Button>
        ) : (
          <p class="dotted">
            <a href={reviewLink(topic, { label: 'irrelevant' })}>Posts taken out</a>
            {status.can_edit && <a href={setupLink({ part: 'topics', topic })}>Words to exclude</a>}
          </p>
        )}
      </div>
      <PostList posts={posts} topic={topic} picking={{ ticked, toggle }} />
    </>
  );
}
