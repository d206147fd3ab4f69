import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Listed, ListName, ShownWorkspace } from '../../server/api/workspace-answers.js';
import { TitleRow } from '../layout.js';
import { Failure } from '../notices.js';
import { useAnswer } from '../use-answer.js';
import { adjust, NEW_ENTRY, setupLink, type View } from '../view.js';
import { capitalized } from '../wording.js';
import { LISTS, readingName } from './entries.js';
import { EntryList, Row } from './entry-list.js';
import { History } from './history.js';
import { RuleEditor } from './rule-editor.js';
import { RuleList } from './rule-list.js';
import { TopicEditor } from './topic-editor.js';
import type { EditorProps } from './use-draft.js';
import { AspectEditor, OverrideEditor } from './word-editors.js';

const RENEWED_MS = 1000;
const PARTS = [...Object.entries(LISTS).map(([part, { title }]) => [part, title]), ['history', 'History']];
const EDITORS: { [List in ListName]: (props: EditorProps<List>) => JSX.Element } = {
  topics: TopicEditor,
  aspects: AspectEditor,
  overrides: OverrideEditor,
  rules: RuleEditor,
};

interface Props<Part> {
  part: Part;
  workspace: ShownWorkspace;
  view: View;
}

/** Other pages know a topic or an override only by its name, which they give as `topic` or `query`. */
function OneEntry<List extends ListName>({ part, workspace, view }: Props<List>): JSX.Element {
  const named = {
    topics: workspace.topics.find(({ name }) => name === view.topic),
    overrides: workspace.overrides.find(({ phrase }) => phrase.toLowerCase() === view.query?.toLowerCase()),
  }[part as string]?.id;
  useLayoutEffect(() => {
    if (named) adjust({ entry: named, topic: undefined, query: undefined });
  }, [named]);
  const entries = [...workspace[part], ...workspace.retired[part]] as Listed<List>[];
  const entry = entries.find(({ id }) => id === (named ?? view.entry));
  if (!entry && view.entry !== NEW_ENTRY) return <Failure error={`There is no such ${LISTS[part].noun}.`} />;
  const Form = EDITORS[part] as (props: EditorProps<List>) => JSX.Element;
  return <Form key={entry?.id} workspace={workspace} entry={entry} view={view} />;
}

function Part({ part, workspace, view }: Props<string>): JSX.Element {
  if (part === 'history') return <History workspace={workspace} view={view} />;
  if (part === 'rules') return <RuleList workspace={workspace} />;
  if (part === 'topics') return <EntryList list={part} workspace={workspace} detailOf={({ query }) => query} />;
  const list = part as 'aspects' | 'overrides';
  const textOf = (value: number | string[]): string =>
    Array.isArray(value) ? value.join(', ') : capitalized(readingName(value));
  return (
    <EntryList
      list={list}
      workspace={workspace}
      detailOf={(entry) => textOf('words' in entry ? entry.words : entry.score)}
    >
      {workspace.topics.flatMap(({ id, name, ...topic }) =>
        Object.entries<number | string[]>(topic[list] ?? {}).map(([title, value]) => (
          <Row key={`${id} ${title}`} title={title} href={setupLink({ part: 'topics', entry: id })}>
            {textOf(value)} · only in {name}
          </Row>
        )),
      )}
    </EntryList>
  );
}

export function SetupView({ view }: { view: View }): JSX.Element | null {
  const { answer: workspace, error } = useAnswer('workspace', {}, RENEWED_MS);
  const [part] = PARTS.find(([name]) => name === view.part) ?? PARTS[0];
  if (error) return <Failure error={error} />;
  if (!workspace) return null;
  if ((view.entry || view.topic) && part !== 'history')
    return <OneEntry part={part as ListName} workspace={workspace} view={view} />;
  return (
    <>
      <TitleRow title="Setup" period="">
        <nav class="segments" aria-label="Parts of the setup">
          {PARTS.map(([name, title]) => (
            <a key={name} href={setupLink({ part: name })} aria-current={name === part}>
              {title}
            </a>
          ))}
        </nav>
      </TitleRow>
      <Part key={part} part={part} workspace={workspace} view={view} />
    </>
  );
}
