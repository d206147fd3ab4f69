import type { JSX } from 'preact';
import { isMostlyUnscored } from '../panes/counts.js';
import type { Totals } from '../server/api/answers.js';
import { isAlike, isClearChange } from '../server/api/comparing.js';
import { Change, intervalOf, Mix, Net, whyNoNet } from './marks.js';
import { postsLink } from './view.js';
import { count, plural, points, shortCount, windowLength } from './wording.js';

interface Props {
  totals: Totals;
  window: string | null;
  against: string | undefined;
}

function changeNote({ totals, window, against }: Props): string {
  if (totals.coverage !== 'full') return 'none for a part of a period';
  if (totals.results === 'updating' || totals.previous_results === 'updating') return 'none until all is scored again';
  if (!isAlike(totals)) return 'none across models or definitions';
  if (isMostlyUnscored(totals) || (totals.previous && isMostlyUnscored(totals.previous))) return 'no net to compare';
  if (totals.change === null)
    return totals.previous ? 'too few posts to compare' : 'nothing whole before it to compare';
  const length = against ?? window;
  const before = `from ${points(totals.previous?.net ?? null)} the ${length ? windowLength(length) : 'period'} before`;
  return isClearChange(totals) ? before : `${before}, within error`;
}

export function Headline(props: Props): JSX.Element {
  const { totals, window } = props;
  const { topic, authors, unscored, reach } = totals;
  return (
    <dl class="headline">
      <div>
        <dt>Net sentiment</dt>
        <dd class="large" data-figure="net">
          <a href={postsLink({ topic })}>
            <Net figures={totals} />
          </a>
        </dd>
        <dd>{totals.net === null ? whyNoNet(totals) : `likely ${intervalOf(totals)}`}</dd>
      </div>
      {window !== 'all' && (
        <div>
          <dt>Change</dt>
          <dd class="large" data-figure="change">
            <Change totals={totals} />
          </dd>
          <dd>{changeNote(props)}</dd>
        </div>
      )}
      <div>
        <dt>Posts</dt>
        <dd class="large" data-figure="posts">
          <a href={postsLink({ topic })}>{count(totals.posts)}</a>
        </dd>
        <dd class="dotted">
          {authors ? <span>{plural(authors, 'author')}</span> : null}
          {unscored ? <a href={postsLink({ topic, label: 'unscored' })}>{count(unscored)} unscored</a> : null}
        </dd>
      </div>
      {reach !== null && (
        <div>
          <dt>Potential reach</dt>
          <dd class="large" data-figure="reach">
            <a href={postsLink({ topic, order: '-reach' })} title={count(reach)}>
              {shortCount(reach)}
            </a>
          </dd>
          <dd>followers, summed by post</dd>
        </div>
      )}
      <div class="wide">
        <dt>Mix</dt>
        <dd>
          <Mix figures={totals} linkOf={(label) => postsLink({ topic, label })} />
        </dd>
      </div>
    </dl>
  );
}
