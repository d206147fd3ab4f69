import papa from 'papaparse';
import { readCorpus } from '../../models/aspects/recipe/corpora.js';
import { AspectExtractor } from '../../src/aspects/extractor.js';
import { percent } from '../../src/cli/terminal/evaluation-text.js';
import { table } from '../../src/cli/terminal/terminal.js';
import { loadScorer } from '../../src/scoring/load-scorer.js';
import { Tokenizer } from '../../src/text/tokenizer.js';
import { retrieval } from '../../src/training/aspects/evaluate.js';

const NAMES = { 'Lost Luggage': /bag|luggage/, 'Cancelled Flight': /cancellation/, 'Late Flight': /delay/ };

/** The stream's aspects against the reasons that people filed airline tweets under. The even rows were looked at in development. */
export function reasons(): string {
  const [scorer, tokenizer, extractor] = [loadScorer('learned'), new Tokenizer(), new AspectExtractor()];
  const tweets = papa
    .parse<{ text: string; negativereason: string }>(readCorpus('us-airline/Tweets.csv.gz'), {
      header: true,
      skipEmptyLines: true,
    })
    .data.filter((_, row) => row % 2 === 1)
    .map(({ text, negativereason: reason }) => {
      const tokens = tokenizer.tokenize(text);
      const names: string[] = [];
      scorer.score(tokens, [], undefined, {
        withSpanJudge: (towards) => names.push(...extractor.extract(tokens, towards).map(({ aspect }) => aspect)),
      });
      return { reason, names };
    });
  const rows = Object.entries(NAMES).map(([title, pattern]) => {
    const filed = tweets.filter(({ reason }) => reason === title);
    const found = tweets.filter(({ names }) => names.some((name) => pattern.test(name)));
    const { recall, precision } = retrieval(
      found.filter(({ reason }) => reason === title).length,
      found.length,
      filed.length,
    );
    return [title, filed.length, percent(recall), percent(precision)];
  });
  return table([['reason', 'tweets', 'recall', 'precision'], ...rows]);
}
