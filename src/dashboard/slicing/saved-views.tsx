import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ShownWorkspace } from '../../server/api/workspace-answers.js';
import { TextButton } from '../controls/fields.js';
import { Menu } from '../controls/menu.js';
import { toast } from '../controls/toast.js';
import { Icon } from '../icon.js';
import { type Source, useFeed, type Write } from '../source.js';
import { SLOW_RENEWAL_MS, useAnswer } from '../use-answer.js';
import { linkTo } from '../view.js';
import { write } from '../write.js';

const PATH = 'workspace/views';

type Saved = ShownWorkspace['views'][number];

async function send(source: Source, request: Write, text: string, undo?: Write): Promise<void> {
  const answer = await write(source, request, { retry: () => send(source, request, text, undo) });
  if (answer) toast.set({ text, ...(undo && { undo: () => send(source, undo, 'Undone.') }) });
}

function save(source: Source, name: string, address: string, known: Saved | undefined): void {
  const moved = (to: string): Write => ({ method: 'PATCH', path: `${PATH}/${known?.id}`, body: { address: to } });
  if (known) send(source, moved(address), `Replaced “${known.name}”.`, moved(known.address));
  else send(source, { path: PATH, body: { name, address } }, `Saved “${name}” for the team.`);
}

function remove(source: Source, { id, name, address }: Saved): void {
  send(source, { method: 'DELETE', path: `${PATH}/${id}` }, `Removed “${name}”.`, {
    path: PATH,
    body: { name, address },
  });
}

function SaveForm({ views, address }: { views: Saved[]; address: string }): JSX.Element {
  const { source } = useFeed();
  const [typed, setTyped] = useState('');
  const name = typed.trim();
  const known = views.find((view) => view.name.toLowerCase() === name.toLowerCase());
  const submit = (event: Event): void => {
    event.preventDefault();
    save(source, name, address, known);
  };
  return (
    <form onSubmit={submit}>
      <label>
        Name this view <input required value={typed} onInput={(event) => setTyped(event.currentTarget.value)} />
      </label>
      <button type="submit" class="button primary">
        {known ? 'Replace it' : 'Save for the team'}
      </button>
    </form>
  );
}

/** A view is its address, so one of a window or a calendar period moves on with time. */
export function SavedViews(): JSX.Element | null {
  const { source, status } = useFeed();
  const views = useAnswer('workspace', {}, SLOW_RENEWAL_MS).answer?.views ?? [];
  const address = linkTo({ cursor: undefined, theme: undefined }).slice(1);
  if (views.length === 0 && !status.can_edit) return null;
  return (
    <Menu label="Views" isCurrent={views.some((view) => view.address === address)}>
      {views
        .toSorted((a, b) => a.name.localeCompare(b.name))
        .map((view) => (
          <div key={view.id} class="choice">
            <a href={`#${view.address}`} aria-current={view.address === address}>
              <bdi>{view.name}</bdi>
            </a>
            {status.can_edit && (
              <TextButton aria-label={`Remove the view ${view.name}`} onClick={() => remove(source, view)}>
                <Icon name="close" />
              </TextButton>
            )}
          </div>
        ))}
      {status.can_edit && <SaveForm views={views} address={address} />}
    </Menu>
  );
}
