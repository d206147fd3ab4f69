import type { JSX } from 'preact';
import type { ListName, ShownWorkspace } from '../../server/api/workspace-answers.js';
import { Button } from '../controls/fields.js';
import { Differences } from './differences.js';
import type { Draft } from './use-draft.js';

/** Somebody else has saved the entry since this draft of it began. */
export function Conflict<List extends ListName>(props: { draft: Draft<List>; workspace: ShownWorkspace }): JSX.Element {
  const { base = {}, entry, rebase, discard } = props.draft;
  return (
    <div class="conflict">
      <p>
        <strong>
          <bdi>{entry?.by}</bdi> {entry?.retired ? 'retired' : 'changed'} this while you were editing.
        </strong>{' '}
        Your changes are not saved.
      </p>
      <Differences before={base} after={entry ?? {}} workspace={props.workspace} />
      <div class="tools">
        <Button onClick={rebase}>Lay my changes over theirs</Button>
        <Button onClick={discard}>Drop my changes</Button>
      </div>
    </div>
  );
}
