import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { REVIEW_LABELS } from '../../formats/post.js';
import type { ListedReview } from '../../server/api/answers.js';
import { Button, SearchBox, Select, TextButton } from '../controls/fields.js';
import { Panel } from '../layout.js';
import { Highlighted } from '../posts/highlighted.js';
import { type Parameters, useFeed } from '../source.js';
import { useAnswer } from '../use-answer.js';
import { adjust, type View } from '../view.js';
import { capitalized, count, moment, plural } from '../wording.js';
import { sendReviews, undoOf } from './send.js';

const PAGE_REVIEWS = 20;
const LABELS = [['', 'Any label'], ...REVIEW_LABELS.map((label) => [label, capitalized(label)])];
const KINDS: Record<string, [name: string, Parameters]> = {
  '': ['All reviews', {}],
  picked: ['Corrections', { random: 'false' }],
  random: ['Drawn at random', { random: 'true' }],
  edited: ['Edited since', { edited: 'true' }],
};

function Row({ review, isEdited }: { review: ListedReview; isEdited: boolean }): JSX.Element {
  const { source } = useFeed();
  const { id, topic, text, label, model_label, random, by, at } = review;
  const how = random ? 'drawn at random' : 'picked, so not in the estimate';
  const facts = [
    `The model said ${model_label}`,
    isEdited ? 'not applied: the text has changed' : how,
    by,
    at && moment(at),
  ];
  const change = (to: typeof label | null, done: string): unknown =>
    sendReviews(source, [{ id, topic, label: to }], done);
  return (
    <li>
      <div>
        <Highlighted text={text} />
        <p class="post-details">{facts.filter(Boolean).join(' · ')}</p>
      </div>
      <div class="label-control">
        <span class={`chip ${label}`}>{label}</span>
        <small class="dotted">
          {isEdited ? (
            <TextButton onClick={() => change(label, `Labelled ${label}.`)}>Apply again</TextButton>
          ) : (
            <TextButton onClick={() => sendReviews(source, [undoOf(review)], 'Undone.')}>Undo</TextButton>
          )}
          <TextButton onClick={() => change(null, "The model's label is back.")}>Remove</TextButton>
        </small>
      </div>
    </li>
  );
}

/** A topic's reviews, latest first, whatever the dates of their posts. */
export function ReviewList({ topic, view }: { topic: string; view: View }): JSX.Element {
  const [{ kind, q, offset }, setFilter] = useState({ kind: '', q: '', offset: 0 });
  const narrow = (change: object): void => setFilter({ kind, q, offset: 0, ...change });
  const page = { sort: '-reviewed', offset: String(offset), limit: String(PAGE_REVIEWS) };
  const { answer, error } = useAnswer('reviews', { topic, label: view.label, q, ...KINDS[kind][1], ...page });
  const { total = 0, reviews = [] } = answer ?? {};
  const pickLabel = (label: string): void => {
    narrow({});
    adjust({ label });
  };
  const turn = (pages: number): void => narrow({ offset: offset + pages * PAGE_REVIEWS });
  return (
    <Panel title="Reviewed posts" aside={plural(total, 'review')}>
      <div class="tools review-filters">
        <SearchBox label="Find a reviewed post" hint="Find" value={q} onValue={(typed) => narrow({ q: typed })} />
        <Select label="Reviewed as" value={view.label} choices={LABELS} onValue={pickLabel} />
        <Select
          label="Kind of review"
          value={kind}
          choices={Object.entries(KINDS).map(([value, [name]]) => [value, name])}
          onValue={(picked) => narrow({ kind: picked })}
        />
      </div>
      {(error || answer?.total === 0) && (
        <p class="card-note">{error ?? (q || kind || view.label ? 'None match.' : 'None yet.')}</p>
      )}
      <ul class="posts">
        {reviews.map((review) => (
          <Row key={review.id} review={review} isEdited={kind === 'edited'} />
        ))}
      </ul>
      {(offset > 0 || total > PAGE_REVIEWS) && (
        <nav class="paging" aria-label="Pages of reviews">
          <Button disabled={offset === 0} onClick={() => turn(-1)}>
            Previous
          </Button>
          {reviews.length > 0 && (
            <small>
              {count(offset + 1)} to {count(offset + reviews.length)}
            </small>
          )}
          <Button disabled={offset + PAGE_REVIEWS >= total} onClick={() => turn(1)}>
            Next
          </Button>
        </nav>
      )}
    </Panel>
  );
}
