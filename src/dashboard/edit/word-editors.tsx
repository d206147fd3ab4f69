import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useFeed } from '../source.js';
import { capitalized } from '../wording.js';
import { changeTo } from './changes.js';
import { Editor } from './editor.js';
import { READINGS, readingName } from './entries.js';
import { Choice, ListField, TextField } from './form.js';
import { slipIn, termFor } from './plain-query.js';
import { Preview } from './preview.js';
import { mayEditShared, whyReadOnly } from './rights.js';
import { type EditorProps, useDraft } from './use-draft.js';

const anyOf = (words: readonly string[]): string => words.map(termFor).join(' OR ');

export function AspectEditor({ workspace, entry }: EditorProps<'aspects'>): JSX.Element {
  const { status } = useFeed();
  const draft = useDraft('aspects', entry, { name: '', words: [] });
  const { name, words } = draft.values;
  const fields = (
    <>
      <TextField
        label="Name"
        placeholder="rude staff"
        isRequired
        value={name}
        onValue={(name) => draft.change({ name })}
      />
      <ListField
        label="Words"
        placeholder="rude, unhelpful, bad attitude"
        hint="With commas between. The preview shows every post with these words. The aspect also takes their other forms, and counts only in your topics' posts."
        isLong
        isRequired
        items={words}
        onItems={(typed) => draft.change({ words: typed })}
        slipIn={(typed) => (/["“”„]/.test(typed) ? 'a phrase needs no quotes here' : slipIn(typed))}
      />
    </>
  );
  const take = (_: string, term: string): void => draft.change({ words: [...words, term] });
  return (
    <Editor draft={draft} workspace={workspace} fields={fields}>
      <Preview
        query={anyOf(words)}
        saved={entry?.words.length && !entry.retired ? { query: anyOf(entry.words) } : undefined}
        suggests={whyReadOnly(status, 'aspects', entry) ? undefined : { fields: ['any'], take }}
      />
    </Editor>
  );
}

/** From a highlighted word, the view has it as `query`, with the `label` to give it and the post's `topic`. */
export function OverrideEditor({ workspace, entry, view }: EditorProps<'overrides'>): JSX.Element {
  const { status } = useFeed();
  const [proposed = 0] = [...READINGS].find(([, name]) => name === view.label) ?? [];
  const draft = useDraft('overrides', entry, { phrase: view.query ?? '', score: proposed });
  const { phrase, score } = draft.values;
  const topics = workspace.topics.filter((topic) => !whyReadOnly(status, 'topics', topic));
  const reaches = [...(mayEditShared(status) ? [['', 'All posts']] : []), ...topics.map(({ id, name }) => [id, name])];
  const [reach, setReach] = useState(topics.find(({ name }) => name === view.topic)?.id ?? reaches[0]?.[0] ?? '');
  const topic = entry ? undefined : topics.find(({ id }) => id === reach);
  const fields = (
    <>
      <TextField label="Word or phrase" isRequired value={phrase} onValue={(phrase) => draft.change({ phrase })} />
      <Choice
        label="Read it as"
        hint="Past posts are scored again."
        value={String(score)}
        choices={[...new Set([...READINGS.keys(), score])].map((one) => [String(one), capitalized(readingName(one))])}
        onValue={(chosen) => draft.change({ score: Number(chosen) })}
      />
      {!entry && (
        <Choice
          label="In"
          hint={topic && 'It is kept with that topic.'}
          value={reach}
          choices={reaches}
          onValue={setReach}
        />
      )}
    </>
  );
  const request = topic && changeTo('topics', topic, { overrides: { ...topic.overrides, [phrase.trim()]: score } });
  return (
    <Editor draft={draft} workspace={workspace} fields={fields} request={request}>
      <Preview query={phrase.trim() && termFor(phrase.trim())} within={topic?.name} />
    </Editor>
  );
}
