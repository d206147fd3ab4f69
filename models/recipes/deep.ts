// Writes config.json for an exported model, with the topics' prior chosen on held-out topics: deep.ts CORPORA FOLDER
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DeepClassifier } from '../../src/analysis/transformer/deep-classifier.js';
import type { Blend, DeepConfig, Exit } from '../../src/analysis/transformer/deep-config.js';
import { percent } from '../../src/cli/terminal/evaluation-text.js';
import { verdictOf } from '../../src/scoring/learned/logits.js';
import { evaluate } from '../../src/training/metrics.js';
import { Corpora } from './corpora.js';
import { hearings, outcomeOf } from './deep-hearings.js';
import { deepValidationSets } from './deep-validation.js';
import { bestPrior } from './topic-prior.js';

/** Those that the base model was trained on. */
const LANGUAGES =
  'ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my nb nl no pl pt ro ru sk sl sq sr sv th tr uk ur vi zh';
// Chosen on the validation sets, for accuracy: of the settings within 0.2 points of the best, these run the fewest layers.
const KEEP_FROM = { post: 0.75, topic: 0.8 };
const LEAVE_FROM = { english: [0.8, 0.7], other: [0.7, 0.55, 0.4] };
const ENGLISH: Blend = { deep: 0.75, learned: 0.25, bias: [0, 0] };
const ALONE: Blend = { deep: 1, learned: 0, bias: [-0.2, 0.1] };

/** models/transformer/export.py lists the depths. */
const exits = (firstDepth: number, leaveFrom: number[]): Exit[] =>
  [...leaveFrom, 0].map((share, at) => ({ depth: at === 0 ? firstDepth : at + 2, leaveFrom: share }));

const [corpora, folder] = process.argv.slice(2);
const config: DeepConfig = {
  version: 2,
  sha256: createHash('sha256')
    .update(readFileSync(join(folder, 'model.onnx')))
    .digest('hex'),
  maxTokens: 128,
  ids: { start: 0, end: 1, unknown: 2, name: 3 },
  emotions: ['none', 'anger', 'disgust', 'fear', 'joy', 'sadness', 'surprise'],
  languages: LANGUAGES.split(' '),
  keepFrom: KEEP_FROM,
  exits: { english: exits(1, LEAVE_FROM.english), other: exits(2, LEAVE_FROM.other) },
  blend: { english: { post: ENGLISH, topic: ENGLISH }, other: { post: ALONE, topic: ALONE } },
};
const save = (): void => writeFileSync(join(folder, 'config.json'), `${JSON.stringify(config, null, 2)}\n`);
save();

const classifier = await DeepClassifier.open(folder);
const sets = await deepValidationSets(new Corpora(corpora));
const topics = await hearings(classifier, config, sets.topics);
const logits = topics.map((each) => outcomeOf(each, config).logits);
config.blend.english.topic = { ...ENGLISH, bias: bestPrior(sets.topics, logits) };
save();

for (const [name, examples] of Object.entries(sets)) {
  const outcomes = (await hearings(classifier, config, examples)).map((each) => outcomeOf(each, config));
  const verdicts = outcomes.map((each) => verdictOf(Float64Array.from(each.logits)));
  const { macroRecall = 0, macroF1, accuracy } = evaluate(examples, verdicts);
  const leaving = [-1, 0, 1, 2, 3].map((at) => outcomes.filter(({ exit }) => exit === at).length);
  const figures = `accuracy ${percent(accuracy)}, recall ${percent(macroRecall)}, F1 ${percent(macroF1)}`;
  console.log(`${name}: ${figures}; kept, and left at each exit: ${leaving.join(' ')}`);
}
