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
 * `serial` numbers the posts in the order of their arrival. `id_hash` finds an id without reading ids. `minute` is null
 * for a post that is in no total.
 */
const POST_TYPES = { serial: 'BIGINT', id_hash: 'UBIGINT', minute: 'BIGINT', ...RECORD_TYPES };

/** All that it takes to subtract a post from the totals and the tallies. */
export const COUNTED_COLUMNS = trusted(
  'serial, minute, label, score, topics, lang, emotion, drivers, hashtags, aspects, followers, reviewed',
);

export const CREATE_TABLES = [
  sql`CREATE TABLE recent (${joined(Object.entries(POST_TYPES).map(([name, type]) => trusted(`${name} ${type}`)))})`,
  sql`CREATE TABLE removed AS SELECT ${COUNTED_COLUMNS} FROM recent`,
];

/** The columns of a record, from its JSON. Throws where that is not JSON. */
export const parsed = (json: Sql): Sql => sql`json_transform(${json}, ${trusted(`'${JSON.stringify(RECORD_TYPES)}'`)})`;

/** DuckDB holds several copies of the text that it is given. */
const BYTES_AT_ONCE = 2_600_000;

/** Lines that each end in a break, some at a time and without the last break. */
export function* piecesOf(lines: Buffer): Generator<Buffer> {
  for (let start = 0; start < lines.length; ) {
    const end = lines.indexOf('\n', Math.min(start + BYTES_AT_ONCE, lines.length - 1));
    yield lines.subarray(start, end);
    start = end + 1;
  }
}

/** The lines of a text, each with its place among them, from 0. */
export function linesOf(bytes: Uint8Array): Sql {
  return sql`(SELECT unnest(lines) AS line, unnest(range(len(lines))) AS place
    FROM (SELECT string_split(decode(${bytes}), chr(10)) AS lines))`;
}
