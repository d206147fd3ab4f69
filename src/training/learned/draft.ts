import { KeyTable } from '../../scoring/key-table.js';
import {
  Channel,
  EntryFlag,
  type LearnedModel,
  Row,
  WEIGHT_STEP,
  WEIGHTED_CONTEXTS,
} from '../../scoring/learned/model.js';
import { phraseStartsOf } from '../../scoring/learned/phrases.js';
import type { SequenceModel } from '../../scoring/learned/sequence-builder.js';

export const ROW_WEIGHTS = WEIGHTED_CONTEXTS * Channel.Count;

/** An entry before training. Its weights will be `start`, plus what is learned of it, of its kin and of its signals. */
export interface DraftEntry {
  role: number;
  valence: number;
  flags: number;
  rarity: number;
  start?: ArrayLike<number>;
  /** Keys of what it shares weights through, such as its stem. */
  kin?: number[];
  /** What other sources say of it. Every entry that has signals has as many. */
  signals?: number[];
}

export const blankEntry = (): DraftEntry => ({ role: 0, valence: 0, flags: 0, rarity: 127 });

/** The entries laid out by slot, with their traits filled in, so that the SequenceBuilder can read posts before training. */
export interface Layout extends SequenceModel {
  bySlot: (DraftEntry | undefined)[];
}

export function layOut(entries: ReadonlyMap<number, DraftEntry>): Layout {
  const table = KeyTable.of(entries.keys());
  const rows = new Int8Array(table.keys.length * Row.Size);
  const bySlot = Array.from(table.keys, (key) => entries.get(key));
  bySlot.forEach((entry, slot) => {
    if (!entry) return;
    rows[slot * Row.Size + Row.Role] = entry.role;
    rows[slot * Row.Size + Row.Valence] = entry.valence;
    rows[slot * Row.Size + Row.Flags] = entry.flags;
    rows[slot * Row.Size + Row.Rarity] = entry.rarity;
  });
  const starts = table.keys.filter((_, slot) => rows[slot * Row.Size + Row.Flags] & EntryFlag.StartsPhrase);
  return { entryKeys: table.keys, rows, phraseStarts: phraseStartsOf(starts), bySlot };
}

/** The model with these entries in place of its own, each at the weights that it starts with. */
export function withEntries(model: LearnedModel, entries: ReadonlyMap<number, DraftEntry>): LearnedModel {
  const { bySlot, ...layout } = layOut(entries);
  bySlot.forEach((entry, slot) => {
    layout.rows.set(Array.from(entry?.start ?? [], quantised), slot * Row.Size + Row.Weights);
  });
  return { ...model, ...layout };
}

export function rarityOf(uses: number, totalUses: number): number {
  return Math.min(126, Math.round(-4 * Math.log(uses / totalUses)));
}

export function quantised(weight: number): number {
  return Math.max(-127, Math.min(127, Math.round(weight / WEIGHT_STEP)));
}
