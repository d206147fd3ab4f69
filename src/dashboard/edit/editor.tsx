import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Listed, ListName, ShownWorkspace } from '../../server/api/workspace-answers.js';
import { Button } from '../controls/fields.js';
import { TitleRow } from '../layout.js';
import { AskingTwice } from '../people/asking-twice.js';
import { useFeed, type Write } from '../source.js';
import { setupLink } from '../view.js';
import { moment } from '../wording.js';
import { changeTo, send } from './changes.js';
import { Conflict } from './conflict.js';
import { LISTS, titleOf, valuesOf } from './entries.js';
import { sentence } from './form.js';
import { hasGroup, mayEditShared, whyReadOnly } from './rights.js';
import type { Draft } from './use-draft.js';

interface Props<List extends ListName> {
  draft: Draft<List>;
  workspace: ShownWorkspace;
  /** In place of the change that the draft stands for. */
  request?: Write | undefined;
  /** Where saving leads, if not to the list. */
  savedLink?: string | undefined;
  fields: ComponentChildren;
  /** What the draft would do. */
  children: ComponentChildren;
}

function requestOf<List extends ListName>({ list, base, changes, values }: Draft<List>): Write {
  if (!base) return { path: `workspace/${list}`, body: valuesOf(values) };
  const keys = Object.entries(changes).map(([key, value]) => [key, value ?? null]);
  return changeTo(list, base, { ...Object.fromEntries(keys), retired: base.retired && false });
}

/** One entry's form, beside its effects. */
export function Editor<List extends ListName>(props: Props<List>): JSX.Element {
  const { draft, workspace, request = requestOf(draft), savedLink, fields, children } = props;
  const { list, entry, base, changes, values } = draft;
  const { source, status } = useFeed();
  const [refusal, setRefusal] = useState<{ message: string; of: string }>();
  const [isSending, setSending] = useState(false);
  const listLink = setupLink({ part: list });
  const readOnly = whyReadOnly(status, list, entry);
  const isOvertaken = entry?.revision !== base?.revision && !isSending;
  const isChanged = Object.keys(changes).length > 0;

  const act = async (sent: Write, done: string, next: string): Promise<void> => {
    setSending(true);
    await send(source, sent, done, {
      isFinal: status.caller.limited && list === 'topics' && ('query' in changes || sent.method === 'DELETE'),
      onDone() {
        draft.discard();
        location.hash = next;
      },
      explains({ status, message }) {
        const isOfEntry = [400, 403, 409, 412].includes(status);
        if (isOfEntry) setRefusal({ message, of: JSON.stringify([values, base]) });
        return isOfEntry;
      },
    });
    setSending(false);
  };
  const submit = (): void => {
    if (isSending || isOvertaken) return;
    if (base && !base.retired && !isChanged) location.hash = listLink;
    else void act(request, 'Saved', savedLink ?? listLink);
  };
  const retiring = (live: Listed<List>): JSX.Element | false => {
    const retire = (): unknown => act(changeTo(list, live), 'Retired', listLink);
    if (list === 'rules' || mayEditShared(status)) return <Button onClick={retire}>Retire</Button>;
    return hasGroup(status, valuesOf(live).group) && <AskingTwice verb="Retire" object={titleOf(live)} act={retire} />;
  };
  return (
    <>
      <TitleRow
        title={entry ? titleOf(entry) : `New ${LISTS[list].noun}`}
        period={entry ? `${entry.retired ? 'Retired' : 'Changed'} by ${entry.by}, ${moment(entry.at)}` : ''}
        back={{ name: `Back to ${LISTS[list].title}`, href: listLink }}
      />
      {readOnly && <p class="coverage">{readOnly}</p>}
      <div class="editor">
        <form class="card" aria-label={LISTS[list].noun} onSubmit={submit}>
          <fieldset disabled={Boolean(readOnly)}>{fields}</fieldset>
          <div role="alert">
            {isOvertaken && <Conflict draft={draft} workspace={workspace} />}
            {!isOvertaken && refusal?.of === JSON.stringify([values, base]) && (
              <p class="slip">Not saved. {sentence(refusal.message)}</p>
            )}
          </div>
          {!readOnly && (
            <div class="tools">
              <button type="submit" class="button primary" disabled={isOvertaken}>
                {base?.retired ? 'Save and restore' : 'Save'}
              </button>
              <a class="button" href={listLink} onClick={draft.discard}>
                Cancel
              </a>
              {base && !base.retired && retiring(base)}
            </div>
          )}
          {isChanged && (
            <p class="quiet">This is a draft. It stays in this browser until you save, cancel or sign out.</p>
          )}
        </form>
        <div class="effects">{children}</div>
      </div>
    </>
  );
}
