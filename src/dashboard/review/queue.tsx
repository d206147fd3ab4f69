import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { ALL_POSTS } from '../../topics/topic.js';
import { Button } from '../controls/fields.js';
import { SIDES } from '../marks.js';
import { Highlighted } from '../posts/highlighted.js';
import type { Parameters } from '../source.js';
import { capitalized, moment } from '../wording.js';
import { useQueue } from './use-queue.js';

/** One post at a time, drawn at random and shown with nothing of the model's: no label, no score, no marked words. */
export function Queue({ topic, period }: { topic: string; period: Parameters }): JSX.Element {
  const { ahead, answered, lack, answer, undo } = useQueue(topic, period);
  const [post, last] = [ahead.at(0), answered.at(0)];
  const labels = topic === ALL_POSTS ? SIDES : ([...SIDES, 'irrelevant'] as const);
  const choices = [
    ...labels.map((label, at) => ({ key: String(at + 1), name: label, act: post && (() => answer(post, label)) })),
    { key: 'U', name: 'undo', act: last && (() => undo(last)) },
  ];
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const { key, target, repeat, ctrlKey, metaKey, altKey } = event;
      if (repeat || ctrlKey || metaKey || altKey || (target as Element).matches('input, textarea')) return;
      const act = choices.find((choice) => choice.key === key.toUpperCase())?.act;
      // The topic's menu may have the focus, and would take the key for the start of a name.
      if (act) event.preventDefault();
      act?.();
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  });

  return (
    <section class="card queue" aria-label="Review queue">
      <div class="card-title">
        <h2>{topic === ALL_POSTS ? 'How does the author feel?' : `How does the author feel about ${topic}?`}</h2>
        <p>{answered.length} reviewed</p>
      </div>
      <div class="dealt" aria-live="polite">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long post scrolls, by keyboard too. */}
        <div key={post?.id} tabIndex={0}>
          {post && <Highlighted text={post.text} />}
          <p class="quiet">{post ? [post.author, moment(post.created_at)].filter(Boolean).join(' · ') : lack}</p>
        </div>
      </div>
      <div class="tools">
        {choices.map(({ key, name, act }) => (
          <Button key={key} class={`button ${name}`} disabled={!act} onClick={act}>
            <kbd>{key}</kbd> {capitalized(name)}
          </Button>
        ))}
      </div>
    </section>
  );
}
