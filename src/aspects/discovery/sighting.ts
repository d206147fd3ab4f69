import type { Verdict } from '../../scoring/verdict.js';
import { aspectnessOf } from '../aspectness.js';
import type { Mention } from '../syntax/phrase.js';
import type { Sentence } from '../syntax/sentence.js';

const QUOTE_REACH_CHARS = 140;
const IDEAL_QUOTE_TOKENS = 12;

/** One mention, with all that a collection keeps of it. It is good for as long as its sentence is. */
export class Sighting {
  /** The same for variants: "photo quality" and "picture quality". */
  readonly key: string;

  constructor(
    readonly sentence: Sentence,
    readonly mention: Mention,
    readonly verdict: Verdict,
    /** A bit for each Cue. */
    readonly cues: number,
  ) {
    const { name, first, end } = mention;
    const isOwnWords = !this.isListed && end - first > 1 && name.split(' ').length === end - first;
    const groups = isOwnWords && Array.from({ length: end - first }, (_, i) => sentence.word(first + i).group);
    this.key = groups ? groups.join(' ') : name;
  }

  get isListed(): boolean {
    return this.mention.source !== 'target' && this.mention.source !== 'noun';
  }

  get aspectness(): number {
    return aspectnessOf(this.sentence, this.mention.first, this.mention.end);
  }

  /** What it is called here, unless that is a listed synonym. */
  get form(): string {
    const { name, first, end } = this.mention;
    const { entry, noun } = this.sentence.word(first);
    return !this.isListed && end - first === 1 && entry?.group === name && `${noun}s` !== name ? noun : name;
  }

  /** How good an example its sentence is: sure, plainly about this aspect, and of a readable length. */
  get merit(): number {
    const score = this.verdict.score ?? 0;
    const agreement = Math.sign(score) * this.mention.polarity;
    return (
      Math.abs(score) +
      (Math.sign(agreement) + agreement / 3) / 4 -
      Math.abs(this.sentence.length - IDEAL_QUOTE_TOKENS) / 40
    );
  }

  quote(): string {
    const { start, end, text } = this.sentence.tokens;
    const { offset, length } = this.sentence;
    const at = start[offset + this.mention.first];
    let [first, last] = [offset, offset + length - 1];
    while (start[first] < at - QUOTE_REACH_CHARS) first++;
    while (last > offset + this.mention.end - 1 && end[last] > at + QUOTE_REACH_CHARS) last--;
    const quote = `${first > offset ? '…' : ''}${text.slice(start[first], end[last])}${last < offset + length - 1 ? '…' : ''}`;
    // A slice would keep the whole of its source alive.
    return Buffer.from(quote).toString();
  }
}
