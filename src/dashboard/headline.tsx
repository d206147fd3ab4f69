import type { JSX } from 'preact';
import { isMostlyUnscored } from '../panes/counts.js';
import type { Totals } from '../server/api/answers.js';
import { isAlike, isClearChange } from '../server/api/comparing.js';
import { Change, intervalOf, Mix, Net, Stat, whyNoNet } from './marks.js';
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
      <Stat title="Net sentiment" name="net" value={<Net figures={totals} />} href={postsLink({ topic })}>
        {totals.net === null ? whyNoNet(totals) : `likely ${intervalOf(totals)}`}
      </Stat>
      {window !== 'all' && (
        <Stat title="Change" name="change" value={<Change totals={totals} />}>
          {changeNote(props)}
        </Stat>
      )}
      <Stat title="Posts" name="posts" value={count(totals.posts)} href={postsLink({ topic })}>
        <span class="dotted">
          {authors ? <span>{plural(authors, 'author')}</span> : null}
          {unscored ? <a href={postsLink({ topic, label: 'unscored' })}>{count(unscored)} unscored</a> : null}
        </span>
      </Stat>
      {reach !== null && (
        <Stat
          title="Potential reach"
          name="reach"
          value={<span title={count(reach)}>{shortCount(reach)}</span>}
          href={postsLink({ topic, order: '-reach' })}
        >
          followers, summed by post
        </Stat>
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
