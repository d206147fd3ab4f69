import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { TextButton } from '../controls/fields.js';
import { TextField } from './form.js';
import { faultOf, fieldsOf, type PlainFields, placeOfFault, queryOf, slipIn } from './plain-query.js';

const PLAIN: [keyof PlainFields, label: string, hint: string][] = [
  ['any', 'Any of these', 'Words, phrases, #hashtags and @handles, with commas between. fly* takes any ending.'],
  ['all', 'All of these', ''],
  ['none', 'None of these', ''],
];

interface Props {
  query: string;
  onQuery(query: string): void;
}

function OpenQuery({ query, onQuery }: Props): JSX.Element {
  const [start, end] = placeOfFault(query) ?? [];
  return (
    <TextField
      label="Query"
      isLong
      isRequired
      value={query}
      onValue={onQuery}
      hint='AND, OR, NOT, NEAR/3, brackets, "a phrase", fly*, from:acme, lang:de, is:repost'
      slip={query.trim() ? faultOf(query) : undefined}
      echo={
        start !== undefined && (
          <samp>
            {query.slice(0, start).replace(/^.+(.{30})$/s, '…$1')}
            <mark>{query.slice(start, end)}</mark>
            {query.slice(end).replace(/^(.{30}).+$/s, '$1…')}
          </samp>
        )
      }
    />
  );
}

/** Plain fields where they can say all that the query does, unless the person asks for the query. */
export function QueryFields({ query, onQuery }: Props): JSX.Element {
  const [typed, setTyped] = useState<PlainFields>();
  const [isOpen, setOpen] = useState(false);
  const fields = typed && queryOf(typed) === query ? typed : fieldsOf(query);
  const type = (next: PlainFields): void => {
    setTyped(next);
    onQuery(queryOf(next));
  };
  const typeQuery = (text: string): void => {
    setOpen(true);
    onQuery(text);
  };
  return (
    <>
      {isOpen || !fields ? (
        <OpenQuery query={query} onQuery={typeQuery} />
      ) : (
        PLAIN.map(([name, label, hint]) => (
          <TextField
            key={name}
            label={label}
            hint={hint}
            isRequired={name === 'any' && !query}
            value={fields[name]}
            onValue={(text) => type({ ...fields, [name]: text })}
            slip={slipIn(fields[name])}
          />
        ))
      )}
      {fields && (
        <p class="switch">
          <TextButton onClick={() => setOpen(!isOpen)}>
            {isOpen ? 'Use plain fields' : 'Write it as a query'}
          </TextButton>
        </p>
      )}
    </>
  );
}
