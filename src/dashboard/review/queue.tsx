import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { messageOf } from '../../errors.js';
import type { ReviewQueue } from '../../server/api/answers.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { Button } from '../controls/fields.js';
import { SIDES } from '../marks.js';
import { Highlighted } from '../posts/highlighted.js';
import { type Parameters, toQuery, useFeed } from '../source.js';
import { capitalized, moment } from '../wording.js';
import { sendReview } from './label-control.js';

const DEALT_AT_ONCE = '10';

/** One post at a time, drawn at random and shown with nothing of the model's: no label, no score, no marked words. */
export function Queue({ topic, period }: { topic: string; period: Parameters }): JSX.Element {
  const { source, isConnected } = useFeed();
  const [dealt, setDealt] = useState<ReviewQueue['posts']>([]);
  const [done, setDone] = useState(0);
  const [lack, setLack] = useState<string>();
  const [isSending, setSending] = useState(false);
  const post = dealt.at(done);

  useEffect(() => {
    if (post || !isConnected) return;
    const aborter = new AbortController();
    source.ask('reviews/queue', toQuery({ topic, ...period, limit: DEALT_AT_ONCE }), aborter.signal).then(
      ({ posts }) => {
        const fresh = posts.filter(({ id }) => !dealt.some((earlier) => earlier.id === id));
        setDealt([...dealt, ...fresh]);
        setLack(fresh.length > 0 ? undefined : 'No post of this period is left to review.');
      },
      (error) => aborter.signal.aborted || setLack(messageOf(error)),
    );
    return () => aborter.abort();
  }, [post, isConnected]);

  /** A null label takes back the review before. */
  const answer = async (label: (typeof SIDES)[number] | null): Promise<void> => {
    const target = dealt[label ? done : done - 1];
    if (!target || isSending) return;
    setSending(true);
    if (await sendReview(source, { id: target.id, topic, label, ticket: target.ticket }))
      setDone(done + (label ? 1 : -1));
    setSending(false);
  };
  useLayoutEffect(() => {
    const press = ({ key, target, repeat, ctrlKey, metaKey, altKey }: KeyboardEvent): void => {
      if (repeat || ctrlKey || metaKey || altKey || (target as Element).matches('input, select')) return;
      const label = SIDES[Number(key) - 1];
      if (label || key === 'u') answer(label ?? null);
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  });

  return (
    <section class="card queue" aria-label="Review queue">
      <div class="card-title">
        <h2>{topic === ALL_POSTS ? 'How does the author feel?' : `How does the author feel about ${topic}?`}</h2>
        <p>{done} reviewed</p>
      </div>
      <div class="dealt" aria-live="polite">
        {post && <Highlighted text={post.text} spans={[]} />}
        <p class="quiet">{post ? [post.author, moment(post.created_at)].filter(Boolean).join(' · ') : lack}</p>
      </div>
      <div class="tools">
        {SIDES.map((label, index) => (
          <Button key={label} class={`button ${label}`} disabled={!post} onClick={() => answer(label)}>
            <kbd>{index + 1}</kbd> {capitalized(label)}
          </Button>
        ))}
        <Button disabled={done === 0} onClick={() => answer(null)}>
          <kbd>U</kbd> Undo
        </Button>
      </div>
    </section>
  );
}
