import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import uPlot from 'uplot';
import type { Series } from '../../server/api/answers.js';
import { useValue } from '../shared-value.js';
import { isDark } from '../theme.js';
import { rem } from './axes.js';
import type { PlotKind } from './plots.js';
import { Steps } from './steps.js';

/** A uPlot canvas. It is made anew when its size, theme or topics change, and otherwise only given new data. */
export function Plot({ kind, timeline }: { kind: PlotKind; timeline: Series }): JSX.Element {
  const isDarkTheme = useValue(isDark);
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>();
  const [size, setSize] = useState({ width: 0, height: 0 });
  const topics = timeline.series.length;

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize({ width: contentRect.width, height: contentRect.height }),
    );
    if (holder.current) observer.observe(holder.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    if (!holder.current || size.width === 0) return;
    const { range, ...options } = kind.options(topics);
    const padding: uPlot.Padding = [rem(0.5), rem(1), options.axes?.[0].show === false ? rem(0.5) : 0, 0];
    const own = { ms: 1, padding, scales: { y: { range } }, legend: { show: false }, cursor: { show: false } } as const;
    plot.current = new uPlot({ ...options, ...size, ...own }, [[]], holder.current);
    // For the print styles.
    plot.current.root.classList.toggle('drawn-dark', isDarkTheme);
    holder.current.parentElement?.style.setProperty('--drawn-width', String(size.width));
    return () => plot.current?.destroy();
  }, [kind, topics, size, isDarkTheme]);

  useEffect(() => {
    const { count, startMs, stepMs } = new Steps(timeline);
    const times = Array.from({ length: count }, (_, step) => startMs + (step + 0.5) * stepMs);
    plot.current?.batch((batch: uPlot) => {
      // An earlier line is a step longer or shorter where the clocks have changed.
      const lines = kind.values(timeline).map((values) => times.map((_, step) => values[step] ?? null));
      batch.setData([times, ...lines], false);
      batch.setScale('x', { min: startMs, max: startMs + count * stepMs });
    });
  }, [kind, timeline, size, isDarkTheme]);

  return <div ref={holder} class={`plot plot-${kind.name}`} />;
}
