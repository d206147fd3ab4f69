import { MINUTE_MS } from '../../duration.js';
import type { Series } from '../../server/api/answers.js';
import { timeText } from '../calendar.js';

/** A timeline's steps as places on a scale, where step 2 runs from 2 to 3. */
export class Steps {
  readonly count: number;
  readonly stepMs: number;
  /** Where the first step would start if the period did not cut it. */
  readonly startMs: number;
  /** Each step's start, and the last one's end. A day's step has 23 or 25 hours where the clocks change. */
  private readonly edgesMs: number[];

  constructor(private readonly timeline: Series) {
    const { points } = timeline.series[0];
    this.count = points.length;
    this.stepMs = timeline.step_minutes * MINUTE_MS;
    this.startMs = Date.parse(points[this.count - 1].start) - (this.count - 1) * this.stepMs;
    this.edgesMs = [...points.map(({ start }) => start), timeline.end ?? ''].map(Date.parse);
  }

  /** Never outside the period, so that a step's posts are the ones that its bar counts. */
  timeOf(step: number): string {
    const [firstMs, lastMs] = [this.timeline.start, this.timeline.end].map((time) => Date.parse(time ?? ''));
    return timeText(Math.max(firstMs, Math.min(this.edgesMs[step], lastMs)));
  }

  placeOf(time: string): number {
    const timeMs = Date.parse(time);
    const step = this.nearest(this.edgesMs.findLastIndex((edgeMs) => edgeMs <= timeMs));
    return step + (timeMs - this.edgesMs[step]) / (this.edgesMs[step + 1] - this.edgesMs[step]);
  }

  nearest(place: number): number {
    return Math.max(0, Math.min(Math.floor(place), this.count - 1));
  }

  /** The style of an element that covers the chart between two places. */
  band(from: number, to: number): Record<string, string> {
    const [left, right] = [from, to].map((place) => 100 * Math.max(0, Math.min(place / this.count, 1)));
    return { left: `${left}%`, width: `${right - left}%`, display: right > left ? '' : 'none' };
  }

  /** The runs of steps that have data for none, or for only a part, of their time. */
  uncovered(): { from: number; to: number; coverage: string }[] {
    const runs: ReturnType<Steps['uncovered']> = [];
    this.timeline.series[0].points.forEach(({ coverage }, step) => {
      const last = runs.at(-1);
      if (last?.to === step && last.coverage === coverage) last.to++;
      else if (coverage !== 'full') runs.push({ from: step, to: step + 1, coverage });
    });
    return runs;
  }
}
