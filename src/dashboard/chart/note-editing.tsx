import type { JSX } from 'preact';
import { localText, timeText } from '../calendar.js';
import { Menu } from '../controls/menu.js';
import { send } from '../edit/changes.js';
import { type Source, useFeed } from '../source.js';
import { moment } from '../wording.js';

const NOTES = 'workspace/notes';

export const removeNote = (source: Source, id: string): Promise<void> =>
  send(source, { method: 'DELETE', path: `${NOTES}/${encodeURIComponent(id)}` }, 'Removed');

/** Without a topic's id, the note is for every topic. */
export function AddNote(props: { topicId: string | null; date: string | null }): JSX.Element {
  const { source, status } = useFeed();
  const add = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    const typed = new FormData(event.currentTarget);
    const date = timeText(new Date(String(typed.get('date'))).getTime());
    const body = { text: typed.get('text'), date, topic: typed.has('everywhere') ? null : props.topicId };
    void send(source, { path: NOTES, body }, `Noted at ${moment(date)}:`);
  };
  return (
    <Menu label="Add a note">
      <form onSubmit={add}>
        <label>
          What happened <input name="text" required maxLength={200} placeholder="The new app came out" />
        </label>
        <label>
          When <input name="date" type="datetime-local" required defaultValue={localText(props.date ?? '')} />
        </label>
        {props.topicId !== null && !status.caller.limited && (
          <label class="note-reach">
            <input name="everywhere" type="checkbox" /> On every topic's chart
          </label>
        )}
        <button type="submit" class="button primary">
          Add
        </button>
      </form>
    </Menu>
  );
}
