import type { JSX } from 'preact';
import { ALL_POSTS } from '../../topics/topic.js';
import { Download, TextButton } from '../controls/fields.js';
import { TopicPicker } from '../controls/topic-picker.js';
import { Panel, TitleRow } from '../layout.js';
import { Failure } from '../notices.js';
import { Highlighted } from '../posts/highlighted.js';
import { toQuery, useFeed } from '../source.js';
import { useAnswer } from '../use-answer.js';
import { go, periodOf, topicLink, type View } from '../view.js';
import { periodName, plural, topicName } from '../wording.js';
import { Estimate } from './estimate.js';
import { sendReview } from './label-control.js';
import { Queue } from './queue.js';

const REVIEWS_SHOWN = 20;
const EXPORT_HINT = 'Every review, as a file that moodwire train takes';

function Reviews({ topic }: { topic: string }): JSX.Element {
  const { source } = useFeed();
  const { answer, error } = useAnswer('reviews', { topic });
  const reviews = answer?.reviews.toReversed() ?? [];
  const lack = error ?? (reviews.length === 0 && 'None yet.');
  return (
    <Panel title="Reviewed posts" aside={plural(reviews.length, 'review')} lack={lack}>
      <ul class="posts">
        {reviews.slice(0, REVIEWS_SHOWN).map(({ id, text, label, model_label, random }) => (
          <li key={id}>
            <div>
              <Highlighted text={text} spans={[]} />
              <p class="post-details">
                The model said {model_label} · {random ? 'drawn at random' : 'picked, so not in the estimate'}
              </p>
            </div>
            <div class="label-control">
              <span class={`chip ${label}`}>{label}</span>
              <TextButton onClick={() => sendReview(source, { id, topic, label: null })}>Undo</TextButton>
            </div>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export function ReviewView({ view }: { view: View }): JSX.Element {
  const { topic = ALL_POSTS } = view;
  const period = periodOf(view);
  const { status } = useFeed();
  if (!status.can_review) return <Failure error="This dashboard takes no reviews." />;
  const [start, end] = [view.from ?? status.start, view.to ?? status.end];
  const name = periodName({ window: view.from ? null : (view.window ?? null), start, end });
  return (
    <>
      <TitleRow title="Review" period={name} back={{ name: `Back to ${topicName(topic)}`, href: topicLink(topic) }}>
        <TopicPicker label="Topic" chosen={topic} onPick={(picked) => go({ topic: picked })} />
        <Download href="api/reviews?format=csv" icon="download" name="Export reviews" title={EXPORT_HINT} />
      </TitleRow>
      <div class="columns">
        <Queue key={toQuery({ topic, ...period }).toString()} topic={topic} period={period} />
        <Estimate topic={topic} view={view} />
      </div>
      <Reviews topic={topic} />
    </>
  );
}
