import { openAnalyzer } from '../../analysis/open-analyzer.js';
import { type TopicTotals, totalsOf } from '../../batch/totals.js';
import { UsageError } from '../../errors.js';
import { isMostlyUnscored, NO_NET } from '../../panes/counts.js';
import { defineCommand } from '../command.js';
import { readInput, reportOutcomes } from '../read-input.js';
import { archiveSettings } from '../settings/archive.js';
import { inputSettings } from '../settings/input.js';
import { modelSettings } from '../settings/model.js';
import { text, toggle } from '../settings/option.js';
import { print, remark } from '../terminal/terminal.js';
import { totalsTable } from '../terminal/totals-table.js';

const CSV_COLUMNS = ['topic', 'positive', 'neutral', 'negative', 'unscored', 'net', 'mean'] as const;

async function csvOf(topics: TopicTotals[]): Promise<string> {
  const { csvLines } = await import('../../formats/tables/csv-lines.js');
  return csvLines([[...CSV_COLUMNS], ...topics.map((topic) => CSV_COLUMNS.map((column) => topic[column]))]);
}

export default defineCommand({
  operands: '[FILE...]',
  settings: {
    ...modelSettings,
    ...inputSettings,
    data: { ...archiveSettings.data, help: 'an archive to report on, in place of files' },
  },
  flags: {
    from: {
      placeholder: 'TIME',
      help: 'with --data: the start, as a UTC day or an ISO 8601 time with its zone',
      parse: text,
    },
    to: { placeholder: 'TIME', help: 'with --data: the end, which is not in the period', parse: text },
    json: { help: 'print JSON', parse: toggle },
    csv: { help: 'print CSV', parse: toggle },
    html: { help: "print a self-contained page with the dashboard's views", parse: toggle },
  },
  examples: [
    'moodwire report tweets.csv --topics brands.yaml',
    'moodwire report tweets.csv --topics brands.yaml --html > report.html',
    'moodwire report --data archive --from 2027-01-01 --to 2027-02-01',
  ],
  async run(files, values) {
    if ([values.json, values.csv, values.html].filter(Boolean).length > 1)
      throw new UsageError('give only one of --json, --csv and --html');
    const { data } = values;
    if (files.length === 0) {
      if (!data) throw new UsageError('give FILE, or --data with the folder of an archive');
      return print(await (await import('../archive-report.js')).archiveReport({ ...values, data }));
    }
    if (values.from || values.to) throw new UsageError('--from and --to are for an archive: give --data and no FILE');
    if (values.html) return print(await (await import('../html-report.js')).htmlReport(files, values));
    const analyzer = await openAnalyzer({ ...values, drivers: 'none' });
    const { topics, outcomes } = await totalsOf(readInput(files, values), analyzer);
    reportOutcomes(outcomes);
    if ((values.json || values.csv) && topics.some(isMostlyUnscored)) remark(NO_NET);
    if (values.json) await print(`${JSON.stringify({ topics })}\n`);
    else await print(values.csv ? await csvOf(topics) : totalsTable('topic', topics));
  },
});
