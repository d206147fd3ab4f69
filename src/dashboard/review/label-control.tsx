import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Review } from '../../formats/post.js';
import type { ScoredRecord } from '../../task/scored-record.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { TextButton } from '../controls/fields.js';
import { SIDES } from '../marks.js';
import { useFeed } from '../source.js';
import { signed } from '../wording.js';
import { sendReviews, undoOf, type Watcher } from './send.js';

type Label = Review['label'];

export const reviewOf = ({ reviewed }: ScoredRecord, topic: string): Label | null =>
  reviewed?.find((review) => review.topic === topic)?.label ?? null;

/** The whole of a post about one topic is about that topic, so it follows, unless someone has told the two apart. */
function topicsFollowing(post: ScoredRecord, topic: string): string[] {
  const [only, other] = topic === ALL_POSTS ? post.topics : [];
  return only && !other && [null, reviewOf(post, topic)].includes(reviewOf(post, only.topic)) ? [only.topic] : [];
}

function doneText(post: ScoredRecord, topic: string, label: Label): string {
  if (label === 'irrelevant') return `Taken out of ${topic}.`;
  const [following] = topicsFollowing(post, topic);
  if (following) return `Labelled ${label}, also towards ${following}.`;
  if (topic !== ALL_POSTS || post.topics.length === 0) return `Labelled ${label}.`;
  return `Labelled ${label} as a whole. To change it towards a topic, follow that topic's link under the post.`;
}

/** In a closed menu these keys would choose, and so save, one label after another. Space or Enter opens it. */
function keepChoice(event: KeyboardEvent): void {
  const { key, altKey, ctrlKey, metaKey } = event;
  if (!altKey && !ctrlKey && !metaKey && /^(?:\S|Arrow\w+|Page\w+|Home|End)$/u.test(key)) event.preventDefault();
}

/** A post's label, which a person can change and change back. */
export function LabelControl({ post: listed, topic }: { post: ScoredRecord; topic: string }): JSX.Element {
  const { source, status } = useFeed();
  /** The post as the last write left it, until the list has it. */
  const [written, setWritten] = useState<ScoredRecord>();
  const [sent, setSent] = useState<Label>();
  useLayoutEffect(() => setWritten(undefined), [listed]);
  const post = written ?? listed;
  const { id } = post;
  const verdict = post.topics.find((one) => one.topic === topic) ?? post;
  const review = sent ?? reviewOf(post, topic);
  const label = review ?? verdict.label;
  const topics = [topic, ...topicsFollowing(post, topic)];

  const watch: Watcher = async ([first], answer) => {
    setSent(first.label ?? undefined);
    setWritten((await answer)?.posts?.[0]);
    setSent((latest) => (latest === first.label ? undefined : latest));
  };
  const choose = (given: Label): unknown => {
    const reviews = topics.map((each) => ({ id, topic: each, label: given, was: sent ?? reviewOf(post, each) }));
    return sendReviews(source, reviews, doneText(post, topic, given), watch);
  };
  const undo = (): unknown => {
    const made = topics.filter((each) => sent || reviewOf(post, each));
    return sendReviews(
      source,
      made.map((each) => undoOf({ id, topic: each, label: review })),
      'Undone.',
      watch,
    );
  };
  return (
    <div class="label-control">
      {status.can_review ? (
        <select
          class={`chip ${label}`}
          aria-label="Label of this post"
          value={label}
          onKeyDown={keepChoice}
          onChange={(event) => choose(event.currentTarget.value as Label)}
        >
          {label === 'unscored' && <option disabled>unscored</option>}
          {SIDES.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
          {topic !== ALL_POSTS && <option>irrelevant</option>}
        </select>
      ) : (
        <span class={`chip ${label}`}>{label}</span>
      )}
      <small class="dotted">
        {review ? (
          <span>reviewed</span>
        ) : (
          verdict.score !== null && <span title="Score">{signed(verdict.score, 2)}</span>
        )}
        {review && status.can_review && <TextButton onClick={undo}>Undo</TextButton>}
      </small>
    </div>
  );
}
