import type { JSX } from 'preact';
import { Chart } from '../chart/chart.js';
import { CopyButton } from '../controls/toast.js';
import { mayEditShared } from '../edit/rights.js';
import { Net } from '../marks.js';
import { periodOf } from '../slice.js';
import { useFeed } from '../source.js';
import { SLOW_RENEWAL_MS, useAnswer } from '../use-answer.js';
import { NEW_ENTRY, setupLink, type View } from '../view.js';
import { plural } from '../wording.js';

/** What a topic with this query would have shown, so that it can be judged before it is watched. */
export function Trial({ query, view }: { query: string; view: View }): JSX.Element | null {
  const { status } = useFeed();
  const { answer, isEarlier } = useAnswer('trial', { ...periodOf(view), q: query }, SLOW_RENEWAL_MS);
  if (!answer || answer.posts === 0) return null;
  const timeline = { ...answer, series: [{ topic: query, points: answer.points }] };
  return (
    <section class="card trial" aria-busy={isEarlier}>
      <div class="card-title">
        <h2>As a topic</h2>
        <p class="dotted">
          <span>{plural(answer.posts, 'post')}</span>
          <span>
            net <Net figures={answer} />
          </span>
          {mayEditShared(status) ? (
            <a href={setupLink({ part: 'topics', entry: NEW_ENTRY, query })}>Watch it</a>
          ) : (
            <CopyButton
              label="Copy for the topics file"
              text={`  - name: New topic\n    query: ${JSON.stringify(query)}\n`}
            />
          )}
        </p>
      </div>
      <Chart timeline={timeline} alerts={[]} view={view} isVolumeOnly />
    </section>
  );
}
