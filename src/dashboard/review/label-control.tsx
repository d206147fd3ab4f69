import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { ReviewRequest } from '../../server/api/answers.js';
import type { ScoredRecord } from '../../task/scored-record.js';
import { TextButton } from '../controls/fields.js';
import { toast } from '../controls/toast.js';
import { SIDES } from '../marks.js';
import { type Source, useFeed } from '../source.js';
import { signed } from '../wording.js';
import { write } from '../write.js';

/** A post's label, which a person can change and change back. */
export function LabelControl({ post, topic }: { post: ScoredRecord; topic: string }): JSX.Element {
  const { id } = post;
  const verdict = post.topics.find((one) => one.topic === topic) ?? post;
  const hasReview = post.reviewed?.some((review) => review.topic === topic) ?? false;
  const { source, status } = useFeed();
  /** What was sent, until the archive has it. */
  const [sent, setSent] = useState<ReviewRequest['label']>();
  useLayoutEffect(() => setSent(undefined), [verdict.label, hasReview]);
  const label = sent ?? verdict.label;
  const isReviewed = sent === undefined ? hasReview : sent !== null;

  const review = async (given: ReviewRequest['label']): Promise<void> => {
    const before = isReviewed && label !== 'unscored' ? label : null;
    setSent(given);
    if (!(await sendReview(source, { id, topic, label: given }))) return setSent(undefined);
    // The post may leave a filtered list, and its own control with it.
    toast.set(
      given ? { text: `Labelled ${given}.`, undo: () => review(before) } : { text: "The model's label is back." },
    );
  };
  return (
    <div class="label-control">
      {status.can_review ? (
        <select
          class={`chip ${label}`}
          aria-label="Label of this post"
          value={label}
          onChange={(event) => review(event.currentTarget.value as ReviewRequest['label'])}
        >
          {label === 'unscored' && <option disabled>unscored</option>}
          {SIDES.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <span class={`chip ${label}`}>{label}</span>
      )}
      <small class="dotted">
        {isReviewed ? (
          <span>reviewed</span>
        ) : (
          verdict.score !== null && <span title="Score">{signed(verdict.score, 2)}</span>
        )}
        {isReviewed && status.can_review && <TextButton onClick={() => review(null)}>Undo</TextButton>}
      </small>
    </div>
  );
}

/** Whether the server took it. A failure is told to the reader here. */
export async function sendReview(source: Source, review: ReviewRequest): Promise<boolean> {
  return (
    (await write(source, { path: 'reviews', body: review }, { retry: () => sendReview(source, review) })) !== undefined
  );
}
