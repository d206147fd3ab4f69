import { isUtf8 } from 'node:buffer';
import { MINUTE_MS } from '../../duration.js';
import { CARRIED_FIELDS, CARRIED_SHAPES, type Shape } from '../../formats/post.js';
import { joined, type Sql, sql, trusted } from './sql.js';

const VERDICT = 'label VARCHAR, score DOUBLE';
/** As stored, `topic` is the id and `id` is null. */
const TOPIC = 'topic VARCHAR, id VARCHAR';
const PLACE = 'start INTEGER, "end" INTEGER';

const PLAIN_TYPES = { text: 'VARCHAR', flag: 'BOOLEAN', count: 'BIGINT', map: 'JSON' };

function typeOf(shape: Shape): string {
  if (typeof shape === 'string') return PLAIN_TYPES[shape];
  return `STRUCT(${Object.entries(shape).map(([name, member]) => `${name} ${typeOf(member)}`)})`;
}

/** The fields of a record of `scored`, each a column. Files that lack a column, or a member of one, give null for it. */
export const RECORD_TYPES = {
  id: 'VARCHAR',
  created_at: 'TIMESTAMP',
  text: 'VARCHAR',
  label: 'VARCHAR',
  score: 'DOUBLE',
  topics: `STRUCT(${TOPIC}, ${VERDICT})[]`,
  model: 'VARCHAR',
  made_by: 'VARCHAR',
  lang: 'VARCHAR',
  emotion: 'VARCHAR',
  quoted: `STRUCT(${PLACE}, author VARCHAR)`,
  drivers: `STRUCT(term VARCHAR, ${PLACE}, share DOUBLE, topics VARCHAR[])[]`,
  hashtags: 'VARCHAR[]',
  mentions: 'VARCHAR[]',
  urls: 'VARCHAR[]',
  aspects: `STRUCT(aspect VARCHAR, ${PLACE}, ${VERDICT}, topics VARCHAR[])[]`,
  ...Object.fromEntries(CARRIED_FIELDS.map((name) => [name, typeOf(CARRIED_SHAPES[name])])),
  edited_at: 'TIMESTAMP',
  reviewed: `STRUCT(${TOPIC}, label VARCHAR, model_label VARCHAR, model_score DOUBLE, random BOOLEAN)[]`,
  excluded: 'VARCHAR',
};

/** What a post is, whatever is made of it. */
const POST_NAMES = ['id', 'created_at', 'text', 'edited_at', 'excluded', ...CARRIED_FIELDS];
export const RESULT_NAMES = Object.keys(RECORD_TYPES).filter(
  (name) => name !== 'made_by' && !POST_NAMES.includes(name),
);

export const RECORD_COLUMNS = trusted(Object.keys(RECORD_TYPES).join(', '));

/**
 * `serial` numbers the posts in the order of their arrival. `id_key` finds an id without reading ids. `minute` is null
 * for a post that is in no total.
 */
const POST_TYPES = { serial: 'BIGINT', id_key: 'UBIGINT', minute: 'BIGINT', ...RECORD_TYPES };
export const POST_COLUMNS = trusted(Object.keys(POST_TYPES).join(', '));

/** Most feeds never fill most of these. A segment's file goes without those that are null throughout. */
export const SPARSE_NAMES = ['emotion', 'quoted', 'aspects', 'edited_at', 'reviewed', 'excluded', ...CARRIED_FIELDS];

/** Half of an id's MD5, which every release of DuckDB works out alike. */
export const keyOf = (id: Sql): Sql => sql`(md5_number(${id}) >> 64)::UBIGINT`;

export const MINUTE = sql`floor(epoch_ms(created_at) / ${MINUTE_MS})::BIGINT`;

/** The `Size` of some posts. Its bytes are those of all that can be long, with so many for each item of a list. */
export const SIZE_FACTS = sql`min(${MINUTE}) AS "oldestMinute", coalesce(sum(${joined(
  [
    ...['id', 'text', 'url', 'fields'].map((name) => trusted(`coalesce(strlen(${name}), 0)`)),
    ...['topics', 'drivers', 'aspects', 'hashtags', 'mentions', 'urls'].map((name) =>
      trusted(`16 * coalesce(len(${name}), 0)`),
    ),
  ],
  ' + ',
)}), 0) AS "textBytes"`;

/** All that it takes to subtract a post from the totals and the tallies. */
export const COUNTED_COLUMNS = trusted(
  'serial, minute, label, score, topics, lang, emotion, drivers, hashtags, aspects, followers, reviewed',
);

/** All that it takes to tell a later version of a post, and to subtract it from the totals alone. */
export const TRACED_COLUMNS = trusted('id_key, serial, edited_at, minute, label, score, topics, followers');

export const CREATE_TABLES = [
  sql`CREATE TABLE recent (${joined(Object.entries(POST_TYPES).map(([name, type]) => trusted(`${name} ${type}`)))})`,
  sql`CREATE TABLE removed AS SELECT ${COUNTED_COLUMNS} FROM recent`,
  sql`CREATE TABLE traces AS SELECT ${TRACED_COLUMNS}, '' AS fate, id FROM recent`,
];

/** The columns of a record, from its JSON. Throws where that is not JSON. */
export const parsed = (json: Sql): Sql => sql`json_transform(${json}, ${trusted(`'${JSON.stringify(RECORD_TYPES)}'`)})`;

/** DuckDB holds several copies of the text that it is given. */
const BYTES_AT_ONCE = 2_600_000;

/** A backslash, a whole surrogate pair, or half of one. */
const ESCAPES = /(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]../gi;

/** DuckDB takes only well-formed text, and a tweet that was cut inside an emoji is not. */
function wellFormed(json: Buffer): Buffer {
  if (isUtf8(json) && !json.includes('\\ud')) return json;
  return Buffer.from(json.toString().replace(ESCAPES, (_, whole) => whole ?? '\ufffd'));
}

/** Lines that each end in a break, some at a time and without the last break. */
export function* piecesOf(lines: Buffer): Generator<Buffer> {
  for (let start = 0; start < lines.length; ) {
    const end = lines.indexOf('\n', Math.min(start + BYTES_AT_ONCE, lines.length - 1));
    yield wellFormed(lines.subarray(start, end));
    start = end + 1;
  }
}

/** The lines of a text, each with its place among them, from 0. */
export function linesOf(bytes: Uint8Array): Sql {
  return sql`(SELECT unnest(lines) AS line, unnest(range(len(lines))) AS place
    FROM (SELECT string_split(decode(${bytes}), chr(10)) AS lines))`;
}
