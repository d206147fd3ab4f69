import type { JSX } from 'preact';
import { Panel } from '../layout.js';
import { sliceOf } from '../slice.js';
import { SLOW_RENEWAL_MS, useAnswer } from '../use-answer.js';
import { postsLink, type View } from '../view.js';
import { count, NO_FIGURE, percent, plural } from '../wording.js';

const LACKS = {
  replies: 'No reply by these accounts has come in. The feed must bring their own posts too.',
  posts: 'Some posts since the start of this period are no longer kept, so replies may be missing.',
};

function waitText(seconds: number | null): string {
  if (seconds === null) return NO_FIGURE;
  const minutes = Math.round(seconds / 60);
  if (minutes >= 120) return `${count(Math.round(minutes / 6) / 10)} h`;
  return seconds < 60 ? `${seconds} s` : `${minutes} min`;
}

/** It shows only for a topic with accounts of its own. */
export function Replies({ scope }: { scope: View }): JSX.Element | null {
  const { answer } = useAnswer('replies', sliceOf(scope), SLOW_RENEWAL_MS);
  if (!answer || answer.lack === 'accounts') return null;
  const { accounts, lack, complaints, answered, share, median_wait_seconds } = answer;
  const linkOf = (answered: string): string => postsLink({ ...scope, answered });
  return (
    <Panel title="Complaints answered" aside={`By ${accounts.join(', ')}`} lack={lack ? LACKS[lack] : undefined}>
      <dl class="headline">
        <div>
          <dt>Answered</dt>
          <dd class="large" data-figure="answered">
            <a href={linkOf('true')}>{percent(share)}</a>
          </dd>
          <dd>
            {count(answered)} of {plural(complaints, 'complaint')}
          </dd>
        </div>
        <div>
          <dt>Median wait</dt>
          <dd class="large" data-figure="wait">
            <a href={linkOf('true')}>{waitText(median_wait_seconds)}</a>
          </dd>
          <dd>for the first reply</dd>
        </div>
        <div>
          <dt>Not answered</dt>
          <dd class="large" data-figure="unanswered">
            <a href={linkOf('false')}>{count((complaints ?? 0) - (answered ?? 0))}</a>
          </dd>
          <dd>negative posts, without reposts</dd>
        </div>
      </dl>
    </Panel>
  );
}
