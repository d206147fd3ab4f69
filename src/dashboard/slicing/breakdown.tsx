import type { ComponentChildren, JSX } from 'preact';
import type { Answers } from '../../server/api/answers.js';
import { SHOWN } from '../../server/report/contents.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { Select } from '../controls/fields.js';
import { Panel } from '../layout.js';
import { Ranking } from '../panels/ranking.js';
import { sliceOf } from '../slice.js';
import { useFeed } from '../source.js';
import { type Outcome, SLOW_RENEWAL_MS, useAnswer } from '../use-answer.js';
import { adjust, postsLink, type View } from '../view.js';
import { capitalized, count, plural, points } from '../wording.js';
import { dimensionName, filtersOf, groupName, useDimensions } from './dimensions.js';

const useGroups = (scope: View, by: string): Outcome<Answers['breakdown']> =>
  useAnswer('breakdown', { ...sliceOf(scope), by, limit: SHOWN.groups }, SLOW_RENEWAL_MS);

function Groups({ scope, by, answer, error }: ReturnType<typeof useGroups> & { scope: View; by: string }): JSX.Element {
  const rows = (answer?.groups ?? []).map((group) => ({
    name: groupName(by, group),
    size: group.posts ?? 0,
    note: by !== 'label' && (group.net === null ? 'unscored' : `net ${points(group.net)}`),
    href: postsLink({ ...scope, ...filtersOf(group) }),
  }));
  const more = (answer?.total ?? 0) - Number(SHOWN.groups);
  return (
    <>
      {error && <p class="quiet">{error}</p>}
      <Ranking rows={rows} />
      {more > 0 && <p class="card-note">And {count(more)} more.</p>}
    </>
  );
}

const ChosenGroups = ({ scope, by }: { scope: View; by: string }): ComponentChildren => (
  <Groups scope={scope} by={by} {...useGroups(scope, by)} />
);

/** The slice by whatever the reader chooses, and by emotion under a model that gives it. */
export function Breakdown({ scope, unscored }: { scope: View; unscored: number | null }): JSX.Element {
  const { report } = useFeed().source;
  const { by = 'lang' } = scope;
  const dimensions = useDimensions(scope, scope.topic === ALL_POSTS ? ['label', 'topic', by] : ['label', by]);
  const emotions = useGroups(scope, 'emotion');
  const hasEmotions = emotions.answer?.groups?.some(({ value }) => value !== null);
  const choices = dimensions.map(([name]) => [name, `By ${dimensionName(name)}`]);
  const choice = <Select label="Break down" value={by} choices={choices} onValue={(other) => adjust({ by: other })} />;
  const title = capitalized(dimensionName(by)) + (by.startsWith('field.') ? '' : 's');
  return (
    <>
      <Panel title={title} aside={report ? 'Posts' : choice}>
        <ChosenGroups key={by} scope={scope} by={by} />
        {by === 'lang' && unscored ? (
          <p class="card-note">
            <a href={postsLink({ ...scope, label: 'unscored' })}>{plural(unscored, 'post')} went unscored</a>.
            {hasEmotions === false && (
              <>
                {' '}
                This model reads only English: <code>--model deep</code> reads other languages too, and tells emotions.
              </>
            )}
          </p>
        ) : null}
      </Panel>
      {hasEmotions && by !== 'emotion' && (
        <Panel title="Emotions" aside="Posts">
          <Groups scope={scope} by="emotion" {...emotions} />
        </Panel>
      )}
    </>
  );
}
