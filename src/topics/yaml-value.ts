import { Document, isAlias, isMap, isScalar, isSeq, LineCounter, type Node, parseDocument, type YAMLError } from 'yaml';
import { InputError, messageOf } from '../errors.js';
import { MAX_NESTING } from '../formats/decode-options.js';
import { isCodeFence } from '../formats/files/code-fence.js';
import { isTooDeep } from '../formats/json.js';

const LINE_FORM = 'write "key: value" on each line, with a space after the colon, and indent a value that runs on';
const HINTS: Partial<Record<YAMLError['code'], string>> = {
  BAD_SCALAR_START: 'put a value that starts with @ or another sign in quotes',
  TAB_AS_INDENT: 'indent with spaces, not tabs',
  BAD_INDENT: 'this line is not indented as far as the others of its kind',
  BLOCK_AS_IMPLICIT_KEY: 'indent keys that belong together equally, and quote a value that holds ": "',
  MULTILINE_IMPLICIT_KEY: LINE_FORM,
  BAD_DQ_ESCAPE: 'put a value that holds a backslash in single quotes',
  DUPLICATE_KEY: 'this key is given twice; in a list, each item starts with "- "',
  MULTIPLE_DOCS: 'the file must be one YAML document',
};

const hintFor = ({ code, message }: YAMLError): string =>
  HINTS[code] ?? (message.startsWith('Implicit map keys') ? LINE_FORM : `not valid YAML: ${message}`);

/** YAML as it was meant, without what editors and web pages add to it. Every line keeps its number. */
export function plainYaml(source: string): string {
  return source
    .replace(/^\uFEFF/, '')
    .replaceAll('\u00A0', ' ')
    .replaceAll('\u2212', '-')
    .split(/\r\n?|\n/)
    .map((line) => (isCodeFence(line) ? '' : line))
    .join('\n');
}

interface Origin {
  /** Undefined for a value that came as JSON. */
  fileName?: string;
  lines: LineCounter;
  document: Document;
}

/** A value in a YAML file that knows its line. Every scalar is text, so `711` and `no` stay as they were typed. */
export class YamlValue {
  private readonly node: Node | undefined;

  private constructor(
    private readonly origin: Origin,
    node: unknown,
    private readonly offset: number,
    private readonly what: string,
  ) {
    this.node = isAlias(node) ? node.resolve(origin.document) : ((node as Node | null) ?? undefined);
    if (isAlias(node) && !this.node) this.fail(`*${node.source} is read as a YAML alias; put it in quotes`);
  }

  static parse(source: string, fileName: string): YamlValue {
    const lines = new LineCounter();
    const document = parseDocument(source, { schema: 'failsafe', lineCounter: lines, prettyErrors: false });
    const origin = { fileName, lines, document };
    const [error] = document.errors;
    if (error) new YamlValue(origin, null, error.pos[0], '').fail(hintFor(error));
    return new YamlValue(origin, document.contents, document.contents?.range[0] ?? 0, 'the file');
  }

  /** JSON, to be checked as the same value in a file would be. `what` stands for it in a message. */
  static of(json: unknown, what: string): YamlValue {
    if (isTooDeep(json)) throw new InputError(`${what} is nested over ${MAX_NESTING} deep`);
    const document = new Document(json, { aliasDuplicateObjects: false });
    return new YamlValue({ lines: new LineCounter(), document }, document.contents, 0, what);
  }

  get line(): number {
    return Math.max(1, this.origin.lines.linePos(this.offset).line);
  }

  get isText(): boolean {
    return isScalar(this.node);
  }

  get isMapping(): boolean {
    return isMap(this.node);
  }

  get isEmpty(): boolean {
    if (!isScalar(this.node)) return !this.node;
    return this.node.value === null || (this.node.type === 'PLAIN' && /^(|~|null)$/.test(String(this.node.value)));
  }

  fail(cause: string): never {
    const { fileName } = this.origin;
    throw new InputError(fileName === undefined ? cause : `${fileName}:${this.line}: ${cause}`);
  }

  /** Runs `read`, and gives any fault that it finds this value's line. */
  within<T>(read: () => T, context = ''): T {
    try {
      return read();
    } catch (error) {
      return this.fail(context + messageOf(error));
    }
  }

  text(): string {
    if (this.node && !isScalar(this.node)) this.fail(`${this.what} must be text, not a list or a mapping`);
    const written = isScalar(this.node) ? String(this.node.value ?? '').trim() : '';
    // An editor that curls quotes hides them from YAML.
    const text =
      isScalar(this.node) && this.node.type === 'PLAIN' ? written.replace(/^[“„]([^“”]*)[”“]$/, '$1') : written;
    const hint = this.origin.fileName === undefined ? '' : '; if it starts with #, put it in quotes';
    return text || this.fail(`${this.what} is empty${hint}`);
  }

  items(): YamlValue[] {
    if (this.isEmpty) return [];
    if (!isSeq(this.node)) return this.fail(`${this.what} must be a list, with "- " before each item`);
    return this.node.items.map((item) => this.child(item, item, `an item of ${this.what}`));
  }

  entries(): [string, YamlValue][] {
    if (this.isEmpty) return [];
    if (!isMap(this.node)) return this.fail(`${this.what} must be a mapping, with "key: value" on each line`);
    return this.node.items.map(({ key, value }) => {
      const name = this.child(key, key, 'a key').text();
      return [name, this.child(value, key, `"${name}"`)];
    });
  }

  /** A mapping that may have only these keys. */
  fields<const K extends string>(...known: K[]): Partial<Record<K, YamlValue>> {
    const entries = this.entries();
    for (const [key, value] of entries)
      if (!known.includes(key as K)) value.fail(`unknown key "${key}"; the keys here are ${known.join(', ')}`);
    return Object.fromEntries(entries) as Partial<Record<K, YamlValue>>;
  }

  plain(): unknown {
    return this.isEmpty ? undefined : this.node?.toJS(this.origin.document);
  }

  private child(node: unknown, placedAt: unknown, what: string): YamlValue {
    return new YamlValue(this.origin, node, (placedAt as Node | null)?.range?.[0] ?? this.offset, what);
  }
}
