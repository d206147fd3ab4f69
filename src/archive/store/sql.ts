/** A piece of SQL. Text that is put into it travels as a parameter, and so can never become SQL itself. */
export class Sql {
  constructor(readonly pieces: readonly (string | { value: string | Uint8Array })[]) {}

  statement(): { text: string; values: (string | Uint8Array)[] } {
    const values: (string | Uint8Array)[] = [];
    const text = this.pieces.map((piece) => (typeof piece === 'string' ? piece : `$${values.push(piece.value)}`));
    return { text: text.join(''), values };
  }
}

type Part = Sql | string | number | Uint8Array;

function piecesOf(part: Part): Sql['pieces'] {
  if (part instanceof Sql) return part.pieces;
  if (typeof part === 'number') return [`(${part})`];
  return [{ value: part }];
}

/** For SQL that the program itself has written. */
export const trusted = (text: string): Sql => new Sql([text]);

export const sql = (texts: TemplateStringsArray, ...parts: Part[]): Sql =>
  new Sql(texts.flatMap((text, at) => (at > 0 ? [...piecesOf(parts[at - 1]), text] : text)));

export const joined = (parts: readonly Part[], separator = ', '): Sql =>
  new Sql(parts.flatMap((part, at) => [at > 0 ? separator : '', ...piecesOf(part)]));

export const allOf = (tests: readonly Sql[]): Sql => sql`(${joined(tests.length ? tests : [sql`true`], ' AND ')})`;

export const anyOf = (tests: readonly Sql[]): Sql => sql`(${joined(tests.length ? tests : [sql`false`], ' OR ')})`;

/** Columns, and the members of structs, are matched by name. */
export const union = (selects: readonly Sql[]): Sql => sql`(${joined(selects, ' UNION ALL BY NAME ')})`;

/** Many whole numbers as one parameter, for `IN`. */
export const numberSet = (numbers: readonly number[]): Sql =>
  sql`(SELECT unnest(from_json(${JSON.stringify(numbers)}::VARCHAR, '["BIGINT"]')))`;

export const textSet = (texts: readonly string[]): Sql =>
  sql`(SELECT unnest(from_json(${JSON.stringify(texts)}::VARCHAR, '["VARCHAR"]')))`;
