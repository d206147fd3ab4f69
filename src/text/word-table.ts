import { LOWER_OF } from './characters.js';
import { grown } from './grown.js';
import { extendHash } from './hash.js';
import { Word, type WordIds } from './word.js';

const FIRST_SLOTS = 1024;
const UNITS_PER_WORD = 16;

/** A word of up to 12 Latin-1 characters is its own key: its bytes fill three 32-bit numbers, from the last. */
export enum Packs {
  InTwo = 8,
  InThree = 12,
}

/** A slot holds a key, and the word's id plus one (0 is empty). Any other word's key is its hash, 0 and 0. */
enum Slot {
  High = 0,
  Middle = 1,
  Low = 2,
  Id = 3,
  Size = 4,
}

let generations = 0;

/** The distinct words seen lately, in lower case. It finds a known word from its code units, without making a string. */
export class WordTable implements WordIds {
  generation = ++generations;
  size = 0;
  /** Random, so that nobody can write a post whose words all collide. No result depends on it. */
  private readonly seed = (Math.random() * 2 ** 32) | 1;
  private words: (Word | undefined)[] = [];
  private slots = new Int32Array(FIRST_SLOTS * Slot.Size);
  private shift = Math.clz32(FIRST_SLOTS - 1);
  private pool = new Uint16Array(FIRST_SLOTS);
  /** Word `id` lies in the pool from `bounds[id]` to `bounds[id + 1]`. */
  private bounds = new Int32Array(FIRST_SLOTS);

  constructor(private readonly capacity: number) {}

  word(id: number): Word {
    while (this.words.length <= id) this.words.push(undefined);
    this.words[id] ??= new Word(this, id, this.textOf(id));
    return this.words[id];
  }

  textOf(id: number): string {
    const { pool } = this;
    const end = this.bounds[id + 1];
    let at = this.bounds[id];
    // For a short word, this is several times as quick as a call into Buffer.
    if (end - at > 12) return Buffer.from(pool.buffer, 2 * at, 2 * (end - at)).toString('utf16le');
    let text = '';
    for (; at + 4 <= end; at += 4) text += String.fromCharCode(pool[at], pool[at + 1], pool[at + 2], pool[at + 3]);
    for (; at < end; at++) text += String.fromCharCode(pool[at]);
    return text;
  }

  /** Forgets everything once full. Called between posts, so that one post's ids stay good. */
  evictIfFull(): void {
    if (this.size < this.capacity && this.bounds[this.size] < this.capacity * UNITS_PER_WORD) return;
    this.generation = ++generations;
    this.size = 0;
    this.words = [];
    this.slots.fill(0);
  }

  /** The id of the word in `codes` from `start` to `end`. */
  intern(codes: Uint16Array, start: number, end: number): number {
    const lowerOf = LOWER_OF;
    let high = 0;
    let middle = 0;
    let low = 0;
    let hash = this.seed;
    let allBits = 0;
    for (let at = start; at < end; at++) {
      const code = lowerOf[codes[at]] || codes[at];
      high = (high << 8) | (middle >>> 24);
      middle = (middle << 8) | (low >>> 24);
      low = (low << 8) | code;
      hash = extendHash(hash, code);
      allBits |= code;
    }
    if (end - start <= Packs.InThree && allBits <= 0xff) return this.internPacked(high, middle, low, codes, start, end);
    const { slots } = this;
    for (let slot = this.firstSlot(hash, 0, 0); ; slot = (slot + Slot.Size) & (slots.length - 1)) {
      const id = slots[slot + Slot.Id] - 1;
      if (id < 0) return this.add(slot, hash, 0, 0, codes, start, end);
      if (slots[slot + Slot.High] === hash && this.spells(id, codes, start, end)) return id;
    }
  }

  /** The same for a word that is its own key, which the caller has packed while reading it. */
  internPacked(high: number, middle: number, low: number, codes: Uint16Array, start: number, end: number): number {
    const { slots } = this;
    for (let slot = this.firstSlot(high, middle, low); ; slot = (slot + Slot.Size) & (slots.length - 1)) {
      const difference =
        (slots[slot + Slot.Low] ^ low) | (slots[slot + Slot.Middle] ^ middle) | (slots[slot + Slot.High] ^ high);
      if (difference === 0) return slots[slot + Slot.Id] - 1;
      if (slots[slot + Slot.Id] === 0) return this.add(slot, high, middle, low, codes, start, end);
    }
  }

  private firstSlot(high: number, middle: number, low: number): number {
    const { seed } = this;
    const mixed = Math.imul(Math.imul(Math.imul(high, seed) ^ middle, seed) ^ low, seed);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> this.shift) * Slot.Size;
  }

  private spells(id: number, codes: Uint16Array, start: number, end: number): boolean {
    const { pool } = this;
    const offset = this.bounds[id] - start;
    if (this.bounds[id + 1] !== end + offset) return false;
    let at = start;
    while (at < end && (pool[at + offset] === codes[at] || pool[at + offset] === LOWER_OF[codes[at]])) at++;
    return at === end;
  }

  private add(
    slot: number,
    high: number,
    middle: number,
    low: number,
    codes: Uint16Array,
    start: number,
    end: number,
  ): number {
    const id = this.size++;
    const offset = this.bounds[id] - start;
    if (end + offset > this.pool.length) this.pool = grown(this.pool, end + offset);
    if (id + 2 > this.bounds.length) this.bounds = grown(this.bounds, id + 2);
    for (let at = start; at < end; at++) this.pool[at + offset] = LOWER_OF[codes[at]] || codes[at];
    this.bounds[id + 1] = end + offset;
    this.slots[slot + Slot.High] = high;
    this.slots[slot + Slot.Middle] = middle;
    this.slots[slot + Slot.Low] = low;
    this.slots[slot + Slot.Id] = id + 1;
    if (2 * Slot.Size * this.size > this.slots.length) this.doubleSlots();
    return id;
  }

  private doubleSlots(): void {
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    this.slots = slots;
    this.shift--;
    for (let from = 0; from < old.length; from += Slot.Size) {
      if (old[from + Slot.Id] === 0) continue;
      let slot = this.firstSlot(old[from + Slot.High], old[from + Slot.Middle], old[from + Slot.Low]);
      while (slots[slot + Slot.Id] !== 0) slot = (slot + Slot.Size) & (slots.length - 1);
      for (let field = 0; field <= Slot.Id; field++) slots[slot + field] = old[from + field];
    }
  }
}
