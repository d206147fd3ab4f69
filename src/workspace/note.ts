import { InputError } from '../errors.js';
import { oneLine } from '../wording.js';
import type { Kind } from './change.js';

const MOST_CHARACTERS = 200;
/** A day, or a time with its offset. */
const TIME = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/;

/** Something that happened, such as a launch. Without a `topic`, which is an id, it is on every chart. */
export interface NoteValue {
  text: string;
  date: string;
  topic?: string;
}

function checkDate(date: unknown): string {
  const [time, day] = TIME.exec(String(date)) ?? [];
  const timeMs = Date.parse(time ?? '');
  // The parser takes 30 February for a day in March.
  if (Number.isNaN(timeMs) || !new Date(day as string).toISOString().startsWith(day as string))
    throw new InputError('A note needs a "date", such as 2025-03-31 or 2025-03-31T09:00+02:00.');
  return new Date(new Date(timeMs).setUTCSeconds(0, 0)).toISOString();
}

export const NOTE: Kind<NoteValue> = {
  name: 'note',
  check(value) {
    const { text, date, topic, ...rest } = value as Record<string, unknown>;
    const [unknown] = Object.keys(rest);
    if (unknown !== undefined) throw new InputError(`A note has no "${unknown}"; it takes text, date and topic.`);
    const line = typeof text === 'string' ? oneLine(text).trim() : '';
    if (!line || line.length > MOST_CHARACTERS)
      throw new InputError(`A note needs a "text" of up to ${MOST_CHARACTERS} characters.`);
    if (topic != null && typeof topic !== 'string') throw new InputError(`A note's "topic" is a topic's id.`);
    return { text: line, date: checkDate(date), ...(topic && { topic }) };
  },
};
