import { basename } from 'node:path';
import { wordModelOf } from '../../analysis/model-choice.js';
import { AspectSummarizer, mentionsOf } from '../../aspects/summary.js';
import { loadTargetModel, TargetTagger } from '../../aspects/targets/target-tagger.js';
import { loadScorer } from '../../scoring/load-scorer.js';
import {
  evaluateDiscovery,
  evaluatePolarity,
  evaluateTargets,
  type Retrieval,
  TOP_ASPECTS,
} from '../../training/aspects/evaluate.js';
import { whole } from '../../wording.js';
import { percent } from '../terminal/evaluation-text.js';
import { printable } from '../terminal/terminal.js';
import { readAnnotated } from './aspect-files.js';

interface Values {
  model: string;
  targetModel?: string;
  encoding?: string;
  json?: boolean;
}

const retrievalText = ({ precision, recall, f1 }: Retrieval): string =>
  `precision ${percent(precision)}, recall ${percent(recall)}, F1 ${percent(f1)}`;

async function evaluateFile(path: string, { model, targetModel: targetPath, encoding }: Values) {
  const { name, format, sentences } = await readAnnotated(path, encoding);
  const scorer = loadScorer(wordModelOf(model));
  const targetModel = targetPath ? loadTargetModel(targetPath) : undefined;
  const summarizer = new AspectSummarizer({ scorer, targetModel });
  for (const sentence of sentences) summarizer.add(sentence);
  return {
    file: basename(name),
    sentences: sentences.length,
    // Hu and Liu name features but do not mark where they are.
    targets:
      format === 'hu-liu' ? undefined : evaluateTargets(sentences, new TargetTagger(targetModel ?? loadTargetModel())),
    polarity: evaluatePolarity(sentences, scorer),
    discovery: evaluateDiscovery(
      summarizer.report().aspects.map((summary) => ({ name: summary.aspect, mentions: mentionsOf(summary) })),
      sentences,
    ),
  };
}

/** What `eval` prints for aspect-annotated files. Each file is taken to be about one product. */
export async function evaluateAspectFiles(paths: readonly string[], values: Values): Promise<string> {
  const files = [];
  for (const path of paths) files.push(await evaluateFile(path, values));
  if (values.json) return `${JSON.stringify({ model: values.model, files })}\n`;
  const blocks = files.map(({ file, sentences, targets, polarity, discovery }) => [
    `${printable(file)}: ${whole(sentences)} sentences`,
    targets && `Targets    ${retrievalText(targets)}, by exact span`,
    polarity.accuracy !== null &&
      `Polarity   accuracy ${percent(polarity.accuracy)} on ${whole(polarity.targets)} given targets`,
    `Discovery  ${retrievalText(discovery)}, by the stems of distinct names`,
    `           precision ${percent(discovery.mentionPrecision)}, recall ${percent(discovery.mentionRecall)}, with each name counted as often as it occurs`,
    `           ${discovery.topAnnotated} of the top ${TOP_ASPECTS} are annotated`,
  ]);
  return blocks.map((lines) => `${lines.filter(Boolean).join('\n')}\n`).join('\n');
}
