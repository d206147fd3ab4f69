import { DAY_MINUTES, MINUTE_MS } from '../../duration.js';
import { isoMinute } from '../../panes/iso-minute.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { NOTE } from '../../workspace/note.js';
import type { Answers, Note } from './answers.js';
import { limit } from './parameters.js';
import { type Asked, question } from './question.js';
import type { Scope } from './scope.js';
import { totalsOf } from './totals.js';

/** Whole weeks, days or hours are the fairest to compare. */
const ROUND_MINUTES = [7 * DAY_MINUTES, DAY_MINUTES, 60, 1];

/** As long a time after the note as there is data for on both sides. */
async function afterOf(scope: Scope, asked: Asked, minute: number): Promise<Note['after']> {
  const around = scope.snapshot.history.covered.find(({ from, to }) => from < minute && minute < to);
  if (!around || !scope.span) return null;
  const room = Math.min(minute - around.from, Math.min(around.to, scope.span.to) - minute, ROUND_MINUTES[0]);
  const unit = ROUND_MINUTES.find((length) => length <= room);
  if (!unit) return null;
  const period = { window: null, from: minute, to: minute + room - (room % unit) };
  const [totals] = await totalsOf(scope, { ...asked, period }, 0, asked.topic);
  return { ...totals, start: isoMinute(period.from), end: isoMinute(period.to) };
}

export const notes = question<Answers['notes']>()({
  about: "The team's dated notes, such as a launch, each with the topic's figures after it against those before.",
  takes: { limit: limit(20, 100) },
  async answer(scope, asked) {
    const { period, topic } = asked;
    const id = topic === ALL_POSTS ? undefined : scope.snapshot.history.idOf(topic);
    // What is planned belongs to the period that runs up to now.
    const end = period.to >= (scope.span?.to ?? 0) ? Number.POSITIVE_INFINITY : period.to;
    const found = (scope.reviews?.workspace.entries(NOTE) ?? [])
      // A note on every topic may speak of any.
      .filter(({ value }) => (value.topic === undefined ? !scope.isLimited : value.topic === id))
      .map((entry) => ({ id: entry.id, ...entry.value, minute: Date.parse(entry.value.date) / MINUTE_MS }))
      .filter(({ minute }) => minute >= period.from && minute < end)
      .sort((a, b) => b.minute - a.minute);
    const listed: Note[] = [];
    for (const { minute, ...note } of found.slice(0, asked.limit))
      listed.unshift({ ...note, topic: note.topic ? topic : null, after: await afterOf(scope, asked, minute) });
    return { topic_id: id ?? null, notes: listed };
  },
});
