import type { ComponentChildren, JSX } from 'preact';
import { isMostlyUnscored } from '../panes/counts.js';
import type { Coverage, Times, Totals } from '../server/api/answers.js';
import { useFeed } from './source.js';
import { moment, namesOf, period, plural, topicName } from './wording.js';

const GAPS_NAMED = 2;

/** Says so where there is no data for some or all of a period. */
function GapNote(props: { coverage: Coverage; times: Times; isExplained: boolean }): JSX.Element | null {
  const { coverage, times, isExplained } = props;
  const { start, end, gaps } = useFeed().status;
  if (coverage === 'full' || !start || !end) return null;
  const [fromMs, toMs] = [Date.parse(times.start ?? start), Date.parse(times.end ?? end)];
  const missed = gaps.filter((gap) => Date.parse(gap.start) < toMs && Date.parse(gap.end) > fromMs);
  const causes = [
    fromMs < Date.parse(start) && `The data starts on ${moment(start)}.`,
    toMs > Date.parse(end) && `The data ends on ${moment(end)}.`,
    ...missed.slice(0, GAPS_NAMED).map((gap) => `There is none for ${period(gap.start, gap.end)}.`),
    times.posts_gone > 0 && `No filter can find the ${plural(times.posts_gone, 'post')} whose text is no longer kept.`,
    missed.length > GAPS_NAMED && `It has ${missed.length} gaps in all.`,
  ];
  if (!causes.some(Boolean) && isExplained) return null;
  return (
    <p class="coverage">
      <strong>{coverage === 'none' ? 'No data for this period.' : 'Part of this period has no data.'}</strong>{' '}
      {causes.filter(Boolean).join(' ')}
    </p>
  );
}

/** What the figures of a period leave out. The first row is that of the whole view. */
export function CoverageNote({ rows, times }: { rows: Totals[]; times: Times }): JSX.Element {
  const note = (applies: (row: Totals) => boolean, title: string, text: ComponentChildren): JSX.Element | false => {
    const names = rows.filter(applies).map(({ topic }) => topicName(topic));
    return (
      names.length > 0 && (
        <p class="coverage">
          <strong>
            {title} {namesOf(names)}.
          </strong>{' '}
          {text}
        </p>
      )
    );
  };
  return (
    <>
      <GapNote coverage={rows[0].coverage} times={times} isExplained={rows[0].lacks_past} />
      {note(
        (row) => row.lacks_past,
        'Not all of this period has been searched for',
        'The figures are partial, and are left out of share of voice.',
      )}
      {note(
        (row) => row.results === 'updating' && !row.lacks_past,
        'Results are not up to date for',
        'Another model or definition made some. There is no change figure until they have been scored again.',
      )}
      {note(
        (row) => row.results === 'earlier' && !row.lacks_past,
        'Results are mixed for',
        'Another model or definition made some, and those posts are no longer kept. There is no change figure.',
      )}
      {note(
        isMostlyUnscored,
        'No net for',
        <>
          Most posts are unscored. <code>--model deep</code> reads more languages.
        </>,
      )}
    </>
  );
}
