import { basename, resolve } from 'node:path';
import type { AspectExtractor } from '../aspects/extractor.js';
import { InputError } from '../errors.js';
import { loadModel } from '../scoring/load-scorer.js';
import type { TopicsFile } from '../topics/topics-file.js';
import { Analyzer, type AnalyzerOptions } from './analyzer.js';
import type { BatchAnalyzer } from './batch-analyzer.js';
import { transformerFolderOf } from './model-choice.js';
import { RepostSharer } from './repost-sharer.js';

export interface AnalyzerSettings extends Pick<AnalyzerOptions, 'drivers'> {
  model: string;
  modelThreads?: number;
  /** A path, or the topics themselves. */
  topics?: string | TopicsFile;
  aspects?: boolean;
  /** With no topics, `aspects` finds none unless this is set. */
  aspectsWithoutTopics?: boolean;
  targetModel?: string;
  explain?: boolean;
}

/** `model` is `learned`, `classic`, or a file from `moodwire train`. */
export function loadAnalyzer(model: string, options: AnalyzerOptions = {}): Analyzer {
  if (transformerFolderOf(model))
    throw new InputError(`${model} is a transformer, which answers asynchronously; use openScorer, not createScorer`);
  return new Analyzer(loadModel(model), { name: basename(model), ...options });
}

async function extractorMaker(path: string | undefined): Promise<(topics?: TopicsFile) => AspectExtractor> {
  const { AspectExtractor } = await import('../aspects/extractor.js');
  const targetModel = path ? (await import('../aspects/targets/target-tagger.js')).loadTargetModel(path) : undefined;
  return (topics) => new AspectExtractor({ topics, targetModel });
}

/** For a caller that only reads the results, of which reposts may share one. */
export const openAnalyzer = async (settings: AnalyzerSettings): Promise<BatchAnalyzer> =>
  new RepostSharer(await openUnshared(settings));

/** Topics and aspects are loaded only when they are wanted, which keeps a plain `score` quick to start. */
export async function openUnshared(settings: AnalyzerSettings): Promise<BatchAnalyzer> {
  const { model, drivers, explain: explains } = settings;
  const topics =
    typeof settings.topics === 'string'
      ? (await import('../topics/topics-file.js')).loadTopicsFile(settings.topics)
      : settings.topics;
  const extractorFor =
    settings.aspects && (topics || settings.aspectsWithoutTopics)
      ? await extractorMaker(settings.targetModel)
      : undefined;
  const options = { topics, extractorFor, drivers, explains };
  const folder = transformerFolderOf(model);
  if (!folder) return loadAnalyzer(model, options);
  const { openSecondStage } = await import('./transformer/second-stage.js');
  const second = await openSecondStage(folder, settings.modelThreads);
  const { Cascade } = await import('./transformer/cascade.js');
  return new Cascade(loadAnalyzer('learned', { ...options, name: basename(resolve(folder)) }), second);
}
