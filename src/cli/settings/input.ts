import { UsageError } from '../../errors.js';
import { DEFAULT_MAX_RECORD_BYTES, DEFAULT_MAX_TEXT_LENGTH, MAX_OWN_FIELDS } from '../../formats/decode-options.js';
import { labelNamed } from '../../formats/files/labels.js';
import { FILE_FORMATS, type GoldLabel } from '../../formats/files/row.js';
import { countOption, type Option, type Options, oneOf, pairs, text, url } from './option.js';

function encoding(name: string): string {
  try {
    return new TextDecoder(name.replace(/^latin-1$/i, 'latin1')).encoding;
  } catch {
    throw new UsageError('expected an encoding such as utf-8, windows-1252, latin1 or utf-16le');
  }
}

/** Unlike the items of `list`, these may hold spaces. */
const itemsIn = (value: string): string[] => value.split(/[,\n]/).flatMap((item) => item.trim() || []);

function labels(value: string): Record<string, GoldLabel> {
  const lines = itemsIn(value).join('\n');
  const entries = Object.entries(pairs(lines)).map(([spelling, meaning]) => {
    const label = labelNamed(meaning);
    if (!label) throw new UsageError(`"${meaning}" is not positive, neutral or negative`);
    return [spelling, label];
  });
  return Object.fromEntries(entries);
}

function ownFields(value: string): string[] {
  const names = itemsIn(value);
  if (names.length > MAX_OWN_FIELDS) throw new UsageError(`expected at most ${MAX_OWN_FIELDS} names`);
  return names;
}

const field = (part: string): Option<string> => ({
  placeholder: 'NAME',
  help: `the column, or dotted JSON path, that holds ${part}`,
  parse: text,
});

const postSettings = {
  textField: field('the text'),
  idField: field("the post's id"),
  dateField: field('the date'),
  authorField: field('the author'),
  langField: field('the language'),
  urlField: field("the post's link"),
  fields: {
    placeholder: 'LIST',
    help: 'columns or JSON paths of your own to carry with each post, as in region,ticket',
    repeatable: true,
    parse: ownFields,
  },
  dateOrder: { placeholder: 'dmy|mdy', help: 'how to read a date such as 01/02/2027', parse: oneOf('dmy', 'mdy') },
  maxRecordBytes: countOption('reject a larger record', DEFAULT_MAX_RECORD_BYTES, [1, 256_000_000]),
  maxTextLength: countOption('reject a post with more characters', DEFAULT_MAX_TEXT_LENGTH, [1]),
} satisfies Options;

/** How posts are read from files. The values fit `readFiles` as they are. */
export const inputSettings = {
  format: {
    placeholder: 'NAME',
    help: `the kind of the input files, if they do not tell: ${FILE_FORMATS.join(', ')}`,
    parse: oneOf(...FILE_FORMATS),
  },
  encoding: { placeholder: 'NAME', help: 'the encoding of the files, if not UTF-8', parse: encoding },
  sheet: { placeholder: 'NAME', help: 'the sheet of a workbook to read, if not the longest', parse: text },
  ...postSettings,
  labelField: field('the gold label'),
  topicField: field('the topic that the label is about'),
  labels: {
    placeholder: 'LIST',
    help: 'what the labels mean, as in 0=negative,1=positive',
    repeatable: true,
    parse: labels,
  },
} satisfies Options;

/** How posts are read from Kafka records. The values fit `createRecordDecoder` as they are. */
export const recordSettings = {
  ...postSettings,
  schemaRegistry: {
    placeholder: 'URL',
    help: 'the Confluent Schema Registry, for Avro records in Kafka',
    parse: url('http', 'https'),
  },
  schemaRegistryAuth: { help: "the registry's USER:PASSWORD or bearer token", secret: true, parse: text },
} satisfies Options;
