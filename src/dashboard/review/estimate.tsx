import type { JSX } from 'preact';
import { Panel } from '../layout.js';
import { intervalOf, Net, Stat } from '../marks.js';
import { periodOf, wholeSliceOf } from '../slice.js';
import { useFeed } from '../source.js';
import { useAnswer } from '../use-answer.js';
import { reviewLink, type View } from '../view.js';
import { percent, plural, points } from '../wording.js';

/** How far off the model is on a topic, by the posts that people reviewed at random. */
export function Estimate({ topic, view }: { topic: string; view: View }): JSX.Element | null {
  const canReview = useFeed().status.can_review;
  const slice = view.view ? periodOf(view) : wholeSliceOf(view);
  const { answer, error } = useAnswer('reviews/estimate', { ...slice, topic }, view.view ? 0 : 10_000);
  if ((!canReview && !answer?.reviews) || (answer?.accuracy != null && answer.net === null)) return null;
  const invitation = canReview && !view.view && <a href={reviewLink(topic)}>Review posts</a>;
  return (
    <Panel title="How far off is the model?" aside={invitation} lack={error}>
      {answer && answer.net !== null && (
        <dl class="headline">
          <Stat title="Corrected net" name="corrected" value={<Net figures={answer} />}>
            likely {intervalOf(answer)}; the model says {points(answer.model_net)}
          </Stat>
          <Stat title="Model's accuracy" name="accuracy" value={percent(answer.accuracy)}>
            likely {percent(answer.accuracy_low)} to {percent(answer.accuracy_high)}
          </Stat>
        </dl>
      )}
      {answer && (
        <p class="card-note" data-figure="reviews">
          {answer.net === null
            ? `Label some posts drawn at random, and this shows the model's accuracy here and a corrected net. This period has ${plural(answer.reviews, 'review')} so far.`
            : `Estimated from ${plural(answer.reviews, 'review')} of posts drawn at random. More of them narrow the ranges.`}
          {answer.set_aside > 0 && ` Left out: ${plural(answer.set_aside, 'review')} drawn for another period.`}
        </p>
      )}
    </Panel>
  );
}
