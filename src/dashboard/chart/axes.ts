import type uPlot from 'uplot';
import { DAY_MS, MINUTE_MS } from '../../duration.js';
import { colour } from '../theme.js';
import { clock, day } from '../wording.js';

/** The page's type grows on a wall display, and the charts' with it. */
export const rem = (size: number): number =>
  size * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

const fontOf = (sizePx: number): string => `${Math.round(sizePx)}px ${getComputedStyle(document.body).fontFamily}`;

function plainAxis(): uPlot.Axis {
  return { stroke: colour('muted'), font: fontOf(rem(0.75)), ticks: { show: false }, gap: rem(0.5) };
}

export function timeAxis(): uPlot.Axis {
  const label = (timeMs: number, gapMs: number): string => {
    const date = new Date(timeMs);
    if (gapMs >= 28 * DAY_MS) return date.toLocaleDateString(undefined, { month: 'short', year: 'numeric' });
    return gapMs >= DAY_MS || date.getHours() + date.getMinutes() === 0 ? day(timeMs) : clock(timeMs);
  };
  const minutes = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720].map((count) => count * MINUTE_MS);
  const days = [1, 2, 4, 7, 15, 30, 90, 180, 365, 1825, 3650, 18_250].map((count) => count * DAY_MS);
  return {
    ...plainAxis(),
    size: rem(1.75),
    space: rem(4),
    incrs: [...minutes, ...days],
    grid: { show: false },
    values: (_, times, _axis, _space, gapMs) => times.map((timeMs) => label(timeMs, gapMs)),
  };
}

export function valueAxis(label: (value: number) => string, incrs: number[]): uPlot.Axis {
  return {
    ...plainAxis(),
    size: rem(2.75),
    space: rem(1.75),
    incrs,
    grid: { stroke: colour('line'), width: 1 },
    values: (_, values) => values.map(label),
  };
}
