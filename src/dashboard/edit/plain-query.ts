// Between the plain fields of a topic and its query.
import { messageOf } from '../../errors.js';
import { parseQuery, type Query } from '../../topics/query.js';

/** Each as it is typed: words and phrases with commas between. */
export type PlainFields = Record<'any' | 'all' | 'none', string>;

const ITEM = /(?:["“”„][^"“”„]*["“”„]|[^,;，、\n])+/g;
const PIECE = /["“”„][^"“”„]*["“”„]?|[^\s()]+/g;
const OPERATOR = /(^|\s)(AND|OR|NOT|NEAR(\/\d+)?)(\s|$)|^-|[()|]/;

export const itemsOf = (typed: string): string[] =>
  (typed.match(ITEM) ?? []).map((item) => item.trim()).filter(Boolean);

export function faultOf(query: string): string | undefined {
  try {
    return void parseQuery(query);
  } catch (error) {
    return messageOf(error);
  }
}

/** Where the piece stands that is at fault by itself, if there is one. */
export function placeOfFault(query: string): [start: number, end: number] | undefined {
  const fault = faultOf(query);
  const piece = fault && [...query.matchAll(PIECE)].find(([text]) => faultOf(`a ${text} b`) === fault);
  return piece ? [piece.index, piece.index + piece[0].length] : undefined;
}

/** One item of a list, as a query has to write it. */
export function termFor(item: string): string {
  const isWritten = /["“”„]|^(from|lang|is):/i.test(item);
  if (isWritten || (!/\s/.test(item) && !OPERATOR.test(item) && !faultOf(item))) return item;
  return item.replace(/^(=?)(.*)$/s, '$1"$2"');
}

/** As phrases, "a OR b" and "@a @b" would quietly match nothing. */
export function slipIn(typed: string): string | undefined {
  for (const item of itemsOf(typed)) {
    const bare = item.replace(/["“”„].*?["“”„]/g, '""');
    if (OPERATOR.test(bare) || /\s(or\s|[@#]|-\S|"")|""\*?\s/.test(bare))
      return `${item}: put a comma between one word or phrase and the next, or double quotes around the whole phrase`;
    const fault = faultOf(termFor(item));
    if (fault) return fault;
  }
  return undefined;
}

export function queryOf(fields: PlainFields): string {
  const [any, all, none] = [fields.any, fields.all, fields.none].map((typed) => itemsOf(typed).map(termFor));
  const either = any.length > 1 && all.length + none.length > 0 ? `(${any.join(' OR ')})` : any.join(' OR ');
  return [[either, ...all].filter(Boolean).join(' AND '), ...none.map((term) => `NOT ${term}`)].join(' ').trim();
}

function itemOf(query: Query): string | undefined {
  if (query.kind === 'fact') return query.key.replace(/:(.*\s.*)/, ':"$1"');
  if (query.kind !== 'term') return undefined;
  const text = query.text + (query.isPrefix ? '*' : '');
  const needsQuotes = itemsOf(text)[0] !== text || slipIn(text) || /^(=|(from|lang|is):)/i.test(text);
  return (query.isExact ? '=' : '') + (needsQuotes ? `"${text}"` : text);
}

const partsOf = (query: Query, kind: 'and' | 'or'): Query[] =>
  query.kind === kind ? query.operands.flatMap((operand) => partsOf(operand, kind)) : [query];

/** Undefined for a query that says more than the fields can. */
export function fieldsOf(query: string): PlainFields | undefined {
  if (query.trim() === '') return { any: '', all: '', none: '' };
  if (faultOf(query)) return undefined;
  const parts = partsOf(parseQuery(query), 'and');
  const wanted = parts.filter(({ kind }) => kind !== 'not');
  const either = wanted.find(({ kind }) => kind === 'or') ?? wanted[0];
  const lists = [
    either ? partsOf(either, 'or') : [],
    wanted.filter((part) => part !== either),
    parts.flatMap((part) => (part.kind === 'not' ? partsOf(part.operand, 'or') : [])),
  ].map((list) => list.map(itemOf));
  const [any, all, none] = lists.map((items) => items.join(', '));
  return lists.flat().includes(undefined) ? undefined : { any, all, none };
}

/** The query with one more word to find or to leave out. */
export function withTerm(query: string, field: 'any' | 'none', term: string): string {
  const fields = fieldsOf(query);
  if (fields) return queryOf({ ...fields, [field]: `${fields[field]}, ${term}` });
  return `(${query}) ${field === 'any' ? 'OR' : 'NOT'} ${termFor(term)}`;
}

/** What a topic matches: its query, without the posts of its own accounts. */
export function matchedBy({ query, own_accounts = [] }: { query: string; own_accounts?: string[] }): string {
  return own_accounts.length > 0 ? `(${query}) ${own_accounts.map((name) => `NOT from:"${name}"`).join(' ')}` : query;
}
