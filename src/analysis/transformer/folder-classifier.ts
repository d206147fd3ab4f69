import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { InputError } from '../../errors.js';
import { entityDecoder } from '../../text/libraries.js';
import { blended, type Classifier, type Judgement, type Logits, type Passage } from './classifier.js';
import { type FolderConfig, readFolderConfig, readJsonIn, type Side } from './folder-config.js';
import { type Network, openNetwork } from './onnx.js';
import { addWeighted, piecesOf } from './pieces.js';

/** What tweet classifiers were trained to see in place of handles and links. */
const [NAME, LINK] = ['@user', 'http'];
/** The library's time grows faster than a word's length, and only so much is read anyway. */
const MOST_CHARACTERS = 10_000;
const OVERLONG_WORD = /(\S{200})\S+/g;
const IMPOSSIBLE_LOGITS = 20;

/** A user's own classifier. It judges whole posts, and knows nothing of targets or emotions. */
export class FolderClassifier implements Classifier {
  /** The marks that the tokenizer puts before and after every text. */
  private readonly opening: number[];
  private readonly closing: number[];

  private constructor(
    private readonly config: FolderConfig,
    private readonly tokenizer: Tokenizer,
    private readonly network: Network,
  ) {
    const marked = tokenizer.encode('a').ids;
    const bare = this.idsOf('a');
    this.opening = marked.slice(0, marked.indexOf(bare[0]));
    this.closing = marked.slice(this.opening.length + bare.length);
  }

  static async open(folder: string): Promise<FolderClassifier> {
    const config = readFolderConfig(folder);
    const settings = existsSync(join(folder, 'tokenizer_config.json'))
      ? readJsonIn(folder, 'tokenizer_config.json')
      : {};
    const tokenizer = new Tokenizer(readJsonIn(folder, 'tokenizer.json'), settings);
    const classifier = new FolderClassifier(config, tokenizer, await openNetwork(config.networkPath));
    const outputs = await classifier.run(classifier.idsOf('a'));
    if (outputs.length === config.sides.length) return classifier;
    throw new InputError(
      `${config.networkPath} gives ${outputs.length} numbers a post, for ${config.sides.length} labels`,
    );
  }

  async judge({ stretches, questions }: Passage): Promise<Judgement> {
    const text = stretches
      .join(NAME)
      .slice(0, MOST_CHARACTERS)
      .replace(/https?:\/\/\S+/g, LINK);
    const ids = this.idsOf(entityDecoder().decodeHTMLStrict(text).replace(OVERLONG_WORD, '$1'));
    const pieces = piecesOf(ids.length, this.config.maxTokens - this.opening.length - this.closing.length, []);
    const outputs: number[] = [];
    for (const piece of pieces) addWeighted(outputs, await this.run(ids.slice(piece.first, piece.end)), piece, pieces);
    const heard = this.logitsOf(outputs);
    return { answers: questions.map((question) => ({ logits: blended(question, heard), exit: 0 })) };
  }

  private idsOf(text: string): number[] {
    return this.tokenizer.encode(text, { add_special_tokens: false }).ids;
  }

  private async run(bare: number[]): Promise<Float32Array> {
    const { session, Tensor } = this.network;
    const ids = [...this.opening, ...bare, ...this.closing];
    const valuesOf = (input: string): number[] =>
      input === 'input_ids' ? ids : ids.map(() => (input === 'attention_mask' ? 1 : 0));
    const feeds = session.inputNames.map((input) => [input, new Tensor('int64', valuesOf(input), [1, ids.length])]);
    return (await session.run(Object.fromEntries(feeds)))[session.outputNames[0]].data as Float32Array;
  }

  /** Without a neutral label, neutral is as good as impossible. */
  private logitsOf(outputs: number[]): Logits {
    const { sides } = this.config;
    const of = (side: Side): number =>
      Math.log(outputs.reduce((sum, output, index) => sum + (sides[index] === side ? Math.exp(output) : 0), 0));
    const [positive, negative] = [of('positive'), of('negative')];
    const neutral = sides.includes('neutral') ? of('neutral') : Math.min(positive, negative) - IMPOSSIBLE_LOGITS;
    return [positive - neutral, negative - neutral];
  }
}
