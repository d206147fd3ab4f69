import { likeliestShare } from './certainty.js';
import { type Answer, blended, type Question } from './classifier.js';
import type { DeepConfig, Exit } from './deep-config.js';
import { DeepPass } from './deep-pass.js';
import type { Network } from './onnx.js';
import { addWeighted, type Piece, piecesOf } from './pieces.js';

export interface Encoded {
  ids: number[];
  /** Where each name stands in `ids`. */
  namePlaces: number[];
}

/** Answers the questions about one passage. They share the network's work, and no answer depends on another question. */
export class DeepPassage {
  private readonly passes = new Map<number, DeepPass>();

  constructor(
    private readonly network: Network,
    private readonly config: DeepConfig,
    private readonly encoded: Encoded,
    private readonly exits: readonly Exit[],
  ) {}

  async answer(question: Question): Promise<Answer> {
    const places = question.names.map((name) => this.encoded.namePlaces[name]);
    for (let exit = question.exit ?? 0; ; exit++) {
      const heard = places.length > 0 ? await this.towards(places, exit) : await this.whole('post', exit);
      const logits = blended(question, heard);
      if (exit === question.exit || likeliestShare(logits) >= this.exits[exit].leaveFrom) return { logits, exit };
    }
  }

  async whole(output: 'post' | 'emotion', exit: number): Promise<number[]> {
    const pieces = this.piecesFor([]);
    const sums: number[] = [];
    for (const piece of pieces) addWeighted(sums, await this.passOf(piece).output(output, exit), piece, pieces);
    return sums;
  }

  /** The mean over the places that are read. */
  private async towards(places: number[], exit: number): Promise<number[]> {
    let [positive, negative, count] = [0, 0, 0];
    for (const piece of this.piecesFor(places))
      for (const place of places.filter((each) => each >= piece.first && each < piece.end)) {
        const byToken = await this.passOf(piece).output('names', exit);
        const row = 2 * (place - piece.first + 1);
        positive += byToken[row];
        negative += byToken[row + 1];
        count++;
      }
    return [positive / count, negative / count];
  }

  private piecesFor(places: number[]): Piece[] {
    return piecesOf(this.encoded.ids.length, this.config.maxTokens - 2, places);
  }

  private passOf({ first, end }: Piece): DeepPass {
    let pass = this.passes.get(first);
    if (!pass) {
      const marks = this.config.ids;
      const ids = Int32Array.from([marks.start, ...this.encoded.ids.slice(first, end), marks.end]);
      pass = new DeepPass(
        this.network,
        ids,
        this.exits.map(({ depth }) => depth),
      );
      this.passes.set(first, pass);
    }
    return pass;
  }
}
