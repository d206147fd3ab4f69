import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { LABELS } from '../../scoring/verdict.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { SearchBox, Select } from '../controls/fields.js';
import { Menu } from '../controls/menu.js';
import { TopicPicker } from '../controls/topic-picker.js';
import { Icon } from '../icon.js';
import { useFeed } from '../source.js';
import { go, type View } from '../view.js';
import { capitalized } from '../wording.js';
import { Chips } from './chips.js';
import { Choices } from './choices.js';
import { SavedViews } from './saved-views.js';

const ORDERS = Object.entries({
  '': 'Newest first',
  time: 'Oldest first',
  score: 'Most negative',
  '-score': 'Most positive',
  '-reach': 'Most reach',
  '-engagement': 'Most engagement',
});
const LABEL_CHOICES = [['', 'Any label'], ...LABELS.map((label) => [label, capitalized(label)])];
const QUERY_HINT = 'Search posts: (bag OR luggage) AND lost';

function Controls({ view }: { view: View }): JSX.Element {
  const { query = '', label, order, topic = ALL_POSTS } = view;
  const [typed, setTyped] = useState(query);
  useLayoutEffect(() => setTyped(query), [query]);
  // What is in the box goes with every other change, so that the box and the figures agree.
  const refine = (change: View): void => go({ query: typed.trim(), ...change, cursor: undefined });
  const search = (): void => {
    if (typed.trim() !== query) refine({});
  };
  const type = (text: string): void => {
    setTyped(text);
    if (!text) refine({ query: undefined });
  };
  const isList = view.view === 'posts';
  return (
    <div class="tools">
      <form class="search" onSubmit={search} onChange={search}>
        <SearchBox label="Query" hint={QUERY_HINT} value={typed} onValue={type} />
        <button type="submit" class="button square" aria-label="Search">
          <Icon name="search" />
        </button>
      </form>
      {isList && <TopicPicker label="Topic" chosen={topic} onPick={(topic) => refine({ topic })} />}
      <Select label="Label" value={label} choices={LABEL_CHOICES} onValue={(label) => refine({ label })} />
      {isList && <Select label="Order" value={order} choices={ORDERS} onValue={(order) => refine({ order })} />}
      <Menu label="More filters">
        <Choices view={view} />
      </Menu>
      <SavedViews />
    </div>
  );
}

/** It narrows all that is under it. A report holds one slice, and so only names its filters. */
export function FilterBar({ view }: { view: View }): JSX.Element {
  const { report } = useFeed().source;
  return (
    <search class="filters">
      {!report && <Controls view={view} />}
      <Chips view={view} fixed={report?.saved} />
    </search>
  );
}
