import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ShownWorkspace } from '../../server/api/workspace-answers.js';
import { TextButton } from '../controls/fields.js';
import { Menu } from '../controls/menu.js';
import { changeTo, send } from '../edit/changes.js';
import { Icon } from '../icon.js';
import { useFeed } from '../source.js';
import { SLOW_RENEWAL_MS, useAnswer } from '../use-answer.js';
import { linkTo, shownView } from '../view.js';

type Saved = ShownWorkspace['views'][number];

function SaveForm({ views, address }: { views: Saved[]; address: string }): JSX.Element {
  const { source } = useFeed();
  const [typed, setTyped] = useState('');
  const name = typed.trim();
  const known = views.find((view) => view.name.toLowerCase() === name.toLowerCase());
  const submit = (): void => {
    if (known) void send(source, changeTo('views', known, { address }), 'Replaced');
    else void send(source, { path: 'workspace/views', body: { name, address } }, 'Saved');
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
  // What was last sought among the topics may name one that this topic's readers are not to know of.
  const { topic, q } = shownView.value;
  const address = linkTo({ cursor: undefined, theme: undefined, q: topic ? undefined : q }).slice(1);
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
              <TextButton
                aria-label={`Remove the view ${view.name}`}
                onClick={() => send(source, changeTo('views', view), 'Removed')}
              >
                <Icon name="close" />
              </TextButton>
            )}
          </div>
        ))}
      {status.can_edit && <SaveForm views={views} address={address} />}
    </Menu>
  );
}
