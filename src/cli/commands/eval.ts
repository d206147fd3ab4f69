import { wordModelOf } from '../../analysis/model-choice.js';
import { openAnalyzer } from '../../analysis/open-analyzer.js';
import type { Analysis } from '../../analysis/scored-post.js';
import { UsageError } from '../../errors.js';
import { STEPS } from '../../scoring/classic/model.js';
import { loadModel, scorerOf } from '../../scoring/load-scorer.js';
import type { Verdict } from '../../scoring/verdict.js';
import { compileTopics } from '../../topics/compile-topics.js';
import { EMPTY_SPEC } from '../../topics/spec.js';
import { loadTopicsFile, type TopicsFile } from '../../topics/topics-file.js';
import { type Example, examplesOf } from '../../training/example.js';
import { LabelledTopics } from '../../training/labelled-topics.js';
import { evaluate } from '../../training/metrics.js';
import { readWordList, withoutClues, wordClue } from '../../training/noisy-labels.js';
import { predict, verdictFor } from '../../training/predict.js';
import { isAnnotated } from '../aspects/aspect-files.js';
import { defineCommand } from '../command.js';
import { readInput } from '../read-input.js';
import { inputSettings } from '../settings/input.js';
import { kafkaSettings } from '../settings/kafka.js';
import { aspectSettings, modelSettings } from '../settings/model.js';
import { toggle } from '../settings/option.js';
import { evaluationText, percent } from '../terminal/evaluation-text.js';
import { print, table } from '../terminal/terminal.js';

const BATCH_POSTS = 2000;

async function masked(examples: Example[], lists: string[]): Promise<Example[]> {
  const words = new Set((await Promise.all(lists.map(readWordList))).flatMap((list) => [...list]));
  const clue = wordClue(words, new Set());
  return examples.map((example) => ({ ...example, text: withoutClues(example.text, clue).text }));
}

function topicsNamedIn(examples: Example[]): TopicsFile {
  const matcher = new LabelledTopics(examples);
  const { names } = matcher;
  return { ...compileTopics(EMPTY_SPEC), ids: names, names, matcher };
}

async function ablation(examples: Example[], name: string, isJson?: boolean, topics?: TopicsFile): Promise<string> {
  // The steps are the classic model's, so that is the one meant when the default stands.
  const model = loadModel(name === modelSettings.model.fallback ? 'classic' : wordModelOf(name));
  if (model.kind !== 'classic') throw new UsageError(`--ablation needs a classic model, and ${name} is not one`);
  const { ClassicBuilder } = await import('../../training/classic/build-classic.js');
  const builder = new ClassicBuilder(model.counts);
  const steps = STEPS.map((step, index) => {
    const scorer = scorerOf(builder.build(index + 1), topics?.overrides);
    const evaluation = evaluate(examples, predict(examples, scorer, topics?.matcher));
    return { step, ...(evaluation.twoWay ?? evaluation) };
  });
  if (isJson) return `${JSON.stringify({ model: 'classic', steps })}\n`;
  const rows = steps.map(({ step, accuracy, interval }, index) => [
    index === 0 ? step : `+ ${step}`,
    percent(accuracy),
    interval.map(percent).join(' to '),
  ]);
  return table([[`classic, two-way, ${steps[0].posts} posts`, 'accuracy', '95% interval'], ...rows]);
}

export default defineCommand({
  operands: '<FILE...>',
  settings: { ...modelSettings, targetModel: aspectSettings.targetModel, ...inputSettings, ...kafkaSettings },
  flags: {
    json: { help: 'print JSON', parse: toggle },
    ablation: { help: "add the classic model's steps one at a time", parse: toggle },
    maskWords: {
      placeholder: 'FILE',
      help: 'take the words in this file out of every post first',
      repeatable: true,
      parse: (paths: string) => paths.split('\n'),
    },
  },
  examples: ['moodwire eval labelled.csv', 'moodwire eval testdata.manual.2009.06.14.csv --ablation'],
  async run(files, values) {
    if (await isAnnotated(files[0], values.encoding))
      return print(await (await import('../aspects/aspect-eval.js')).evaluateAspectFiles(files, values));
    const topics = values.topics === undefined ? undefined : loadTopicsFile(values.topics);
    const read = await examplesOf(readInput(files, { ...values, needsLabels: true }));
    const examples = values.maskWords ? await masked(read, values.maskWords) : read;
    if (values.ablation) return print(await ablation(examples, values.model, values.json, topics));
    const analyzer = await openAnalyzer({
      model: values.model,
      modelThreads: values.modelThreads,
      topics: topics ?? topicsNamedIn(examples),
      drivers: 'none',
    });
    const verdicts: Verdict[] = [];
    const keep = (analyses: readonly Analysis[]): void => {
      for (const analysis of analyses) {
        const { label, score } = verdictFor(examples[verdicts.length], analysis);
        verdicts.push({ label, score });
      }
    };
    if (values.brokers)
      keep(await (await import('../score-through-kafka.js')).scoreThroughKafka(examples, analyzer, values));
    else
      for (let at = 0; at < examples.length; at += BATCH_POSTS)
        keep(await analyzer.analyzeBatch(examples.slice(at, at + BATCH_POSTS)));
    const evaluation = evaluate(examples, verdicts);
    await print(
      values.json ? `${JSON.stringify({ model: values.model, ...evaluation })}\n` : evaluationText(evaluation),
    );
  },
});
