import type { JSX } from 'preact';
import type { Listed } from '../../server/api/workspace-answers.js';
import { useFeed } from '../source.js';
import { capitalized } from '../wording.js';
import { changeTo } from './changes.js';
import { Editor } from './editor.js';
import { READINGS, readingName } from './entries.js';
import { Choice, ListField, TextField } from './form.js';
import { slipIn, termFor } from './plain-query.js';
import { Preview } from './preview.js';
import { mayEditShared, whyReadOnly } from './rights.js';
import { type Draft, type EditorProps, useDraft } from './use-draft.js';

const anyOf = (words: readonly string[]): string => words.map(termFor).join(' OR ');

/** A new aspect or override holds everywhere, or is kept with the one `topic` that the `field` chooses. */
function useReach(
  { workspace, entry, view }: EditorProps<'aspects'> | EditorProps<'overrides'>,
  draft: Draft<'aspects'> | Draft<'overrides'>,
  everywhere: string,
): { topic?: Listed<'topics'> | undefined; field?: JSX.Element } {
  const { status } = useFeed();
  const topics = workspace.topics.filter((topic) => !whyReadOnly(status, 'topics', topic));
  const reaches = [...(mayEditShared(status) ? [['', everywhere]] : []), ...topics.map(({ id, name }) => [id, name])];
  const chosen = reaches.find(([id]) => id === draft.reach)?.[0];
  const reach = chosen ?? topics.find(({ name }) => name === view.topic)?.id ?? reaches[0]?.[0] ?? '';
  if (entry) return {};
  const topic = topics.find(({ id }) => id === reach);
  const hint = topic && 'It is kept with that topic.';
  return { topic, field: <Choice label="In" hint={hint} value={reach} choices={reaches} onValue={draft.setReach} /> };
}

export function AspectEditor(props: EditorProps<'aspects'>): JSX.Element {
  const { workspace, entry } = props;
  const { status } = useFeed();
  const draft = useDraft('aspects', entry, { name: '', words: [] });
  const { topic, field } = useReach(props, draft, 'Every topic');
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
      {field}
    </>
  );
  const take = (_: string, term: string): void => draft.change({ words: [...words, term] });
  // A name that the topic has already gains the words.
  const allWords = [...new Set([...(new Map(Object.entries(topic?.aspects ?? {})).get(name.trim()) ?? []), ...words])];
  const request = topic && changeTo('topics', topic, { aspects: { ...topic.aspects, [name.trim()]: allWords } });
  return (
    <Editor draft={draft} workspace={workspace} fields={fields} request={request}>
      <Preview
        within={topic?.name}
        query={anyOf(words)}
        saved={entry?.words.length && !entry.retired ? { query: anyOf(entry.words) } : undefined}
        suggests={whyReadOnly(status, 'aspects', entry) ? undefined : { fields: ['any'], take }}
      />
    </Editor>
  );
}

/** From a highlighted word, the view has it as `query`, with the `label` to give it and the post's `topic`. */
export function OverrideEditor(props: EditorProps<'overrides'>): JSX.Element {
  const { workspace, entry, view } = props;
  const [proposed = 0] = [...READINGS].find(([, name]) => name === view.label) ?? [];
  const draft = useDraft('overrides', entry, { phrase: view.query ?? '', score: proposed });
  const { topic, field } = useReach(props, draft, 'All posts');
  const { phrase, score } = draft.values;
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
      {field}
    </>
  );
  const request = topic && changeTo('topics', topic, { overrides: { ...topic.overrides, [phrase.trim()]: score } });
  return (
    <Editor draft={draft} workspace={workspace} fields={fields} request={request}>
      <Preview query={phrase.trim() && termFor(phrase.trim())} within={topic?.name} />
    </Editor>
  );
}
