import type { JSX } from 'preact';
import type { Series } from '../../server/api/answers.js';
import { intervalOf, Net } from '../marks.js';
import { count, plural, topicName } from '../wording.js';
import { postsOf } from './plots.js';

const COVERAGE_NOTES = { full: '', partial: 'Only part of this step', none: 'No data' };

export function LineKey({ index }: { index: number }): JSX.Element {
  return <span class={`line-key line-${index}`} />;
}

export function Tooltip(
  props: Pick<Series, 'series'> & { step: number; title: string; alerts: string[] },
): JSX.Element {
  const { series, step, title, alerts } = props;
  const point = series[0].points[step];
  const rows =
    series.length > 1 ? (
      series.map(
        ({ topic, points }, index) =>
          points[step] && (
            <p key={topic}>
              <span>
                <LineKey index={index} /> {topicName(topic)} <small>{plural(postsOf(points[step]), 'post')}</small>
              </span>
              <Net figures={points[step]} />
            </p>
          ),
      )
    ) : (
      <>
        <p>
          <span>Net {point.net !== null && <small>{intervalOf(point)}</small>}</span>
          <Net figures={point} />
        </p>
        {(['positive', 'neutral', 'negative'] as const).map((side) => (
          <p key={side}>
            <span class={`swatch ${side}`}>{side}</span> {count(point[side])}
          </p>
        ))}
      </>
    );
  const steps = series[0].points.length;
  const place = { '--from': `${(100 * step) / steps}%`, '--to': `${(100 * (step + 1)) / steps}%` };
  return (
    <div class={`tooltip ${step > steps / 2 ? 'leftward' : ''}`} style={place}>
      <time>{title}</time>
      {(point.coverage !== 'none' || series.length > 1) && rows}
      <small>{COVERAGE_NOTES[point.coverage]}</small>
      {alerts.length > 0 && <p class="raised">{[...new Set(alerts)].join(', ')}</p>}
    </div>
  );
}
