import type { Archive } from '../archive/archive.js';
import { messageOf, UsageError } from '../errors.js';
import { isMostlyUnscored, NO_NET } from '../panes/counts.js';
import type { Overview } from '../server/api/answers.js';
import { topicsCsv } from '../server/api/csv.js';
import { givenSpan } from '../server/api/given-times.js';
import { ask } from '../server/api/questions.js';
import { rowsOf } from '../server/api/topic-rows.js';
import { reportHtml } from '../server/report/page.js';
import { withSettledArchive } from './running/settle-archive.js';
import { printable, remark } from './terminal/terminal.js';
import { totalsTable } from './terminal/totals-table.js';

interface ArchiveReportValues {
  data: string;
  from?: string;
  to?: string;
  json?: boolean;
  csv?: boolean;
  html?: boolean;
}

function periodOf({ from, to }: ArchiveReportValues): URLSearchParams {
  const given = Object.entries({ from, to }).filter((pair): pair is [string, string] => pair[1] !== undefined);
  const query = new URLSearchParams(given.length > 0 ? given : { window: 'all' });
  try {
    givenSpan(query, undefined);
  } catch (error) {
    throw new UsageError(`--${messageOf(error)}`);
  }
  return query;
}

function noteCoverage({ all, topics, start, end }: Overview): void {
  const partial = rowsOf({ all, topics })
    .filter(({ coverage }) => coverage !== 'full')
    .map(({ topic }) => topic);
  const whose = all?.coverage === 'full' ? ` for ${printable(partial.join(', '))}` : '';
  if (start === null) console.error('moodwire: the archive has no posts yet');
  else if (partial.length > 0)
    console.error(
      `moodwire: the archive covers ${all?.coverage === 'none' ? 'none' : 'only part'} of ${start} to ${end}${whose}`,
    );
}

async function reportOn(archive: Archive, query: URLSearchParams, values: ArchiveReportValues): Promise<string> {
  // As for an export, every topic is listed.
  const overview = await ask(archive, 'topics', new URLSearchParams([...query, ['format', 'csv']]));
  noteCoverage(overview);
  if ((values.json || values.csv) && rowsOf(overview).some(isMostlyUnscored)) remark(NO_NET);
  const order = new Map(archive.history.topicNames.map((name, at) => [name, at]));
  overview.topics.sort((a, b) => (order.get(a.topic) ?? 0) - (order.get(b.topic) ?? 0));
  if (values.html) return reportHtml(archive, query);
  if (values.csv) return topicsCsv(overview).slice('\uFEFF'.length);
  const topics = rowsOf(overview).map(({ sparkline, ...row }) => row);
  return values.json
    ? `${JSON.stringify({ start: overview.start, end: overview.end, topics })}\n`
    : totalsTable('topic', topics);
}

/** It works while another process writes the archive. */
export async function archiveReport(values: ArchiveReportValues): Promise<string> {
  const query = periodOf(values);
  return withSettledArchive(values.data, (archive) => reportOn(archive, query, values));
}
