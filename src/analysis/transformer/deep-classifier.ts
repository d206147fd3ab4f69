import { createHash } from 'node:crypto';
import { createReadStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { InputError } from '../../errors.js';
import type { Emotion } from '../scored-post.js';
import type { Answer, Classifier, Judgement, Passage } from './classifier.js';
import { type DeepConfig, readDeepConfig } from './deep-config.js';
import { GLANCE } from './deep-pass.js';
import { DeepPassage, type Encoded } from './deep-passage.js';
import { type Network, openNetwork } from './onnx.js';
import { wordsOf } from './spelling.js';
import { Unigram } from './unigram.js';

const EMOTION_ONLY = [{ depth: GLANCE, leaveFrom: 0 }];

async function checkIntact(path: string, sha256: string): Promise<void> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  if (hash.digest('hex') !== sha256) throw new InputError(`${path} is damaged; install moodwire again`);
}

/** The shipped transformer. One pass gives the post's logits, each name's, and the emotion. */
export class DeepClassifier implements Classifier {
  private constructor(
    private readonly config: DeepConfig,
    private readonly vocabulary: Unigram,
    private readonly network: Network,
  ) {}

  static async open(folder: string): Promise<DeepClassifier> {
    const config = readDeepConfig(folder);
    const path = join(folder, 'model.onnx');
    await checkIntact(path, config.sha256);
    const table = gunzipSync(readFileSync(join(folder, 'pieces.tsv.gz'))).toString();
    const vocabulary = new Unigram(table, Object.keys(config.ids).length, config.ids.unknown);
    return new DeepClassifier(config, vocabulary, await openNetwork(path));
  }

  async judge(passage: Passage): Promise<Judgement> {
    const { config } = this;
    const { questions, isForeign, feels } = passage;
    const exits = questions.length > 0 || isForeign ? config.exits[isForeign ? 'other' : 'english'] : EMOTION_ONLY;
    const reading = new DeepPassage(this.network, config, this.encode(passage), exits);
    const answers: Answer[] = [];
    for (const question of questions) answers.push(await reading.answer(question));
    if (!feels) return { answers };
    // An English post's emotion is the small network's, which comes with the first exit.
    const feelings = await reading.whole('emotion', isForeign ? (answers[0]?.exit ?? 0) : 0);
    const likeliest = (except?: Emotion): Emotion | undefined => {
      const allowed = feelings.map((logit, at) => (config.emotions[at] === except ? Number.NEGATIVE_INFINITY : logit));
      const emotion = config.emotions[allowed.indexOf(Math.max(...allowed))];
      return emotion === 'none' ? undefined : emotion;
    };
    return { answers, emotion: likeliest(), joyless: likeliest('joy') };
  }

  /** A run of handles is one piece, as in training. */
  private encode({ stretches, handles }: Passage): Encoded {
    const [handle] = this.vocabulary.idsOf('@');
    const ids: number[] = [];
    const namePlaces: number[] = [];
    for (const [index, stretch] of stretches.entries()) {
      if (index > 0) {
        const mark = handles[index - 1] ? handle : this.config.ids.name;
        if (mark !== handle || ids.at(-1) !== handle) ids.push(mark);
        namePlaces.push(ids.length - 1);
      }
      for (const word of wordsOf(stretch)) for (const id of this.vocabulary.idsOf(word)) ids.push(id);
    }
    return { ids, namePlaces };
  }
}
