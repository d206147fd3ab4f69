import type { JSX } from 'preact';
import { Panel } from '../layout.js';
import { Stat } from '../marks.js';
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
  const unanswered = (complaints ?? 0) - (answered ?? 0);
  const linkOf = (answered: string): string => postsLink({ ...scope, answered });
  return (
    <Panel title="Complaints answered" aside={`By ${accounts.join(', ')}`} lack={lack ? LACKS[lack] : undefined}>
      <dl class="headline">
        <Stat title="Answered" name="answered" value={percent(share)} href={linkOf('true')}>
          {count(answered)} of {plural(complaints, 'complaint')}
        </Stat>
        <Stat title="Median wait" name="wait" value={waitText(median_wait_seconds)} href={linkOf('true')}>
          for the first reply
        </Stat>
        <Stat title="Not answered" name="unanswered" value={count(unanswered)} href={linkOf('false')}>
          negative posts, without reposts
        </Stat>
      </dl>
    </Panel>
  );
}
