import { InputError, UsageError } from '../../errors.js';
import type { ReadOptions } from '../../formats/read-files.js';
import type { ClassicModel } from '../../scoring/classic/model.js';
import type { LearnedModel } from '../../scoring/learned/model.js';
import { loadModel } from '../../scoring/load-scorer.js';
import { encodeModel } from '../../scoring/model-file.js';
import { adapt } from '../../training/adapt/adapt.js';
import { ClassicBuilder } from '../../training/classic/build-classic.js';
import { WordCounts } from '../../training/classic/word-counts.js';
import type { Example } from '../../training/example.js';
import { type Clue, emoticonClue, labelByClue, readWordList, wordClue } from '../../training/noisy-labels.js';
import { aspectTrainingFlags } from '../aspects/aspect-flags.js';
import { defineCommand } from '../command.js';
import { checkOutput, writeOutput } from '../output-file.js';
import { readInput } from '../read-input.js';
import { inputSettings } from '../settings/input.js';
import { oneOf, text, toggle, type Values } from '../settings/option.js';
import { adaptationText } from '../terminal/evaluation-text.js';
import { Progress, print } from '../terminal/terminal.js';

const flags = {
  out: { placeholder: 'PATH', help: 'where to save the model', parse: text },
  from: {
    placeholder: 'NAME|PATH',
    help: 'adapt this model, such as learned; without it, build a new classic model',
    parse: text,
  },
  randomSample: {
    help: 'with --from learned: the file is a random sample of your posts, so learn how common each label is too',
    parse: toggle,
  },
  labelBy: {
    placeholder: 'WAY',
    help: 'label raw posts by their emoticons, or by words',
    parse: oneOf('emoticons', 'words'),
  },
  positiveWords: { placeholder: 'FILE', help: 'the words that label a raw post positive', parse: text },
  negativeWords: { placeholder: 'FILE', help: 'the words that label a raw post negative', parse: text },
  ...aspectTrainingFlags,
};

async function clueOf({ labelBy, positiveWords, negativeWords }: Values<typeof flags>): Promise<Clue | undefined> {
  if (!positiveWords && !negativeWords && labelBy !== 'words') return labelBy && emoticonClue;
  if (!positiveWords || !negativeWords || labelBy === 'emoticons')
    throw new UsageError('labelling by words needs both --positive-words FILE and --negative-words FILE');
  return wordClue(await readWordList(positiveWords), await readWordList(negativeWords));
}

async function* labelled(files: string[], options: ReadOptions, clue?: Clue): AsyncGenerator<Example[]> {
  for await (const rows of readInput(files, { ...options, needsLabels: !clue })) {
    yield rows.flatMap((row): Example | [] => {
      if (row.kind !== 'post') return [];
      if (clue) return labelByClue(row.post, clue) ?? [];
      return { text: row.post.text, lang: row.post.lang, label: row.label, topic: row.topic };
    });
  }
}

async function trainClassic(batches: AsyncIterable<Example[]>, from?: ClassicModel): Promise<ClassicModel> {
  const counts = from ? WordCounts.decode(from.counts) : new WordCounts();
  for await (const examples of batches)
    for (const example of examples)
      if (example.label !== 'neutral') counts.add(example.text, example.label === 'positive');
  const [positive, negative] = counts.posts.map((count) => count.toLocaleString('en'));
  if (counts.posts.includes(0))
    throw new InputError(`training needs posts of both kinds, and found ${positive} positive and ${negative} negative`);
  process.stderr.write(`Counted the words of ${positive} positive and ${negative} negative posts.\n`);
  return new ClassicBuilder(counts.encode()).build();
}

async function adaptLearned(
  batches: AsyncIterable<Example[]>,
  from: LearnedModel,
  isRandomSample = false,
): Promise<LearnedModel> {
  const examples: Example[][] = [];
  for await (const batch of batches) examples.push(batch);
  const progress = new Progress('posts learned');
  const adaptation = adapt(from, examples.flat(), { isRandomSample, onProgress: (count) => progress.add(count) });
  progress.clear();
  await print(adaptationText(adaptation));
  return adaptation.model;
}

export default defineCommand({
  operands: '<FILE...>',
  settings: inputSettings,
  flags,
  examples: [
    'moodwire train labelled.csv --from learned --out ours.bin',
    'moodwire train raw.jsonl --label-by emoticons --out classic.bin',
    'moodwire train annotations.jsonl --targets --out targets.bin',
  ],
  async run(files, values) {
    if (!values.out) throw new UsageError('say where to save the model, with --out PATH');
    if (values.fromScratch && !values.targets) throw new UsageError('--from-scratch goes only with --targets');
    checkOutput(values.out, [...files, values.positiveWords ?? [], values.negativeWords ?? []].flat());
    if (values.targets || values.proposeWords)
      return (await import('../aspects/aspect-train.js')).trainAspects(files, { ...values, out: values.out });
    const from = values.from === undefined ? undefined : loadModel(values.from);
    if (values.randomSample && from?.kind !== 'learned')
      throw new UsageError('--random-sample goes only with --from learned');
    const batches = labelled(files, values, await clueOf(values));
    const model =
      from?.kind === 'learned'
        ? await adaptLearned(batches, from, values.randomSample)
        : await trainClassic(batches, from);
    writeOutput(values.out, encodeModel(model));
    process.stderr.write(`Saved. Use it with --model ${values.out}\n`);
  },
});
