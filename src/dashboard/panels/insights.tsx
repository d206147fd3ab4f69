import type { JSX } from 'preact';
import type { Summary } from '../../server/api/answers.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { Breakdown } from '../slicing/breakdown.js';
import { useFeed } from '../source.js';
import type { View } from '../view.js';
import { periodName } from '../wording.js';
import { Authors } from './authors.js';
import { Copies, RisingTerms, Themes } from './news.js';
import { Replies } from './replies.js';
import { Spread } from './spread.js';

export function Insights({ summary, scope }: { summary: Summary; scope: View }): JSX.Element {
  const hasWording = !useFeed().source.report?.hasTopics || scope.topic !== ALL_POSTS;
  const heading = (title: string): JSX.Element => (
    <div class="title-row">
      <h2>{title}</h2>
      <p>{periodName(summary)}</p>
    </div>
  );
  return (
    <>
      {hasWording && (
        <section class="group">
          {heading('What people talk about')}
          <div class="columns uneven">
            <RisingTerms scope={scope} />
            <Themes scope={scope} />
          </div>
          <Copies scope={scope} />
        </section>
      )}
      <section class="group">
        {heading('Who is talking')}
        <div class="columns narrow">
          <Authors scope={scope} hasReach={summary.reach !== null} />
          <Breakdown scope={scope} unscored={summary.unscored} />
        </div>
        <Spread scope={scope} />
        <Replies scope={scope} />
      </section>
    </>
  );
}
