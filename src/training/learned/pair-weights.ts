import { MISSING } from '../../scoring/key-table.js';
import { Channel, LOGITS, WEIGHT_STEP } from '../../scoring/learned/model.js';
import { pairCell, weightIn } from '../../scoring/learned/pairs.js';
import { quantised } from './draft.js';
import { SparseWeights } from './parameters.js';

export const KEY_BITS = ~0xffff;

/** A pair's place in its table holds the top of its key, and its two weights. */
export const cellOf = (key: number, positive: number, negative: number): number =>
  (key & KEY_BITS) |
  ((quantised(positive) & 0xff) << (8 * Channel.Positive)) |
  ((quantised(negative) & 0xff) << (8 * Channel.Negative));

/** The keys that are used often enough to learn, commonest first. */
function commonKeys(lists: readonly Int32Array[], minUses: number): number[] {
  const keys = new Int32Array(lists.reduce((sum, list) => sum + list.length, 0));
  let count = 0;
  for (const list of lists) {
    keys.set(list, count);
    count += list.length;
  }
  keys.sort();
  const common: [key: number, uses: number][] = [];
  for (let first = 0, end = 1; first < count; first = end++) {
    while (end < count && keys[end] === keys[first]) end++;
    if (keys[first] !== 0 && end - first >= minUses) common.push([keys[first], end - first]);
  }
  return common.sort((a, b) => b[1] - a[1]).map(([key]) => key);
}

/** The weights of pairs during training. Of pairs that want one place in the table, the commonest gets it. */
export class PairWeights extends SparseWeights {
  private readonly cells: Int32Array;

  /** Replaces the keys in `lists` by their places, or by MISSING. */
  constructor(lists: readonly Int32Array[], start: Int32Array, minUses: number, caution: number) {
    super(start.length, LOGITS, caution);
    const cells = start.slice();
    const placeOf = (key: number): number => key & (cells.length - 1);
    for (const key of commonKeys(lists, minUses)) cells[placeOf(key)] ||= key & KEY_BITS;
    for (const list of lists)
      list.set(list.map((key) => (key === 0 || pairCell(cells, key) === 0 ? MISSING : placeOf(key))));
    for (let at = 0; at < this.values.length; at++)
      this.values[at] = weightIn(cells[Math.floor(at / LOGITS)], at % LOGITS) * WEIGHT_STEP;
    this.cells = cells;
  }

  toCells(): Int32Array {
    return this.cells.map((cell, place) => {
      const learned = cellOf(
        cell,
        this.values[place * LOGITS + Channel.Positive],
        this.values[place * LOGITS + Channel.Negative],
      );
      return learned & ~KEY_BITS ? learned : 0;
    });
  }
}
