import type { Frozen, ScoredPost } from '../analysis/scored-post.js';
import type { AspectVerdict } from '../aspects/verdict.js';
import { MINUTE_MS } from '../duration.js';
import { isoMinuteOpening } from '../formats/iso-time.js';
import { CARRIED_FIELDS } from '../formats/post.js';
import type { Driver } from '../scoring/scorer.js';
import { LABELS, type TopicVerdict, type Verdict } from '../scoring/verdict.js';
import { Fixed, type JsonBytes } from './json-bytes.js';
import type { Exclusion } from './outcomes.js';

const member = (name: string, opening = ''): Fixed => new Fixed(`,"${name}":${opening}`);

const [COMMA, LIST_END, OBJECT_END] = [',', ']', '}'].map((text) => new Fixed(text));
const [ID, CREATED_AT, TEXT] = [new Fixed('{"id":'), member('created_at', '"'), new Fixed('Z","text":')];
const [TERM, TOPIC, ASPECT] = ['term', 'topic', 'aspect'].map((name) => new Fixed(`{"${name}":`));
const [MODEL, MADE_BY, LANG, EMOTION] = ['model', 'made_by', 'lang', 'emotion'].map((name) => member(name));
const TOPIC_ID = member('id');
const [START, END, SHARE] = ['start', 'end', 'share'].map((name) => member(name));
const [TOPICS, DRIVERS, ASPECTS] = ['topics', 'drivers', 'aspects'].map((name) => member(name, '['));
const [HASHTAGS, MENTIONS, URLS] = ['hashtags', 'mentions', 'urls'].map((name) => member(name, '['));
const CARRIED = CARRIED_FIELDS.map((name) => member(name));
const LABEL_MEMBERS = LABELS.map((label) => member('label', `"${label}","score":`));

function writeDate(json: JsonBytes, timeMs: number): void {
  const minute = Math.floor(timeMs / MINUTE_MS);
  json.fixed(CREATED_AT);
  json.raw(isoMinuteOpening(minute));
  json.decimal(timeMs - minute * MINUTE_MS, 2, 3);
}

function writeText(json: JsonBytes, opening: Fixed, text: string | undefined): void {
  if (text === undefined) return;
  json.fixed(opening);
  json.string(text);
}

function writeCount(json: JsonBytes, opening: Fixed, count: number | undefined): void {
  if (count === undefined) return;
  json.fixed(opening);
  json.raw(`${count}`);
}

function writeRare(json: JsonBytes, name: string, value: unknown): void {
  json.raw(`,"${name}":`);
  json.value(value);
}

function writeNames(json: JsonBytes, opening: Fixed, names: readonly string[] | undefined): void {
  if (!names) return;
  json.fixed(opening);
  for (let index = 0; index < names.length; index++) {
    if (index > 0) json.fixed(COMMA);
    json.string(names[index]);
  }
  json.fixed(LIST_END);
}

function writeObjects<T>(
  json: JsonBytes,
  opening: Fixed,
  items: readonly T[] | undefined,
  write: (json: JsonBytes, item: T) => void,
): void {
  if (!items) return;
  json.fixed(opening);
  for (let index = 0; index < items.length; index++) {
    if (index > 0) json.fixed(COMMA);
    write(json, items[index]);
    json.fixed(OBJECT_END);
  }
  json.fixed(LIST_END);
}

function writeVerdict(json: JsonBytes, { label, score }: Verdict): void {
  json.fixed(LABEL_MEMBERS[LABELS.indexOf(label)]);
  json.score(score);
}

function writeTopic(json: JsonBytes, verdict: TopicVerdict): void {
  writeText(json, TOPIC, verdict.topic);
  writeText(json, TOPIC_ID, verdict.id);
  writeVerdict(json, verdict);
}

function writeDriver(json: JsonBytes, { term, start, end, share, topics }: Frozen<Driver>): void {
  writeText(json, TERM, term);
  writeCount(json, START, start);
  writeCount(json, END, end);
  json.fixed(SHARE);
  json.score(share);
  writeNames(json, TOPICS, topics);
}

function writeAspect(json: JsonBytes, verdict: Frozen<AspectVerdict>): void {
  writeText(json, ASPECT, verdict.aspect);
  writeCount(json, START, verdict.start);
  writeCount(json, END, verdict.end);
  writeVerdict(json, verdict);
  writeNames(json, TOPICS, verdict.topics);
}

function writeCarried(json: JsonBytes, post: ScoredPost['post']): void {
  for (let index = 0; index < CARRIED.length; index++) {
    const value = post[CARRIED_FIELDS[index]];
    if (value === undefined || value === false) continue;
    json.fixed(CARRIED[index]);
    if (typeof value === 'string') json.string(value);
    else if (typeof value === 'object') json.value(value);
    else json.raw(`${value}`);
  }
}

export function writeScored(
  json: JsonBytes,
  { id, createdAtMs, post, analysis }: ScoredPost,
  excluded?: Exclusion,
): void {
  writeText(json, ID, id);
  writeDate(json, createdAtMs);
  writeText(json, TEXT, post.text);
  writeVerdict(json, analysis);
  writeObjects(json, TOPICS, analysis.topics, writeTopic);
  writeText(json, MODEL, analysis.model);
  writeText(json, MADE_BY, analysis.made_by);
  writeText(json, LANG, analysis.lang);
  writeText(json, EMOTION, analysis.emotion);
  writeObjects(json, DRIVERS, analysis.drivers, writeDriver);
  writeNames(json, HASHTAGS, analysis.hashtags);
  writeNames(json, MENTIONS, analysis.mentions);
  writeNames(json, URLS, analysis.urls);
  writeObjects(json, ASPECTS, analysis.aspects, writeAspect);
  writeCarried(json, post);
  if (post.editedAtMs !== undefined) writeRare(json, 'edited_at', new Date(post.editedAtMs));
  if (analysis.quoted) writeRare(json, 'quoted', analysis.quoted);
  if (analysis.reviewed) writeRare(json, 'reviewed', analysis.reviewed);
  if (excluded) writeRare(json, 'excluded', excluded);
  if (analysis.explanation) writeRare(json, 'explanation', analysis.explanation);
  json.fixed(OBJECT_END);
}
