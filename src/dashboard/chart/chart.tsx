import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ListedAlert, Note, Series } from '../../server/api/answers.js';
import { kindName } from '../alerts.js';
import { timeText } from '../calendar.js';
import { Icon } from '../icon.js';
import { useFeed } from '../source.js';
import { adjust, go, NO_DATES, NO_SELECTION, type View } from '../view.js';
import { period, points, stepLength } from '../wording.js';
import { shortWindowMs } from './lines.js';
import { Plot } from './plot.js';
import { NET_PLOT, VOLUME_PLOT } from './plots.js';
import { Steps } from './steps.js';
import { Tooltip } from './tooltip.js';

const MIN_STEPS_TO_ZOOM = 3;

interface Props {
  timeline: Series;
  alerts: ListedAlert[];
  notes?: Note[] | undefined;
  view: View;
  isVolumeOnly?: boolean;
}

/**
 * Net sentiment above volume. What can be pointed at lies over both canvases as elements, so that it takes
 * the style sheet, the keyboard and a screen reader.
 */
export function Chart({ timeline, alerts, notes = [], view, isVolumeOnly }: Props): JSX.Element {
  const [hovered, setHovered] = useState<number | null>(null);
  const [draggedFrom, setDraggedFrom] = useState<number | null>(null);
  const canZoom = !useFeed().source.report;
  const steps = new Steps(timeline);
  const nameOf = (step: number): string => period(steps.timeOf(step), steps.timeOf(step + 1));
  const select = (step: number, end = step + 1): void =>
    adjust({ ...NO_SELECTION, at: steps.timeOf(step), until: steps.timeOf(end), cursor: undefined });
  const selected = steps.nearest(view.at ? steps.placeOf(view.at) : steps.count);

  const stepAt = (event: JSX.TargetedPointerEvent<HTMLElement>): number => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    return steps.nearest(((event.clientX - left) / width) * steps.count);
  };
  /** From the start of the drag, if there is one, to the end of this step, whichever comes first. A report has no drag. */
  const dragged = (step: number): [from: number, to: number] => [
    Math.min(canZoom ? (draggedFrom ?? step) : step, step),
    Math.max(canZoom ? (draggedFrom ?? step) : step, step) + 1,
  ];
  const release = (step: number): void => {
    setDraggedFrom(null);
    if (draggedFrom === null) return;
    const [from, to] = dragged(step);
    if (to - from < MIN_STEPS_TO_ZOOM) select(from, to);
    else go({ ...NO_DATES, from: steps.timeOf(from), to: steps.timeOf(to) });
  };
  const press = (event: KeyboardEvent): void => {
    const [before, after] = view.at ? [selected - 1, selected + 1] : [selected, selected];
    const target = { ArrowLeft: before, ArrowRight: after, Home: 0, End: steps.count }[event.key];
    if (event.key === 'Escape') adjust(NO_SELECTION);
    if (target === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    select(steps.nearest(target));
  };
  const leave = (): void => {
    setHovered(null);
    setDraggedFrom(null);
  };

  const raised = alerts.map(({ id, kind, started_at, resolved_at }) => {
    return { id, kind, from: steps.placeOf(started_at), to: resolved_at ? steps.placeOf(resolved_at) : steps.count };
  });
  const windowMs = shortWindowMs(view);
  const windowStart = windowMs ? steps.placeOf(timeText(Date.parse(timeline.end ?? '') - windowMs)) : 0;
  const pointed = hovered === null ? null : steps.nearest(hovered);
  const raisedAt = (step: number): string[] =>
    raised.filter(({ from, to }) => from < step + 1 && to > step).map(({ kind }) => kindName(kind));
  return (
    <figure class="chart">
      <div class="plots">
        {!isVolumeOnly && (
          <>
            <h4>Net sentiment</h4>
            <Plot kind={NET_PLOT} timeline={timeline} />
          </>
        )}
        <h4>Posts per {stepLength(timeline.step_minutes)}</h4>
        <Plot kind={VOLUME_PLOT} timeline={timeline} />
        <div
          class="overlay"
          role="slider"
          tabIndex={0}
          aria-label="Time on the chart"
          aria-valuemin={0}
          aria-valuemax={steps.count - 1}
          aria-valuenow={selected}
          aria-valuetext={`${nameOf(selected)}, net ${points(timeline.series[0].points[selected].net)}`}
          onKeyDown={press}
          onPointerDown={(event) => {
            if (event.button !== 0) return;
            setHovered(stepAt(event));
            event.currentTarget.setPointerCapture(event.pointerId);
            setDraggedFrom(stepAt(event));
          }}
          onPointerMove={(event) => setHovered(stepAt(event))}
          onPointerUp={(event) => release(stepAt(event))}
          // A finger leaves as it lifts, and its tooltip is still to be read.
          onPointerLeave={(event) => event.pointerType !== 'touch' && leave()}
          onPointerCancel={leave}
          onBlur={leave}
        >
          {windowStart > 0 && <div class="before-window" style={steps.band(0, windowStart)} />}
          {steps.uncovered().map(({ from, to, coverage }) => (
            <div key={from} class={`uncovered ${coverage}`} style={steps.band(from, to)} />
          ))}
          {raised.map(({ id, from, to }) => (
            <div key={id} class="alert-band" style={steps.band(from, to)}>
              <span>
                <Icon name="warning" />
              </span>
            </div>
          ))}
          {notes.map(({ id, date }, place) => (
            <div key={id} class="note-mark" style={steps.band(steps.placeOf(date), steps.count)}>
              <span class="note-number">{place + 1}</span>
            </div>
          ))}
          {view.at && view.until && (
            <div class="selection" style={steps.band(steps.placeOf(view.at), steps.placeOf(view.until))} />
          )}
          {pointed !== null && (
            <>
              <div class="pointed" style={steps.band(...dragged(pointed))} />
              <Tooltip series={timeline.series} step={pointed} title={nameOf(pointed)} alerts={raisedAt(pointed)} />
            </>
          )}
        </div>
      </div>
      <figcaption>
        <span>
          <span class="chart-hint">
            Click the chart, or use the arrow keys, to see a step's posts.{canZoom && ' Drag to zoom.'}
          </span>
          {windowStart > 0 && ' Faded steps come before the period.'}
          {steps.uncovered().length > 0 && ' Hatched steps have no data, or only some.'}
        </span>
        <time>{period(steps.timeOf(0), steps.timeOf(steps.count))}</time>
      </figcaption>
    </figure>
  );
}
