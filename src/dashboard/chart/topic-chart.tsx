import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ListedAlert, Totals } from '../../server/api/answers.js';
import { Icon } from '../icon.js';
import { Net } from '../marks.js';
import { useCountedIn } from '../shared-value.js';
import { wholeSliceOf } from '../slice.js';
import { SLOW_RENEWAL_MS, unknownParts, useAnswer } from '../use-answer.js';
import { linkTo, type View } from '../view.js';
import { topicName } from '../wording.js';
import { Chart } from './chart.js';
import { earlierLineOf, linesOf, shortWindowMs, withEarlierLine } from './lines.js';
import { Notes } from './notes.js';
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
  // A name that has left the address may be a topic's again when it comes back.
  useEffect(() => setUnknown((names) => names.filter((name) => compare.includes(name))), [compare.join()]);
  useCountedIn(unknownParts, unknown.length > 0);
  return {
    shown: [...new Set([topic, ...compare.filter((name) => !unknown.includes(name))])].slice(0, MAX_LINES),
    unknown: compare.filter((name) => unknown.includes(name)),
    leaveOut: (name) => setUnknown((names) => [...names, name]),
  };
}

function ComparedTopic({ index, compared, view }: { index: number; compared: Compared; view: View }): JSX.Element {
  const topic = compared.shown[index];
  const { answer, isUnknown } = useAnswer('summary', wholeSliceOf({ ...view, topic }));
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

export function TopicChart(props: {
  compared: Compared;
  totals: Totals;
  alerts: ListedAlert[];
  view: View;
}): JSX.Element {
  const { compared, totals, alerts, view } = props;
  const context = shortWindowMs(view) ? 'true' : undefined;
  const { answer, error } = useAnswer('timeline', { ...linesOf(compared.shown, view), context });
  const before = useAnswer('timeline', earlierLineOf(answer, view, totals)).answer;
  const timeline = answer && withEarlierLine(answer, before, view);
  const [topic] = compared.shown;
  const noted = useAnswer('notes', wholeSliceOf({ ...view, topic }), SLOW_RENEWAL_MS).answer;
  const earlier = timeline?.series.slice(answer?.series.length) ?? [];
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
      {timeline ? (
        <Chart timeline={timeline} alerts={alerts} notes={noted?.notes} view={view} />
      ) : (
        <p class="chart no-chart">{error}</p>
      )}
      {noted && <Notes answer={noted} topic={topic} view={view} />}
    </>
  );
}
