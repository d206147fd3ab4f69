import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { SearchBox, Select } from '../controls/fields.js';
import { narrowed } from '../filters.js';
import { postsParameters } from '../slice.js';
import { SLOW_RENEWAL_MS, useAnswer } from '../use-answer.js';
import { go, linkTo, type View } from '../view.js';
import { count } from '../wording.js';
import { dimensionName, filtersOf, groupName, unfiltered, useDimensions } from './dimensions.js';

const OFFERED = 8;

/** What one filter could be set to, each with the posts that it would leave. */
function Values({ view, by, like }: { view: View; by: string; like: string }): JSX.Element | null {
  const others = { ...view, ...unfiltered(by, view), cursor: undefined };
  const question = { ...postsParameters(others), sort: undefined, by, like, limit: String(OFFERED) };
  const { answer, error } = useAnswer('breakdown', question, SLOW_RENEWAL_MS);
  const { groups = [], total = 0 } = answer ?? {};
  if (groups.length === 0) return <p class="quiet">{error ?? (answer ? 'None in these posts.' : 'Looking…')}</p>;
  return (
    <>
      {groups.map((group) => (
        <a key={group.value} class="choice" href={linkTo(narrowed(others, { ...others, ...filtersOf(group) }))}>
          <bdi>{groupName(by, group)}</bdi> <small>{count(group.posts)}</small>
        </a>
      ))}
      {total > OFFERED && <p class="quiet">And {count(total - OFFERED)} more.</p>}
    </>
  );
}

export function Choices({ view }: { view: View }): JSX.Element {
  const [by, setBy] = useState('lang');
  const [like, setLike] = useState('');
  const dimensions = useDimensions(view);
  const submit = (): void => {
    if (like.trim()) go({ ...unfiltered(by, view), [by]: like.trim(), cursor: undefined });
  };
  const choose = (other: string): void => {
    setBy(other);
    setLike('');
  };
  return (
    <>
      <form onSubmit={submit}>
        <Select label="Filter by" value={by} choices={dimensions} onValue={choose} />
        <SearchBox label="Find a value" hint={`Find ${dimensionName(by)}…`} value={like} onValue={setLike} />
      </form>
      <Values key={by} view={view} by={by} like={like.trim()} />
    </>
  );
}
