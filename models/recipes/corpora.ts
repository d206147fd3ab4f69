import { readTextFile } from '../../src/formats/read-files.js';
import { Tokenizer } from '../../src/text/tokenizer.js';
import { TokenKind } from '../../src/text/tokens.js';
import type { Example } from '../../src/training/example.js';
import { CorpusFiles, FILES } from './corpus-files.js';
import { heldOutTexts } from './held-out.js';

export { FILES, firstMention } from './corpus-files.js';

const tokenizer = new Tokenizer();

/** The same for two copies of a text that differ in case, links, mentions or punctuation. */
export function fingerprint(text: string): string {
  const tokens = tokenizer.tokenize(text.replace(/^RT\b|\bhttp\b(?!:)/g, ''));
  let print = '';
  for (let index = 0; index < tokens.count; index++)
    if (tokens.kind[index] <= TokenKind.Hashtag) print += tokens.word(index).folded.replace(/['#]/g, '');
  return print;
}

/** Training data only: a text that is in any validation or test set is left out. */
export class Corpora extends CorpusFiles {
  private heldOut?: Set<string>;

  async read(name: keyof typeof FILES): Promise<Example[]> {
    return this.withoutHeldOut(await this.readAll(name));
  }

  /** One example for each aspect term. */
  async aspects(): Promise<Example[]> {
    const examples: Example[] = [];
    for (const file of FILES.reviews)
      for (const { text, targets } of await this.annotated(file))
        for (const { span, label } of targets) if (span && label) examples.push({ text, span, label });
    return this.withoutHeldOut(examples);
  }

  /** Reddit comments and web sentences, which have no polarity labels. */
  async prose(): Promise<Example[]> {
    const comments = (await readTextFile(this.path('goemotions/train.tsv.gz'))).match(/^[^\t\n]+/gm) ?? [];
    const treebank = await readTextFile(this.path('ud-english-ewt/en_ewt-ud-train.conllu.gz'));
    const texts = [...comments, ...(treebank.match(/(?<=^# text = ).+/gm) ?? [])];
    return this.withoutHeldOut(texts.map((text) => ({ text: text.replace(/\[(NAME|RELIGION)\]/g, '@user') })));
  }

  /** Hu and Liu's opinion lexicon: 1 or -1 for each word. */
  async opinionWords(): Promise<Map<string, number>> {
    const words = new Map<string, number>();
    for (const [side, polarity] of Object.entries({ positive: 1, negative: -1 })) {
      const list = await readTextFile(this.path(`opinion-lexicon/${side}-words.txt`));
      for (const word of list.match(/^[a-z]+$/gm) ?? []) words.set(word, polarity);
    }
    return words;
  }

  async withoutHeldOut<T extends { text: string }>(examples: T[]): Promise<T[]> {
    this.heldOut ??= new Set((await heldOutTexts(this)).map(fingerprint));
    return examples.filter(({ text }) => !this.heldOut?.has(fingerprint(text)));
  }
}
