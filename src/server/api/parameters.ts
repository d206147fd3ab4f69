import { InputError } from '../../errors.js';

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

export function choiceOf<const T extends string>(
  query: URLSearchParams,
  name: string,
  choices: readonly T[],
): T | undefined {
  const choice = choices.find((candidate) => candidate === query.get(name));
  if (!choice && query.has(name)) throw new InputError(`${name}: expected one of ${choices.join(', ')}`);
  return choice;
}

export const switchOf = (query: URLSearchParams, name: string): boolean =>
  choiceOf(query, name, ['true', 'false']) === 'true';

export function limitOf(query: URLSearchParams, fallback: number, most = Number.POSITIVE_INFINITY): number {
  const text = query.get('limit');
  if (text === null) return fallback;
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new InputError(`limit: expected a whole number${Number.isFinite(most) ? ` up to ${most}` : ''}`);
}

export function sortOf<const T extends string>(sort: string, keys: readonly T[]): { by: T; isDescending: boolean } {
  const by = keys.find((key) => key === sort.replace(/^-/, ''));
  if (!by) throw new InputError(`sort: expected one of ${keys.join(', ')}, with - before it to descend`);
  return { by, isDescending: sort.startsWith('-') };
}
