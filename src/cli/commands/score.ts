import { statSync } from 'node:fs';
import { transformerFolderOf } from '../../analysis/model-choice.js';
import { openAnalyzer } from '../../analysis/open-analyzer.js';
import { lineScorer, postsWithIds } from '../../batch/score-lines.js';
import type { ScorePool } from '../../batch/score-pool.js';
import { UsageError } from '../../errors.js';
import { defineCommand } from '../command.js';
import { readInput } from '../read-input.js';
import { inputSettings } from '../settings/input.js';
import { aspectSettings, modelSettings } from '../settings/model.js';
import { toggle } from '../settings/option.js';
import { print } from '../terminal/terminal.js';

/** A shorter input is done before another thread would have warmed up. */
const ROWS_BEFORE_THREADS = 20_000;
const BYTES_BEFORE_THREADS = 8_000_000;
const MOST_UNPRINTED_BATCHES = 32;

const bytesIn = (path: string): number => (path === '-' ? 0 : statSync(path).size);

export default defineCommand({
  operands: '<FILE...>',
  settings: { ...modelSettings, ...aspectSettings, ...inputSettings },
  flags: {
    explain: { help: "add each token's share of the score, and the rules that applied", parse: toggle },
    csv: { help: 'print CSV, with a row for each topic that a post matches', parse: toggle },
  },
  examples: ['moodwire score tweets.csv --topics brands.yaml', 'echo "Not bad at all :)" | moodwire score - --explain'],
  async run(files, values) {
    if (values.csv && values.explain) throw new UsageError('give --csv or --explain, not both');
    // A transformer has threads of its own.
    const isQuick = !transformerFolderOf(values.model);
    const startPool = async (): Promise<ScorePool> => new (await import('../../batch/score-pool.js')).ScorePool(values);
    const isLarge = files.reduce((sum, path) => sum + bytesIn(path), 0) > BYTES_BEFORE_THREADS;
    let pool = isQuick && isLarge ? await startPool() : undefined;
    // Each batch is printed after the one before it, whichever thread scored it.
    const printed: Promise<void>[] = [];
    let rowCount = 0;
    try {
      const score = await lineScorer(await openAnalyzer(values), values.csv);
      for await (const rows of readInput(files, { ...values, idsAsWritten: true })) {
        if (values.csv && printed.length === 0)
          printed.push(print((await import('../../batch/scored-csv.js')).CSV_HEADER));
        rowCount += rows.length;
        if (isQuick && rowCount > ROWS_BEFORE_THREADS) pool ??= await startPool();
        const posts = postsWithIds(rows);
        const lines = pool?.offer(posts) ?? score(posts);
        printed.push(Promise.all([lines, printed.at(-1)]).then(([bytes]) => print(bytes)));
        if (printed.length > (isQuick ? MOST_UNPRINTED_BATCHES : 1)) await printed.shift();
      }
    } finally {
      await printed.at(-1);
      await pool?.close();
    }
  },
});
