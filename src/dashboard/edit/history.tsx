import type { JSX } from 'preact';
import {
  CHANGES_A_PAGE,
  type ShownChange,
  type ShownEdit,
  type ShownWorkspace,
} from '../../server/api/workspace-answers.js';
import { Button } from '../controls/fields.js';
import { useFeed } from '../source.js';
import { useAnswer } from '../use-answer.js';
import { linkTo, type View } from '../view.js';
import { count, moment } from '../wording.js';
import { undo } from './changes.js';
import { Differences } from './differences.js';
import { titleOf } from './entries.js';
import { mayUndo } from './rights.js';

const EDITS_SHOWN = 5;
const RENEWED_MS = 2000;

function summaryOf({ kind, before, after }: ShownEdit): string {
  const verb = after.retired ? 'Retired' : before?.retired ? 'Restored' : before ? 'Changed' : 'Added';
  return `${kind === 'model' ? 'Chose' : verb} the ${kind} “${titleOf(after)}”`;
}

function Change({ change, workspace }: { change: ShownChange; workspace: ShownWorkspace }): JSX.Element {
  const { source, status } = useFeed();
  const { revision, by, at, edits, more_edits } = change;
  const isOperators = edits.some(({ kind, after }) => kind === 'model' || after.source === 'file');
  const unshown = more_edits + Math.max(0, edits.length - EDITS_SHOWN);
  return (
    <li>
      <div>
        <p class="byline dotted">
          <bdi class="author">{by}</bdi>
          <time>{moment(at)}</time>
        </p>
        {edits.slice(0, EDITS_SHOWN).map((edit) => (
          <div key={edit.kind + edit.after.id}>
            {summaryOf(edit)}
            {edit.kind !== 'model' && (edit.before || edits.length === 1) && (
              <Differences before={edit.before ?? { name: edit.after.name }} after={edit.after} workspace={workspace} />
            )}
          </div>
        ))}
        {unshown > 0 && <p>And {count(unshown)} more.</p>}
      </div>
      {!isOperators && edits.every((edit) => mayUndo(status, edit)) && (
        <Button aria-label={`Undo: ${summaryOf(edits[0])}`} onClick={() => undo(source, revision)}>
          Undo
        </Button>
      )}
    </li>
  );
}

export function History({ workspace, view: { cursor } }: { workspace: ShownWorkspace; view: View }): JSX.Element {
  const { answer, error } = useAnswer('workspace/history', { before: cursor }, RENEWED_MS);
  const changes = answer?.changes ?? [];
  return (
    <section class="card entries" aria-label="History">
      {(error || answer) && changes.length === 0 && <p class="quiet">{error ?? 'There are no changes to show.'}</p>}
      <ul>
        {changes.map((change) => (
          <Change key={change.revision} change={change} workspace={workspace} />
        ))}
      </ul>
      {changes.length === CHANGES_A_PAGE && (
        <a class="more" href={linkTo({ cursor: String(changes.at(-1)?.revision) })}>
          Earlier changes
        </a>
      )}
    </section>
  );
}
