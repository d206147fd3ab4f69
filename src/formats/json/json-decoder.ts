import { isUtf8 } from 'node:buffer';
import { messageOf } from '../../errors.js';
import { TEXT_ALONE } from '../columns/describe.js';
import { findColumns } from '../columns/find-columns.js';
import { JsonFields } from '../columns/json-fields.js';
import { type DecodeOptions, MAX_NESTING } from '../decode-options.js';
import { isObject, isTooDeep, type Json, parseExactly } from '../json.js';
import { quoted, reject, skip } from '../parts/outcomes.js';
import type { PointerParts, RecordContent } from '../parts/post-parts.js';
import { toDelete, toPost } from '../parts/to-post.js';
import type { Decoded } from '../post.js';
import { readBlueskyApi, readJetstream } from '../shapes/bluesky.js';
import { readConnect } from '../shapes/connect.js';
import { readActivity, readMastodon } from '../shapes/mastodon.js';
import { isStatus, readStatus, readXV1, STATUS_MEMBERS } from '../shapes/x.js';
import { readXV2 } from '../shapes/x-v2.js';
import { readZeeschuimer } from '../shapes/zeeschuimer.js';
import { jsonPruner } from './json-pruner.js';

const LEAST_PRUNED_LENGTH = 1000;
const pruneStatus = jsonPruner(STATUS_MEMBERS);

/** The services' own shapes, in the order in which they are tried. */
const SHAPES: [name: string, read: (json: Json) => RecordContent | undefined][] = [
  ['X v1.1', (json) => (isStatus(json) ? readStatus(json) : undefined)],
  ['Bluesky Jetstream', readJetstream],
  ['Bluesky API', readBlueskyApi],
  ['Mastodon', readMastodon],
  ['Mastodon archive', readActivity],
  ['Kafka Connect Twitter', readConnect],
  ['Zeeschuimer', readZeeschuimer],
  ['X v2', readXV2],
  ['X v1.1', readXV1],
];

function readShape(json: Json): RecordContent | undefined {
  for (const [, read] of SHAPES) {
    const content = read(json);
    if (content) return content;
  }
  return undefined;
}

const isRounded = (value: unknown): boolean => typeof value === 'number' && value > Number.MAX_SAFE_INTEGER;

const hasRounded = (post: PointerParts | undefined): boolean =>
  post !== undefined && (isRounded(post.id) || isRounded(post.author));

/** Kafka Connect's JSON converter wraps each value with its schema, and Reddit's API each post with its kind. */
export function withoutEnvelope(json: Json): Json {
  if (json?.payload !== undefined && json.schema !== undefined) return json.payload;
  return (json?.kind === 't1' || json?.kind === 't3') && isObject(json.data) ? json.data : json;
}

export const malformed = (error: unknown): Decoded =>
  // The parser's message may quote the record, and reasons reach logs.
  reject('malformed_json', `not valid JSON${/ at position \d+/.exec(messageOf(error))?.[0] ?? ''}`);

/** Turns JSON of any supported shape into a post. */
export class JsonDecoder {
  readonly fields: JsonFields;
  private recordsUntilPruning = 0;

  constructor(private readonly options: DecodeOptions) {
    this.fields = new JsonFields(options);
  }

  /** A long v1.1 status, parsed without the members that are never read. Undefined for any other record. */
  briefStatus(json: Buffer | string): Json {
    if (json.length < LEAST_PRUNED_LENGTH || this.fields.hasPaths) return undefined;
    if (this.recordsUntilPruning-- > 0) return undefined;
    const status = typeof json === 'string' || isUtf8(json) ? pruneStatus(json) : undefined;
    const isBrief = status && isStatus(status);
    // In a feed of another shape, trying every record would be work for nothing.
    this.recordsUntilPruning = status && !isBrief ? 30 : 0;
    return isBrief ? status : undefined;
  }

  /** Whether a table with these columns would have a text. */
  findsTextIn(header: string[]): boolean {
    return this.options.textField !== undefined || findColumns(header).columns.text !== undefined;
  }

  /** How a record that holds a post is read, in a user's words. */
  describe(value: Json, hasLabels?: boolean): string {
    const json = withoutEnvelope(value);
    if (!isObject(json)) return TEXT_ALONE;
    const shape = SHAPES.find(([, read]) => 'text' in (read(json) ?? {}));
    return shape ? `${shape[0]} posts` : this.fields.describe(json, hasLabels);
  }

  /** `source` is the text that `value` was parsed from, in which long numbers still have all their digits. */
  decode(value: Json, source?: string): Decoded {
    const json = withoutEnvelope(value);
    if (json === null) return skip('null_value');
    if (typeof json === 'string') return toPost({ text: json }, this.options);
    if (isTooDeep(json)) return reject('too_deep', `the JSON is nested over ${MAX_NESTING} deep`);
    if (!isObject(json)) return reject('unknown_shape', `expected one post as an object, not ${quoted(json)}`);

    let content: RecordContent;
    try {
      content = this.read(json);
    } catch (error) {
      return malformed(error);
    }
    if ('skipped' in content) return skip(content.skipped);
    const isInexact =
      'deleted' in content
        ? isRounded(content.deleted)
        : hasRounded(content) ||
          hasRounded(content.repost_of) ||
          hasRounded(content.reply_to) ||
          hasRounded(content.quote_of);
    if (isInexact && source) return this.decode(parseExactly(source));
    if ('deleted' in content) return toDelete(content.deleted);
    if (content.text !== undefined) return toPost(content, this.options);
    return reject(
      'unknown_shape',
      `no text among the fields ${quoted(Object.keys(json).join(', '))}; give --text-field`,
    );
  }

  private read(json: Json): RecordContent {
    const known = readShape(json);
    if (known && 'deleted' in known) return known;
    if (known && !('skipped' in known)) {
      const parts = this.fields.override(known, json);
      // In a feed, a post with no words is a picture or a link, and not a neutral opinion.
      return typeof parts.text === 'string' && parts.text.trim() === '' ? { skipped: 'no_text' } : parts;
    }
    if (known?.skipped === 'not_public') return known;
    const parts = this.fields.find(json);
    if (json.deleted === true) return { deleted: parts.id };
    // A user's own record may share a key with a control frame, such as `errors`, but a control frame has no text.
    return known && typeof parts.text !== 'string' ? known : parts;
  }
}
