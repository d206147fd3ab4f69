import { openAnalyzer } from '../../analysis/open-analyzer.js';
import { type Backtest, backtest } from '../../batch/backtest-run.js';
import { SortedCorpus } from '../../batch/sorted-corpus.js';
import { InputError } from '../../errors.js';
import { shortTime, whole } from '../../wording.js';
import { defineCommand } from '../command.js';
import { readInput } from '../read-input.js';
import { inputSettings } from '../settings/input.js';
import { modelSettings } from '../settings/model.js';
import { toggle } from '../settings/option.js';
import { countingOf, countingSettings } from '../settings/processing.js';
import { Progress, print, remark, table } from '../terminal/terminal.js';

function asText({ start, end, alerts }: Backtest): string {
  const count = alerts.length === 1 ? '1 alert' : `${alerts.length || 'No'} alerts`;
  const summary = `${count} from ${shortTime(start)} to ${shortTime(end)} UTC.\n`;
  const rows = alerts.map(({ fired_at, resolved_at, rule, message }) => {
    return [shortTime(fired_at), resolved_at ? shortTime(resolved_at) : 'still firing', rule, message];
  });
  const heading = ['fired (UTC)', 'resolved', 'rule', 'what happened'];
  return alerts.length > 0 ? `${table([heading, ...rows], heading.length)}\n${summary}` : summary;
}

export default defineCommand({
  operands: '<FILE...>',
  settings: { ...modelSettings, ...inputSettings, ...countingSettings },
  flags: { json: { help: 'print the alerts as JSON', parse: toggle } },
  examples: ['moodwire backtest last-month.jsonl.gz --topics topics/brands.yaml'],
  async run(paths, values) {
    const analyzer = await openAnalyzer(values);
    const corpus = new SortedCorpus();
    try {
      let dated = 0;
      let undated = 0;
      for await (const rows of readInput(paths, values)) {
        for (const row of rows) {
          if (row.kind === 'post' && row.post.createdAtMs === undefined) undated++;
          else corpus.add(row);
          if (row.kind === 'post' && row.post.createdAtMs !== undefined) dated++;
        }
      }
      if (dated === 0)
        throw new InputError('a backtest needs dated posts, and found none: name the dates with --date-field');
      if (undated > 0) remark(`left out ${whole(undated)} posts with no date`);
      const progress = new Progress('posts judged');
      const result = await backtest(corpus, { ...countingOf(values), analyzer }, (count) => progress.add(count));
      progress.clear();
      await print(values.json ? `${JSON.stringify(result)}\n` : asText(result));
    } finally {
      corpus.close();
    }
  },
});
