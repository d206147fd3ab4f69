import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { LABELS } from '../../scoring/verdict.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { SearchBox, Select } from '../controls/fields.js';
import { Menu } from '../controls/menu.js';
import { TopicPicker } from '../controls/topic-picker.js';
import { Icon } from '../icon.js';
import { go, linkTo, NO_SELECTION, type View } from '../view.js';
import { capitalized, languageName, period } from '../wording.js';

const ORDERS = Object.entries({
  '': 'Newest first',
  time: 'Oldest first',
  score: 'Most negative',
  '-score': 'Most positive',
  '-reach': 'Most reach',
});
const LABEL_CHOICES = [['', 'Any label'], ...LABELS.map((label) => [label, capitalized(label)])];
const QUERY_HINT = 'Search, or try a query: (bag OR luggage) AND lost';
const TYPED_FILTERS = [
  ['aspect', 'Aspect', 'bag'],
  ['author', 'Author', 'a handle'],
  ['lang', 'Language', 'es'],
] as const;

const refine = (change: View): void => go({ ...change, cursor: undefined });

function Search({ query = '' }: View): JSX.Element {
  const [typed, setTyped] = useState(query);
  useLayoutEffect(() => setTyped(query), [query]);
  const submit = (event: Event): void => {
    event.preventDefault();
    refine({ query: typed.trim() });
  };
  return (
    <form class="search" onSubmit={submit}>
      <SearchBox label="Query" hint={QUERY_HINT} value={typed} onValue={setTyped} />
      <button type="submit" class="button square" aria-label="Search">
        <Icon name="search" />
      </button>
    </form>
  );
}

function MoreFilters({ view }: { view: View }): JSX.Element {
  const submit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const typed = Object.fromEntries(
      [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value).trim()]),
    );
    refine({ ...typed, aspect_label: typed.aspect === view.aspect ? view.aspect_label : undefined });
  };
  return (
    <Menu label="More filters">
      <form onSubmit={submit}>
        {TYPED_FILTERS.map(([name, label, example]) => (
          <label key={name}>
            {label} <input name={name} placeholder={example} defaultValue={view[name] ?? ''} />
          </label>
        ))}
        <button type="submit" class="button primary">
          Apply
        </button>
      </form>
    </Menu>
  );
}

/** Each filter that has no control in sight, with the change that takes it off. */
function chipsOf(view: View): [string, View][] {
  const { at, until, aspect, aspect_label, driver, hashtag, author, lang, emotion, id, copies_of } = view;
  const judged = { positive: 'Praises', negative: 'Blames' }[aspect_label ?? ''] ?? 'About';
  const chips: [string | undefined, View][] = [
    [at && until && period(at, until), NO_SELECTION],
    [aspect && `${judged} ${aspect}`, { aspect: undefined, aspect_label: undefined }],
    [driver && `Decided by “${driver}”`, { driver: undefined }],
    [hashtag, { hashtag: undefined }],
    [author && `By ${author}`, { author: undefined }],
    [lang && `In ${languageName(lang)}`, { lang: undefined }],
    [emotion && `Shows ${emotion}`, { emotion: undefined }],
    [id && `Post ${id}`, { id: undefined }],
    [copies_of && 'Copies of one text', { copies_of: undefined }],
  ];
  return chips.filter((chip): chip is [string, View] => Boolean(chip[0]));
}

/** A report holds only the lists that its figures open, so it has nothing to search or sort. */
export function Filters({ view, canSearch }: { view: View; canSearch: boolean }): JSX.Element {
  const chips = chipsOf(view);
  if (view.query && !canSearch) chips.push([`Matches ${view.query}`, { query: undefined }]);
  if (view.label && !canSearch) chips.push([capitalized(view.label), { label: undefined }]);
  return (
    <div class="filters">
      {canSearch && (
        <div class="tools">
          <Search query={view.query} />
          <TopicPicker label="Topic" chosen={view.topic ?? ALL_POSTS} onPick={(topic) => refine({ topic })} />
          <Select label="Label" value={view.label} choices={LABEL_CHOICES} onValue={(label) => refine({ label })} />
          <Select label="Order" value={view.order} choices={ORDERS} onValue={(order) => refine({ order })} />
          <MoreFilters view={view} />
        </div>
      )}
      <div class="chips">
        {chips.map(([text, removal]) => (
          <span key={text} class="chip">
            <bdi>{text}</bdi>
            <a class="remove" href={linkTo({ ...removal, cursor: undefined })} aria-label={`Remove the filter ${text}`}>
              <Icon name="close" />
            </a>
          </span>
        ))}
      </div>
    </div>
  );
}
