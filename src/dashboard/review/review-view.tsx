import type { JSX } from 'preact';
import { ALL_POSTS } from '../../topics/topic.js';
import { TopicPicker } from '../controls/topic-picker.js';
import { Icon } from '../icon.js';
import { TitleRow } from '../layout.js';
import { Failure } from '../notices.js';
import { periodOf } from '../slice.js';
import { toQuery, useFeed } from '../source.js';
import { go, topicLink, type View } from '../view.js';
import { periodName, topicName } from '../wording.js';
import { Estimate } from './estimate.js';
import { Queue } from './queue.js';
import { ReviewList } from './review-list.js';

const EXPORT_HINT = 'Every review, as a file that moodwire train takes';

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
        <a class="button" href="api/reviews?format=csv" download title={EXPORT_HINT}>
          <Icon name="download" />
          Export reviews
        </a>
      </TitleRow>
      <div class="columns">
        <Queue
          key={toQuery({ topic, ...period, to: view.period ?? view.to }).toString()}
          topic={topic}
          period={period}
        />
        <Estimate topic={topic} view={view} />
      </div>
      <ReviewList key={topic} topic={topic} view={view} />
    </>
  );
}
