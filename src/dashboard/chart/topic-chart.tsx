import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { durationMs } from '../../duration.js';
import type { ListedAlert, Series } from '../../server/api/answers.js';
import { Icon } from '../icon.js';
import { Net } from '../marks.js';
import type { Parameters } from '../source.js';
import { useAnswer } from '../use-answer.js';
import { linkTo, periodOf, timeText, type View } from '../view.js';
import { topicName, windowLength } from '../wording.js';
import { Chart } from './chart.js';
import { LineKey } from './tooltip.js';

/** As many as there are line colours. */
export const MAX_LINES = 5;

interface Compared {
  /** The view's own topic, then those that it is compared with. */
  shown: string[];
  /** A link may name a topic that is no longer watched. */
  unknown: string[];
  leaveOut(topic: string): void;
}

export function useCompared(topic: string, { compare = [] }: View): Compared {
  const [unknown, setUnknown] = useState<string[]>([]);
  return {
    shown: [...new Set([topic, ...compare.filter((name) => !unknown.includes(name))])].slice(0, MAX_LINES),
    unknown: compare.filter((name) => unknown.includes(name)),
    leaveOut: (name) => setUnknown((names) => [...names, name]),
  };
}

export const chartParameters = ({ shown }: Compared, view: View): Parameters => ({
  topic: shown,
  ...periodOf(view),
  context: 'true',
});

function ComparedTopic({ index, compared, view }: { index: number; compared: Compared; view: View }): JSX.Element {
  const topic = compared.shown[index];
  const { answer, isUnknown } = useAnswer('summary', { topic, ...periodOf(view) });
  useEffect(() => {
    if (isUnknown) compared.leaveOut(topic);
  }, [isUnknown]);
  const others = view.compare?.filter((other) => other !== topic);
  return (
    <span class="chip">
      <LineKey index={index} />
      <bdi>{topicName(topic)}</bdi>
      {answer && <Net figures={answer} />}
      {index > 0 && (
        <a class="remove" href={linkTo({ compare: others })} aria-label={`Stop comparing with ${topicName(topic)}`}>
          <Icon name="close" />
        </a>
      )}
    </span>
  );
}

/** A lone topic that is set against a day or a week before gets that as a second line. */
function useEarlierLine(timeline: Series | undefined, { from, to, against = '' }: View): Series['series'] {
  const earlier = (time: string): string => timeText(Date.parse(time) - durationMs(against));
  const isWanted = from && to && /^[17]d$/.test(against) && timeline?.series.length === 1;
  const parameters = isWanted
    ? { topic: timeline.series[0].topic, from: earlier(from), to: earlier(to), step: `${timeline.step_minutes}m` }
    : undefined;
  const points = useAnswer('timeline', parameters).answer?.series[0].points;
  const isLevel = points?.length === timeline?.series[0].points.length;
  return points && isLevel ? [{ topic: `The ${windowLength(against)} before`, points }] : [];
}

export function TopicChart(props: { compared: Compared; alerts: ListedAlert[]; view: View }): JSX.Element {
  const { compared, alerts, view } = props;
  const { answer, error } = useAnswer('timeline', chartParameters(compared, view));
  const earlier = useEarlierLine(answer, view);
  return (
    <>
      {compared.shown.length + earlier.length > 1 && (
        <div class="chips compared">
          {compared.shown.map((topic, index) => (
            <ComparedTopic key={topic} index={index} compared={compared} view={view} />
          ))}
          {earlier.map(({ topic }) => (
            <span key={topic} class="chip">
              <LineKey index={1} />
              <bdi>{topic}</bdi>
            </span>
          ))}
        </div>
      )}
      {compared.unknown.map((name) => (
        <p key={name} class="card-note">
          No topic is called “<bdi>{name}</bdi>”, so it is left out.
        </p>
      ))}
      {answer ? (
        <Chart timeline={{ ...answer, series: [...answer.series, ...earlier] }} alerts={alerts} view={view} />
      ) : (
        <p class="chart no-chart">{error}</p>
      )}
    </>
  );
}
