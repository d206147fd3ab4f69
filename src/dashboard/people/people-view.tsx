import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { ListedGrant } from '../../server/api/workspace-answers.js';
import { Button } from '../controls/fields.js';
import { toast } from '../controls/toast.js';
import { changeTo } from '../edit/changes.js';
import { focusOn } from '../focus.js';
import { TitleRow } from '../layout.js';
import { Failure } from '../notices.js';
import { useFeed } from '../source.js';
import { useAnswer } from '../use-answer.js';
import { moment } from '../wording.js';
import { write } from '../write.js';
import { AskingTwice } from './asking-twice.js';
import { EraseAuthor } from './erase-author.js';
import { GrantForm } from './grant-form.js';
import { describe, listOf, nameOf } from './grants.js';
import { NewLink } from './new-link.js';

const RENEWED_MS = 5000;

export function PeopleView(): JSX.Element | null {
  const { source, status } = useFeed();
  const [keys, people, setup] = [
    useAnswer('workspace/keys', {}, RENEWED_MS),
    useAnswer('workspace/people', {}, RENEWED_MS),
    useAnswer('workspace', {}, RENEWED_MS),
  ] as const;
  /** Each new `turn` starts the form afresh. */
  const [form, setForm] = useState<{ turn: number; entry?: ListedGrant }>({ turn: 0 });
  const [made, setMade] = useState<ListedGrant>();
  useLayoutEffect(() => {
    if (form.turn > 0 && !made) document.querySelector<HTMLElement>('.grant input')?.focus();
  }, [form]);
  const [error, workspace] = [keys.error ?? people.error ?? setup.error, setup.answer];
  if (error) return <Failure error={error} />;
  if (!keys.answer || !people.answer || !workspace) return null;

  const show = (entry?: ListedGrant, saved?: ListedGrant): void => {
    setForm({ turn: form.turn + 1, entry });
    setMade(saved?.key ? saved : undefined);
    if (saved && !saved.key) toast.set({ text: `Saved ${nameOf(saved)}.` });
  };
  const revoke = async (entry: ListedGrant): Promise<void> => {
    if (
      !(await write(source, changeTo(listOf(entry), entry), {
        retry: () => revoke({ ...entry, revision: workspace.revision }),
      }))
    )
      return;
    toast.set({ text: `${nameOf(entry)} can no longer come in.` });
    focusOn(document.querySelector('main'));
  };
  const listed = [...people.answer.people, ...keys.answer.keys].sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
  return (
    <>
      <TitleRow title="People" period="" />
      {!status.can_sign_out && (
        <p class="coverage">
          This server has no token, so whoever reaches it is its admin. A link shows what its holder would see, and
          signing out brings you back.
        </p>
      )}
      <div class="editor">
        <GrantForm
          key={form.turn}
          entry={form.entry}
          workspace={workspace}
          hasProvider={people.answer.single_sign_on}
          onDone={(saved) => show(undefined, saved)}
        />
        <div class="effects">
          {made?.key && <NewLink name={nameOf(made)} secret={made.key} />}
          <section class="card entries people" aria-label="Who may come in">
            {listed.length === 0 && <p class="quiet">Nobody has been added yet.</p>}
            <ul>
              {listed.map((entry) => (
                <li key={entry.id}>
                  <div>
                    <strong dir="auto">{nameOf(entry)}</strong>
                    <p>{describe(entry, workspace)}</p>
                    <p>
                      By {entry.by}, {moment(entry.at)}
                    </p>
                  </div>
                  <div class="tools">
                    <Button aria-label={`Change ${nameOf(entry)}`} onClick={() => show(entry)}>
                      Change
                    </Button>
                    <AskingTwice verb="Revoke" object={nameOf(entry)} act={() => revoke(entry)} />
                  </div>
                </li>
              ))}
            </ul>
          </section>
          {!status.caller.limited && status.archive !== 'off' && <EraseAuthor />}
        </div>
      </div>
    </>
  );
}
