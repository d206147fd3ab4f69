import { setFlagsFromString } from 'node:v8';
import { wordModelOf } from '../../analysis/model-choice.js';
import { parseTitles } from '../../aspects/discovery/titles.js';
import { parseSentiWordNet } from '../../aspects/opinion/subjectivity.js';
import { AspectSummarizer } from '../../aspects/summary.js';
import { loadTargetModel } from '../../aspects/targets/target-tagger.js';
import { readListFile } from '../../formats/read-files.js';
import { loadScorer } from '../../scoring/load-scorer.js';
import { loadTopicsFile } from '../../topics/topics-file.js';
import { aspectsText } from '../aspects/aspect-text.js';
import { defineCommand } from '../command.js';
import { withLatestPosts } from '../read-latest.js';
import { inputSettings } from '../settings/input.js';
import { aspectSettings, modelSettings } from '../settings/model.js';
import { integer, text, toggle } from '../settings/option.js';
import { print } from '../terminal/terminal.js';

const TABLE_ROWS = 15;

export default defineCommand({
  operands: '<FILE...>',
  settings: { ...modelSettings, targetModel: aspectSettings.targetModel, ...inputSettings },
  flags: {
    json: { help: 'print JSON', parse: toggle },
    top: {
      placeholder: 'N',
      help: `how many aspects to list (default: ${TABLE_ROWS}; in JSON, all)`,
      parse: integer(1),
    },
    titles: { placeholder: 'FILE', help: "names of things, one a line, such as Wikipedia's titles", parse: text },
    sentiwordnet: { placeholder: 'FILE', help: 'tell opinions from facts with SentiWordNet 3.0', parse: text },
  },
  examples: ['moodwire aspects reviews.csv', 'moodwire aspects tweets.jsonl --topics brands.yaml --json'],
  async run(files, values) {
    // V8 would let the heap grow to four times what is alive, which here is much.
    setFlagsFromString('--heap-growing-percent=50');
    const topics = values.topics ? loadTopicsFile(values.topics) : undefined;
    const summarizer = new AspectSummarizer({
      topics,
      scorer: loadScorer(wordModelOf(values.model), topics?.overrides),
      targetModel: values.targetModel ? loadTargetModel(values.targetModel) : undefined,
      titles: values.titles ? parseTitles(await readListFile(values.titles), values.titles) : undefined,
      sentiWordNet: values.sentiwordnet
        ? parseSentiWordNet(await readListFile(values.sentiwordnet), values.sentiwordnet)
        : undefined,
    });
    await withLatestPosts(files, values, (latest) => {
      for (const post of latest.posts()) summarizer.add(post);
    });
    await print(
      values.json
        ? `${JSON.stringify(summarizer.report(values.top))}\n`
        : aspectsText(summarizer.report(), values.top ?? TABLE_ROWS),
    );
  },
});
