import { InputError } from '../errors.js';
import type { Checkpoint } from './checkpoint.js';
import { Counts } from './counts.js';

/** The format of the `panes` Kafka topic. Every value carries it as `v`, and version 1 is still read. */
export const PANES_VERSION = 2;

/** A null value removes the key. */
export interface PaneRecord {
  key: string;
  value: string | null;
}

/** How the keys start whose values belong to the summaries, the alert rules and the rollup. */
const OTHER_KINDS = ['summary', 'floors', 'judge', 'watch', 'publisher', 'makings'] as const;

/** A record that its owner reads with `stateIn`. Many are replaced before anything looks inside them. */
export interface EncodedEntry {
  kind: (typeof OTHER_KINDS)[number];
  key: string;
  value: string;
}

export type PaneEntry =
  /** `revision` rises with each one that a partition writes. It is 0 in version 1. */
  | { kind: 'counts'; minute: number; topic: string; counts: Counts; revision: number }
  | { kind: 'checkpoint'; checkpoint: Checkpoint }
  | EncodedEntry;

const OPENING = `{"v":${PANES_VERSION},`;

export const countsKey = (minute: number, topic: string): string => `counts/${minute}/${topic}`;

export function readCountsKey(key: string): { minute: number; topic: string } | undefined {
  const match = /^counts\/(-?\d+)\/(.*)$/s.exec(key);
  return match ? { minute: Number(match[1]), topic: match[2] } : undefined;
}

export function countsRecord(minute: number, topic: string, counts: Counts, revision: number): PaneRecord {
  const { positive, neutral, negative, unscored, scoreSum } = counts;
  const value = `${OPENING}"counts":[${positive},${neutral},${negative},${unscored},${scoreSum}],"revision":${revision}}`;
  return { key: countsKey(minute, topic), value };
}

export const encodeState = (state: object): string => JSON.stringify({ v: PANES_VERSION, ...state });

export const stateRecord = (key: string, state: object): PaneRecord => ({ key, value: encodeState(state) });

export function stateIn<State>({ key, value }: { key: string; value: string }): State {
  const { v: _, ...state } = parse(key, value);
  return state as State;
}

export function readPaneEntry(key: string, value: string): PaneEntry {
  if (!value.startsWith(OPENING)) checkVersion(key, value);
  const place = readCountsKey(key);
  if (place) {
    const { counts, revision = 0 } = parse(key, value) as { counts: number[]; revision?: number };
    return { kind: 'counts', minute: place.minute, topic: place.topic, counts: new Counts(...counts), revision };
  }
  if (key === 'checkpoint') return { kind: key, checkpoint: stateIn({ key, value }) };
  const kind = OTHER_KINDS.find((name) => key === name || key.startsWith(`${name}/`));
  return kind ? { kind, key, value } : refuseForeign(key);
}

function parse(key: string, value: string): Record<string, unknown> {
  try {
    return JSON.parse(value);
  } catch {
    return refuseForeign(key);
  }
}

export function checkVersion(key: string, value: string): void {
  const version = Number(/^\{"v":(\d+)[,}]/.exec(value)?.[1] ?? refuseForeign(key));
  if (version <= PANES_VERSION) return;
  throw new InputError(
    `the panes Kafka topic holds format ${version}, and this moodwire reads ${PANES_VERSION}: upgrade it`,
  );
}

export function refuseForeign(key: string): never {
  throw new InputError(`the panes Kafka topic holds a record that moodwire did not write, with the key "${key}"`);
}
