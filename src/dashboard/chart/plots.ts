import uPlot from 'uplot';
import type { Point, Series } from '../../server/api/answers.js';
import { colour } from '../theme.js';
import { points, shortCount } from '../wording.js';
import { rem, timeAxis, valueAxis } from './axes.js';

/** What tells the two plots apart. */
export interface PlotKind {
  name: string;
  options(topics: number): Pick<uPlot.Options, 'series' | 'axes' | 'bands'> & { range: uPlot.Scale.Range };
  values(timeline: Series): (number | null)[][];
}

/** Lines differ in dash as well as colour. */
const DASHES = [[], [7, 4], [2, 4], [11, 4, 2, 4], [4, 4]];
const COUNT_STEPS = Array.from({ length: 9 }, (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power)).flat();

/** From the foot of a bar to its top. */
const STACKED = ['negative', 'neutral', 'positive', 'unscored'] as const;

/** Null where the step has no data, so that nothing is drawn. */
const sumOf = (point: Point, labels: readonly (typeof STACKED)[number][]): number | null =>
  point.coverage === 'none' ? null : labels.reduce((sum, label) => sum + (point[label] ?? 0), 0);

function topicLines(topics: number): uPlot.Series[] {
  return Array.from({ length: topics }, (_, index) => ({
    stroke: colour(`line-${index}`),
    width: rem(0.125),
    dash: DASHES[index].map((length) => length * devicePixelRatio),
    points: loneDots(colour(`line-${index}`)),
  }));
}

/** One colour above zero and another below. */
function bySign(opacity: number): (plot: uPlot) => CanvasGradient {
  const [above, below] = [colour('positive-mark', opacity), colour('negative-mark', opacity)];
  return (plot) => {
    const zero = plot.valToPos(0, 'y', true) || 0;
    const gradient = plot.ctx.createLinearGradient(0, zero - 1, 0, zero + 1);
    gradient.addColorStop(0, above);
    gradient.addColorStop(1, below);
    return gradient;
  };
}

/** Points that have a gap on both sides, which a line alone would not show. */
function lonePoints(plot: uPlot, series: number): number[] {
  const values = Array.from(plot.data[series]);
  return values.flatMap((value, at) => (value != null && values[at - 1] == null && values[at + 1] == null ? at : []));
}

const loneDots = (fill: uPlot.Series.Points['fill']): uPlot.Series.Points => ({
  show: true,
  filter: lonePoints,
  size: rem(0.35),
  width: 0,
  fill,
});

export const postsOf = (point: Point): number | null => sumOf(point, STACKED);

export const NET_PLOT: PlotKind = {
  name: 'net',
  options(topics) {
    const edge = { width: 0, points: { show: false } };
    const alone = [edge, edge, { stroke: bySign(1), width: rem(0.125), points: loneDots(bySign(1)) }];
    return {
      series: [{}, ...(topics > 1 ? topicLines(topics) : alone)],
      bands: topics > 1 ? [] : [{ series: [1, 2], fill: bySign(0.14) }],
      axes: [{ show: false }, valueAxis(points, [0.1, 0.25, 0.5, 1])],
      range: (_, low, high) => [
        Math.min(-0.25, Math.floor((low ?? 0) * 4) / 4),
        Math.max(0.25, Math.ceil((high ?? 0) * 4) / 4),
      ],
    };
  },
  values({ series }) {
    if (series.length > 1) return series.map((topic) => topic.points.map(({ net }) => net));
    return (['net_high', 'net_low', 'net'] as const).map((figure) => series[0].points.map((point) => point[figure]));
  },
};

export const VOLUME_PLOT: PlotKind = {
  name: 'volume',
  options(topics) {
    const paths = uPlot.paths.bars?.({ size: [0.78, rem(2.5)] });
    const stack = ['line', 'positive-mark', 'neutral-mark', 'negative-mark'].map((name) => ({
      paths,
      fill: colour(name),
      width: 0,
      points: { show: false },
    }));
    return {
      series: [{}, ...(topics > 1 ? topicLines(topics) : stack)],
      axes: [timeAxis(), valueAxis(shortCount, COUNT_STEPS)],
      range: (_, _low, high) => [0, Math.max(2, high ?? 0)],
    };
  },
  /** The bars are stacked by drawing the tallest first. */
  values({ series }) {
    if (series.length > 1) return series.map((topic) => topic.points.map(postsOf));
    return STACKED.map((_, top) => series[0].points.map((point) => sumOf(point, STACKED.slice(0, top + 1)))).reverse();
  },
};
