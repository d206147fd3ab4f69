// The kinds of parameter. Each reads its text, and says in JSON Schema what it takes.
import { InputError } from '../../errors.js';

export interface Parameter<Value> {
  schema: { type: string; description: string } & Record<string, unknown>;
  /** Throws an InputError that names the parameter. */
  read(query: URLSearchParams, name: string): Value;
}

export type Parameters = Record<string, Parameter<unknown>>;
export type Values<Of extends Parameters> = { [Name in keyof Of]: ReturnType<Of[Name]['read']> };

/** A misspelt filter that was passed over would give a wrong answer that looks right. */
export function checkParameters(
  query: URLSearchParams,
  known: readonly string[],
  repeatable: readonly string[] = [],
): void {
  for (const name of new Set(query.keys())) {
    if (!known.includes(name))
      throw new InputError(
        `${name}: no such parameter${known.length > 0 ? `; expected some of ${known.join(', ')}` : ''}`,
      );
    if (!repeatable.includes(name) && query.getAll(name).length > 1) throw new InputError(`${name}: expected only one`);
  }
}

/** The same for a body. */
export function checkFields(body: object, known: readonly string[]): void {
  const unknown = Object.keys(body).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new InputError(`${unknown}: no such field; expected ${known.join(', ')}`);
}

export const valuesOf = <Of extends Parameters>(parameters: Of, query: URLSearchParams): Values<Of> =>
  Object.fromEntries(Object.entries(parameters).map(([name, { read }]) => [name, read(query, name)])) as Values<Of>;

/** `parse` gives undefined for a text that is not what was `expected`. */
export function parsed<Value>(
  description: string,
  expected: string,
  parse: (text: string) => Value | undefined,
  schema: object = {},
): Parameter<Value | undefined> {
  const read = (query: URLSearchParams, name: string): Value | undefined => {
    const given = query.get(name);
    const value = given === null ? undefined : parse(given.trim());
    if (given !== null && value === undefined) throw new InputError(`${name}: expected ${expected}`);
    return value;
  };
  return { schema: { type: 'string', description, ...schema }, read };
}

/** An empty one is as good as none, as a form sends it. */
export const text = (description: string): Parameter<string | undefined> => ({
  schema: { type: 'string', description },
  read: (query, name) => query.get(name)?.trim() || undefined,
});

export const texts = (description: string): Parameter<string[] | undefined> => ({
  schema: { type: 'array', items: { type: 'string' }, description },
  read: (query, name) => (query.has(name) ? [...new Set(query.getAll(name))] : undefined),
});

export function choice<const T extends string>(description: string, choices: readonly T[]): Parameter<T | undefined> {
  const find = (given: string): T | undefined => choices.find((one) => one === given.toLowerCase());
  return parsed(description, `one of ${choices.join(', ')}`, find, { enum: choices });
}

const FLAGS = new Map([true, false].map((value) => [String(value), value]));

export const flag = (description: string): Parameter<boolean | undefined> =>
  parsed(description, 'one of true, false', (given) => FLAGS.get(given), { type: 'boolean' });

export function wholeNumber(description: string, most?: number): Parameter<number | undefined> {
  const parse = (given: string): number | undefined =>
    /^\d+$/.test(given) && !(Number(given) > (most ?? Number.NaN)) ? Number(given) : undefined;
  const expected = `a whole number${most ? ` up to ${most}` : ''}`;
  return parsed(description, expected, parse, { type: 'integer', minimum: 0, maximum: most });
}

export const withDefault = <Value>({ schema, read }: Parameter<Value | undefined>, usual: Value): Parameter<Value> => ({
  schema: { ...schema, default: usual },
  read: (query, name) => read(query, name) ?? usual,
});

export const limit = (usual: number, most?: number): Parameter<number> =>
  withDefault(wholeNumber('The most to list.', most), usual);

export interface Sort<Key> {
  by: Key;
  isDescending: boolean;
}

export function sort<const T extends string>(usual: string, keys: readonly T[]): Parameter<Sort<T> | undefined> {
  const parse = (given: string): Sort<T> | undefined => {
    const by = keys.find((key) => key === given.replace(/^-/, ''));
    return by && { by, isDescending: given.startsWith('-') };
  };
  const expected = `one of ${keys.join(', ')}, with - before it to descend`;
  const schema = { enum: keys.flatMap((key) => [key, `-${key}`]) };
  return parsed(`The order; - descends. By default, ${usual}.`, expected, parse, schema);
}
