import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { EntryFacts, Listed, ListName, ShownWorkspace } from '../../server/api/workspace-answers.js';
import { Button, SearchBox } from '../controls/fields.js';
import { useFeed } from '../source.js';
import { NEW_ENTRY, setupLink } from '../view.js';
import { count } from '../wording.js';
import { changeTo, send } from './changes.js';
import { LISTS, titleOf } from './entries.js';
import { whyReadOnly } from './rights.js';

const MOST_ROWS = 100;
const SEARCH_ABOVE_ROWS = 12;

export function Row(props: {
  title: string;
  href: string;
  mark?: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <li>
      <div>
        <a href={props.href} dir="auto">
          {props.title}
        </a>
        <p class="detail">{props.children}</p>
      </div>
      {props.mark}
    </li>
  );
}

interface Props<List extends ListName> {
  list: List;
  workspace: ShownWorkspace;
  detailOf(entry: Listed<List>): ComponentChildren;
  /** Rows that are no entries of the list. */
  children?: ComponentChildren[];
}

export function EntryList<List extends ListName>({
  list,
  workspace,
  detailOf,
  children = [],
}: Props<List>): JSX.Element {
  const { source, status } = useFeed();
  const [sought, setSought] = useState('');
  const { noun, about, title } = LISTS[list];
  const entries = [...workspace[list], ...workspace.retired[list]] as Listed<List>[];
  const found = entries.filter((entry) => titleOf(entry).toLowerCase().includes(sought.trim().toLowerCase()));
  const headingOf = (entry: EntryFacts): string =>
    entry.retired ? 'Retired' : 'group' in entry && entry.group ? `Group: ${entry.group}` : '';
  const shown = found.slice(0, MOST_ROWS);
  const rowOf = (entry: Listed<List>): JSX.Element => {
    const restore = (): unknown => send(source, changeTo(list, entry, { retired: false }), 'Restored');
    const mark =
      entry.source === 'file' ? (
        <span class="chip neutral">{entry.retired ? 'Left the topics file' : 'From the file, read-only'}</span>
      ) : (
        entry.retired &&
        !whyReadOnly(status, list, entry) && (
          <Button aria-label={`Restore ${titleOf(entry)}`} onClick={restore}>
            Restore
          </Button>
        )
      );
    return (
      <Row key={entry.id} title={titleOf(entry)} href={setupLink({ part: list, entry: entry.id })} mark={mark}>
        {detailOf(entry)}
      </Row>
    );
  };
  return (
    <section class="card" aria-label={title}>
      <div class="card-title">
        <p>{about}</p>
        <div class="tools">
          {entries.length > SEARCH_ABOVE_ROWS && <SearchBox label="Find by name" value={sought} onValue={setSought} />}
          {!whyReadOnly(status, list) && (
            <a class="button primary" href={setupLink({ part: list, entry: NEW_ENTRY })}>
              New {noun}
            </a>
          )}
        </div>
      </div>
      {found.length + children.length === 0 && <p class="quiet">There is none{sought ? ' by that name' : ' yet'}.</p>}
      {[...new Set(['', ...shown.map(headingOf)])].map((heading) => (
        <div key={heading} class="entries">
          {heading && <h2>{heading}</h2>}
          <ul>
            {shown.filter((entry) => headingOf(entry) === heading).map(rowOf)}
            {!heading && children}
          </ul>
        </div>
      ))}
      {found.length > MOST_ROWS && (
        <p class="card-note">
          The first {MOST_ROWS} of {count(found.length)}. Find the others by name.
        </p>
      )}
    </section>
  );
}
