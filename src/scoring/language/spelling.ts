import { lazy } from '../../text/libraries.js';
import { TokenFlag, TokenKind, type Tokens } from '../../text/tokens.js';
import { KeyTable, keyOf, MISSING } from '../key-table.js';
import { type LanguageModel, LEAST_RUN_SCORE, wholeWordKey } from './model.js';

const RUN_BYTES = 4;
const STRIDE_BYTES = 3;
/** More than this tells no more, and would let a long post cost more than its scoring. */
const MOST_LETTERS = 350;
/** A word with a capital is often a name, which belongs to no language. */
const CAPITALIZED_WEIGHT = 0.5;
/** A word that tells its language counts for as much as this many runs. */
const WHOLE_WORD_WEIGHT = 1.5;
/** A post of two or three letters has no known run. These scripts still say enough. A lone kana is part of a drawn face. */
const SCRIPT_SCORE = 100;
const SCRIPTS: [language: string, word: RegExp][] = [
  ['zh', /^[\u4e00-\u9fff]+$/],
  ['ja', /^(?=.*[\u3041-\u30ff])[\u3041-\u30ff\u4e00-\u9fff]{2,}$/],
  ['ko', /^[\uac00-\ud7a3]+$/],
  ['th', /^[\u0e01-\u0e4e]{3,}$/],
];

const letterRuns = lazy(() => /[\p{L}']+/gu);

/** Scores a post for each language by the runs of bytes that its words are spelt with. */
export class Spelling {
  private readonly languages: string[];
  /** Of the post that was read last, by the number of the language. */
  private readonly scores: Float64Array;
  private readonly table: KeyTable;

  constructor(private readonly model: LanguageModel) {
    this.languages = model.languages.split(' ');
    this.scores = new Float64Array(this.languages.length);
    this.table = new KeyTable(model.runKeys);
  }

  read(tokens: Tokens): void {
    const { kind, flags, table, wordId } = tokens;
    this.scores.fill(0);
    const seen: string[] = [];
    for (let index = 0, room = MOST_LETTERS; index < tokens.count && room > 0; index++) {
      if (kind[index] !== TokenKind.Word) continue;
      const weight = flags[index] & TokenFlag.Capitalized ? CAPITALIZED_WEIGHT : 1;
      let word = table.textOf(wordId[index]);
      // Each Chinese, Japanese, Korean or Thai letter is a token of its own.
      while (index + 1 < tokens.count && kind[index + 1] === TokenKind.Word && flags[index + 1] & TokenFlag.Glued)
        word += table.textOf(wordId[++index]);
      word = word.slice(0, room);
      room -= word.length;
      // Saying a word again tells nothing new.
      if (seen.includes(word)) continue;
      seen.push(word);
      if (/^[a-z']+$/.test(word)) {
        this.addWord(word, weight);
        this.add(wholeWordKey(word), WHOLE_WORD_WEIGHT * weight);
      } else if (!/\d/.test(word)) {
        for (const letters of word.match(letterRuns()) ?? [])
          this.addWord(Buffer.from(letters).toString('latin1'), weight);
        const script = SCRIPTS.find(([, pattern]) => pattern.test(word));
        if (script) this.scores[this.languages.indexOf(script[0])] += SCRIPT_SCORE;
      }
    }
  }

  knows(language: string): boolean {
    return this.languages.includes(language);
  }

  scoreOf(language = ''): number {
    return this.scores[this.languages.indexOf(language)] ?? 0;
  }

  /** The likeliest of the other languages, if any scored. */
  bestBeside(language: string): string | undefined {
    const { languages, scores } = this;
    let best: string | undefined;
    for (let at = 0, most = 0; at < scores.length; at++)
      if (scores[at] > most && languages[at] !== language) [best, most] = [languages[at], scores[at]];
    return best;
  }

  /** The first and the last run take in the space beside them. */
  private addWord(bytes: string, weight: number): void {
    const { length } = bytes;
    const padded = ` ${bytes} `;
    let at = 0;
    for (; at + RUN_BYTES < length; at += STRIDE_BYTES)
      this.add(keyOf(padded, at && at + 1, at + 1 + RUN_BYTES), weight);
    this.add(keyOf(padded, at && length + 1 - RUN_BYTES), weight);
  }

  private add(key: number, weight: number): void {
    const { runStarts, runScores } = this.model;
    const slot = this.table.slotOf(key);
    if (slot === MISSING) return;
    for (let at = runStarts[slot]; at < runStarts[slot + 1]; at += 2)
      this.scores[runScores[at]] += weight * (runScores[at + 1] + LEAST_RUN_SCORE);
  }
}
