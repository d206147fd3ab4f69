/** Who keeps an entry: a topics file, which makes it read-only on the page, or people. */
export type Source = 'file' | 'page';

/** Who makes the changes that come from a command. */
export const OPERATOR = 'the operator';

/** What a change makes of one entry. Nothing is erased: a retired entry keeps its value, and can come back. */
export interface Edit<Value = unknown> {
  kind: string;
  id: string;
  value: Value;
  source: Source;
  retired?: true;
  /** Given only by an import or an undo, which keep who first decided it, and when. */
  by?: string;
  at?: string;
  /** When an undo went back to it. */
  againAt?: string;
}

/** One decision, as it stands. */
export interface Entry<Value = unknown> extends Edit<Value> {
  by: string;
  at: string;
  /** That of the change which made it so. */
  revision: number;
}

/** Edits that take effect together, or not at all. */
export interface Change {
  /** Tells its writer which it is in the log. */
  id: string;
  by: string;
  at: string;
  /** The revision that it was made on. It is void if any of its entries has changed since. */
  base: number;
  /** It is void too if any entry of these kinds has, as it was checked against them. */
  reads: string[];
  edits: Edit[];
}

/** A change that took effect. */
export interface Revision {
  revision: number;
  by: string;
  at: string;
  entries: Entry[];
  /** For each of `entries`, what it replaced. */
  previous: (Entry | undefined)[];
}

/** A kind of entry. Each is declared once, and listed in `kinds.ts`. */
export interface Kind<Value> {
  name: string;
  /** Gives the value as it is stored, or throws an InputError with the cause. */
  check(value: unknown): Value;
}

export type KindName<Value> = Partial<Kind<Value>> & { name: string };

export const put = <Value>(kind: KindName<Value>, id: string, value: Value, source: Source = 'page'): Edit<Value> => ({
  kind: kind.name,
  id,
  value,
  source,
});

export const retire = ({ kind, id, value, source }: Edit): Edit => ({ kind, id, value, source, retired: true });
