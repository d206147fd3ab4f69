import type { DecodeOptions } from '../decode-options.js';
import { isObject, type Json, objectIn } from '../json.js';
import type { PostParts } from '../parts/post-parts.js';
import type { Collector } from './collectors.js';
import { describeColumns } from './describe.js';
import { type Columns, findColumns, isTally } from './find-columns.js';
import { type PartsPicker, partsPicker } from './pick-parts.js';
import { namedFields, type Role } from './roles.js';

const MAX_KNOWN_LAYOUTS = 256;

interface Layout {
  keys: string[];
  columns: Columns<string>;
  collector?: Collector;
  pick: PartsPicker;
}

/** A dotted path that the user gave. */
class Path {
  isFound = false;
  private readonly steps: string[];

  constructor(readonly name: string) {
    this.steps = name.match(/[^.[\]]+/g) ?? [];
  }

  valueIn(json: Json): Json {
    const value =
      json[this.name] ??
      this.steps.reduce((parent, step) => (typeof parent === 'object' ? parent?.[step] : undefined), json);
    this.isFound ||= value !== undefined;
    return value;
  }
}

/** Finds the parts of a post in any JSON object, by the user's paths and then by common names. */
export class JsonFields {
  private readonly named: [Role, Path][];
  private readonly own: Path[];
  private readonly layouts = new Map<string, Layout>();
  // Records of one feed have the same keys, so the last record's layout nearly always serves.
  private layout: Layout = { keys: [], columns: {}, pick: partsPicker({}) };

  constructor(private readonly options: DecodeOptions) {
    this.named = namedFields(options).map(([role, name]) => [role, new Path(name)]);
    this.own = (options.fields ?? []).map((name) => new Path(name));
  }

  get hasPaths(): boolean {
    return this.named.length + this.own.length > 0;
  }

  /** A path of the user's that no record so far has had. */
  get unfoundPath(): string | undefined {
    return [...this.named.map(([, path]) => path), ...this.own].find(({ isFound }) => !isFound)?.name;
  }

  find(json: Json): PostParts {
    const { pick, columns } = this.layoutOf(json);
    let parts = pick(json);
    if (isTally(columns.text, parts.text)) {
      const { [columns.text]: _count, ...rest } = json;
      parts = this.layoutOf(rest).pick(rest);
    }
    parts.fields = objectIn(json.fields);
    parts.reviews = json.reviewed;
    parts.undated = json.undated === true;
    return this.hasPaths ? this.override(parts, json) : parts;
  }

  /** Lays whatever the user's paths find over `parts`. */
  override(parts: PostParts, json: Json): PostParts {
    for (const [role, path] of this.named) {
      const value = path.valueIn(json);
      if (value !== undefined) parts[role as keyof PostParts] = value;
    }
    if (this.own.length === 0) return parts;
    const found = this.own.map((path) => [path.name, path.valueIn(json)]).filter(([, value]) => value !== undefined);
    parts.fields = { ...(isObject(parts.fields) ? (parts.fields as object) : {}), ...Object.fromEntries(found) };
    return parts;
  }

  describe(json: Json, hasLabels?: boolean): string {
    const { columns, collector } = this.layoutOf(json);
    return describeColumns({ ...columns, ...Object.fromEntries(namedFields(this.options)) }, collector, hasLabels);
  }

  private layoutOf(json: Json): Layout {
    if (this.hasSameKeys(json)) return this.layout;
    const keys = Object.keys(json);
    const signature = JSON.stringify(keys);
    let layout = this.layouts.get(signature);
    if (!layout) {
      const { columns, collector } = findColumns(keys);
      const byKey = Object.fromEntries(Object.entries(columns).map(([role, index]) => [role, keys[index]]));
      layout = { keys, columns: byKey, collector, pick: partsPicker(byKey, collector, this.options.dateOrder) };
      if (this.layouts.size >= MAX_KNOWN_LAYOUTS) this.layouts.clear();
      if (signature.length < 10_000) this.layouts.set(signature, layout);
    }
    this.layout = layout;
    return layout;
  }

  private hasSameKeys(json: Json): boolean {
    const { keys } = this.layout;
    let count = 0;
    for (const key in json) if (key !== keys[count++]) return false;
    return count === keys.length;
  }
}
