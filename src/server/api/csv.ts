// Free of Node, so that a report's page can export as the API does.
import { MINUTE_MS } from '../../duration.js';
import { InputError } from '../../errors.js';
import { csvLines } from '../../formats/tables/csv-lines.js';
import type { Answers, Overview, Point, Series } from './answers.js';
import { rowsOf } from './topic-rows.js';

export const FIGURE_NAMES = ['positive', 'neutral', 'negative', 'unscored', 'net', 'net_low', 'net_high', 'mean'];

/** The byte-order mark has a spreadsheet read UTF-8. */
export function csv(columns: string[], rows: object[]): string {
  const cells = rows.map((row) => columns.map((column) => (row as Record<string, unknown>)[column]));
  return `\uFEFF${csvLines([columns, ...cells])}`;
}

export function topicsCsv({ start, end, ...overview }: Overview): string {
  const rows = rowsOf(overview).map((row) => ({ ...row, start, end }));
  const more = ['change', 'share', 'authors', 'reach', 'coverage', 'results', 'group'];
  return csv(['topic', 'start', 'end', 'posts', ...FIGURE_NAMES, ...more], rows);
}

export function breakdownCsv({ start, end, posts_gone, groups }: Answers['breakdown']): string {
  if (!groups) throw new InputError('format: expected by with it');
  const rows = groups.map((group) => ({ ...group, start, end, posts_gone }));
  return csv(['value', 'name', 'start', 'end', 'posts', ...FIGURE_NAMES, 'reach', 'posts_gone'], rows);
}

export function timelineCsv({ series }: Series): string {
  const minutesOf = ({ start, end }: Point): number => (Date.parse(end) - Date.parse(start)) / MINUTE_MS;
  const rows = series.flatMap(({ topic, points }) =>
    points.map((point) => ({ ...point, topic, minutes: minutesOf(point) })),
  );
  return csv(['topic', 'start', 'minutes', ...FIGURE_NAMES, 'reach', 'coverage'], rows);
}
