import { Tokenizer } from '../../text/tokenizer.js';
import { listedTermOf } from '../../topics/query.js';
import type { Lexeme } from '../lexeme.js';
import { Lexemes } from '../lexemes.js';
import type { Sentence } from '../syntax/sentence.js';

export interface Phrase<T> {
  words: Lexeme[];
  spellings: string[];
  /** Its last word was written with a `*`. */
  isPrefix: boolean;
  /** It was written with a `=`. */
  isExact?: boolean;
  meaning: T;
}

const FILTER_SIZE = 1024;
const NONE: readonly never[] = [];

/** Finds listed words and phrases in a sentence. */
export class PhraseTable<T> {
  private readonly byFirstLemma = new Map<number, Phrase<T>[]>();
  /** Rules out most words faster than the map can. */
  private readonly filter = new Uint8Array(FILTER_SIZE);
  private readonly prefixes: Phrase<T>[] = [];

  /** With `anyForm`, "charge" also finds "charges" and "charging". */
  constructor(
    entries: Iterable<[string, T]>,
    private readonly anyForm: boolean,
  ) {
    const [tokenizer, lexemes] = [new Tokenizer(), new Lexemes()];
    for (const [written, meaning] of entries) {
      const { text, isPrefix, isExact } = listedTermOf(written);
      const tokens = tokenizer.tokenize(text);
      lexemes.begin(tokens);
      const words = Array.from({ length: tokens.count }, (_, index) => lexemes.at(tokens, index));
      if (words.length === 0) continue;
      const spellings = words.map((word, index) => (word.isStandIn ? tokens.word(index).folded : word.text));
      const phrase = { words, spellings, meaning, isPrefix, isExact };
      if (phrase.isPrefix && words.length === 1) this.prefixes.push(phrase);
      else for (const key of new Set([words[0].lemmaHash, words[0].hash])) this.file(key, phrase);
    }
    for (const phrases of this.byFirstLemma.values()) phrases.sort((a, b) => b.words.length - a.words.length);
  }

  /** The longest phrase that starts at `index`. Of equals, the one listed first. */
  at(sentence: Sentence, index: number): Phrase<T> | undefined {
    const { lemmaHash } = sentence.word(index);
    if (this.filter[lemmaHash & (FILTER_SIZE - 1)] === 0 && this.prefixes.length === 0) return undefined;
    for (const phrase of this.byFirstLemma.get(lemmaHash) ?? NONE)
      if (this.matches(phrase, sentence, index)) return phrase;
    for (const phrase of this.prefixes) if (this.matches(phrase, sentence, index)) return phrase;
    return undefined;
  }

  private file(key: number, phrase: Phrase<T>): void {
    this.filter[key & (FILTER_SIZE - 1)] = 1;
    this.byFirstLemma.set(key, [...(this.byFirstLemma.get(key) ?? []), phrase]);
  }

  private matches({ words, spellings, isPrefix, isExact }: Phrase<T>, sentence: Sentence, index: number): boolean {
    for (let offset = 0; offset < words.length; offset++) {
      const spelling = sentence.spelling(index + offset);
      if (isPrefix && offset === words.length - 1) return spelling.startsWith(spellings[offset]);
      if (spelling === spellings[offset]) continue;
      const [listed, word] = [words[offset], sentence.word(index + offset)];
      if (
        !this.anyForm ||
        isExact ||
        listed.isStandIn ||
        (word.lemmaHash !== listed.lemmaHash && word.noun !== listed.noun)
      )
        return false;
    }
    return true;
  }
}
