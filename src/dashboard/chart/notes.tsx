import type { JSX } from 'preact';
import { MINUTE_MS } from '../../duration.js';
import { postsIn } from '../../panes/counts.js';
import type { Answers, Note } from '../../server/api/answers.js';
import { isClearChange } from '../../server/api/comparing.js';
import { TextButton } from '../controls/fields.js';
import { useFeed } from '../source.js';
import { postsLink, type View } from '../view.js';
import { moment, plural, points, stepLength } from '../wording.js';
import { AddNote, removeNote } from './note-editing.js';

function Comparison(props: { after: Note['after']; topic: string; hasNet: boolean }): JSX.Element {
  const { after, topic, hasNet } = props;
  if (!after?.previous) return <small>There are no whole figures on both sides of it to compare.</small>;
  const { start, end, previous, previous_start } = after;
  const length = stepLength((Date.parse(end) - Date.parse(start)) / MINUTE_MS);
  const side = (figures: typeof previous | typeof after, when: string, at: string, until: string): JSX.Element => (
    <a href={postsLink({ topic, at, until })}>
      {hasNet && `net ${points(figures.net)} in `}
      {plural(postsIn(figures), 'post')} {when}
    </a>
  );
  const verdict = isClearChange(after) ? ', which is more than chance' : ', which may be chance';
  return (
    <small>
      From {side(previous, `in the ${length} before`, previous_start ?? start, start)} to{' '}
      {side(after, 'after', start, end)}
      {hasNet && after.change !== null && verdict}.
    </small>
  );
}

/** Under the chart, numbered as its marks are. */
export function Notes({ answer, topic, view }: { answer: Answers['notes']; topic: string; view: View }): JSX.Element {
  const { source, status } = useFeed();
  const canRemove = (note: Note): boolean => status.can_edit && (note.topic !== null || !status.caller.limited);
  return (
    <div class="notes">
      <ol>
        {answer.notes.map((note, place) => (
          <li key={note.id}>
            <span class="note-number">{place + 1}</span>
            <p class="dotted">
              <strong>
                <bdi>{note.text}</bdi>
              </strong>
              <time>{moment(note.date)}</time>
              {canRemove(note) && (
                <TextButton aria-label={`Remove the note ${note.text}`} onClick={() => removeNote(source, note.id)}>
                  Remove
                </TextButton>
              )}
            </p>
            <Comparison after={note.after} topic={topic} hasNet={!view.label} />
          </li>
        ))}
      </ol>
      {status.can_edit && <AddNote topicId={answer.topic_id} date={view.at ?? answer.end} />}
    </div>
  );
}
