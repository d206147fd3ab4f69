import { loadTargetModel } from '../../aspects/targets/target-tagger.js';
import { InputError, UsageError } from '../../errors.js';
import type { ReadOptions } from '../../formats/read-files.js';
import { encodeModel } from '../../scoring/model-file.js';
import { LexiconGrower, type Proposal, seedAdjectives } from '../../training/aspects/grow-lexicon.js';
import { trainTargets } from '../../training/aspects/train-targets.js';
import { readWordList } from '../../training/noisy-labels.js';
import { whole } from '../../wording.js';
import { writeOutput } from '../output-file.js';
import { readInput } from '../read-input.js';
import { readAnnotated } from './aspect-files.js';

interface Values extends ReadOptions {
  out: string;
  targets?: boolean;
  fromScratch?: boolean;
  proposeWords?: boolean;
  from?: string;
  positiveWords?: string;
  negativeWords?: string;
}

/** `train --targets` and `train --propose-words`. */
export async function trainAspects(paths: readonly string[], values: Values): Promise<void> {
  if (values.targets && values.proposeWords) throw new UsageError('give only one of --targets and --propose-words');
  if (values.from !== undefined && (values.fromScratch || values.proposeWords))
    throw new UsageError(`--from does not go with ${values.fromScratch ? '--from-scratch' : '--propose-words'}`);
  process.stderr.write(await (values.targets ? saveTargetModel(paths, values) : saveProposals(paths, values)));
}

async function saveTargetModel(
  paths: readonly string[],
  { out, from, fromScratch, encoding }: Values,
): Promise<string> {
  const start = fromScratch ? undefined : loadTargetModel(from);
  const files = await Promise.all(paths.map((path) => readAnnotated(path, encoding)));
  const sentences = files.flatMap((file) => file.sentences);
  writeOutput(out, encodeModel(trainTargets(sentences, { start })));
  return `Trained on ${whole(sentences.length)} texts. Use it with --target-model ${out}\n`;
}

async function saveProposals(paths: readonly string[], values: Values): Promise<string> {
  const seeds = seedAdjectives();
  for (const word of values.positiveWords ? await readWordList(values.positiveWords) : []) seeds.set(word, 1);
  for (const word of values.negativeWords ? await readWordList(values.negativeWords) : []) seeds.set(word, -1);
  const grower = new LexiconGrower(seeds);
  for await (const rows of readInput(paths, values))
    for (const row of rows) if (row.kind === 'post') grower.add(row.post.text);
  const proposals = grower.proposals();
  if (proposals.length === 0) throw new InputError('found no new opinion words; give more posts, or more seed words');
  const section = (sign: number): string =>
    proposals.map((each) => (Math.sign(each.byWordNet + each.byNeighbours) === sign ? entry(each) : '')).join('');
  const opening = '# Proposed opinion words, most used first. Read them before use.\n';
  writeOutput(values.out, `${opening}\n[+1]\n${section(1)}\n[-1]\n${section(-1)}`);
  return `Proposed ${proposals.length} words in ${values.out}\n`;
}

function entry({ word, uses, byWordNet, byNeighbours }: Proposal): string {
  return `# uses ${uses}, WordNet ${byWordNet.toFixed(2)}, neighbours ${byNeighbours.toFixed(2)}\n${word}\n`;
}
