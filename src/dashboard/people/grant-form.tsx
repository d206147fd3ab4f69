import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ListedGrant, ShownWorkspace } from '../../server/api/workspace-answers.js';
import type { Role } from '../../workspace/people.js';
import { Button } from '../controls/fields.js';
import { changeTo } from '../edit/changes.js';
import { Choice, sentence, TextField } from '../edit/form.js';
import { Ticks } from '../edit/ticks.js';
import { useFeed } from '../source.js';
import { capitalized } from '../wording.js';
import { write } from '../write.js';
import { listOf, nameOf } from './grants.js';

const ROLES: Record<Role, string> = {
  viewer: 'Looks, searches and exports.',
  editor: 'Also reviews posts, and changes topics and alerts.',
  admin: 'Also decides who may come in.',
};
const WAYS = [
  ['email', 'Single sign-on'],
  ['name', 'A personal link'],
];
const REACHES = [
  ['some', 'Only some topics'],
  ['all', 'All topics, and all posts'],
];

interface Props {
  workspace: ShownWorkspace;
  hasProvider: boolean;
  /** Without one, someone is added. */
  entry: ListedGrant | undefined;
  /** With nothing, if the reader gave up. */
  onDone(saved?: ListedGrant): void;
}

export function GrantForm({ workspace, hasProvider, entry, onDone }: Props): JSX.Element {
  const { source, status } = useFeed();
  const { limited } = status.caller;
  const [way, setWay] = useState((entry ? entry.email : hasProvider) ? 'email' : 'name');
  const [who, setWho] = useState(entry ? nameOf(entry) : '');
  const [role, setRole] = useState<string>(entry?.role ?? 'viewer');
  const [topics, setTopics] = useState(entry?.topics);
  const [groups, setGroups] = useState(entry?.groups);
  const [reach, setReach] = useState(topics || groups || limited ? 'some' : 'all');
  const [slip, setSlip] = useState<string>();
  const [isSending, setSending] = useState(false);

  const save = async (): Promise<void> => {
    if (reach === 'some' && !topics && !groups) return setSlip('Tick a topic or a group.');
    const own = (ticked: string[] | undefined): string[] | null => (reach === 'some' && ticked) || null;
    const body = { [way]: who, role, topics: own(topics), groups: own(groups) };
    const request = entry
      ? changeTo(listOf(entry), entry, body)
      : { path: `workspace/${way === 'email' ? 'people' : 'keys'}`, body };
    setSending(true);
    const saved = await write<ListedGrant>(source, request, {
      retry: save,
      explains({ status, message }) {
        if (status < 429) setSlip(sentence(message));
        return status < 429;
      },
    });
    setSending(false);
    if (saved) onDone(saved);
  };

  const title = entry ? `Change ${nameOf(entry)}` : 'Add someone';
  const groupNames = [...new Set([...workspace.topics.flatMap(({ group }) => group ?? []), ...(entry?.groups ?? [])])];
  const retired = workspace.retired.topics.filter(({ id }) => entry?.topics?.includes(id));
  return (
    <form class="card grant" aria-label={title} onSubmit={() => isSending || save()}>
      <div class="card-title">
        <h2>{title}</h2>
      </div>
      {hasProvider && !entry && <Choice label="Comes in by" value={way} onValue={setWay} choices={WAYS} />}
      <TextField label={way === 'email' ? 'Email address' : 'Name'} value={who} onValue={setWho} isRequired />
      <Choice
        label="Role"
        value={role}
        onValue={setRole}
        hint={ROLES[role as Role]}
        choices={Object.keys(ROLES).map((one) => [one, capitalized(one)])}
      />
      {!limited && <Choice label="Sees" value={reach} onValue={setReach} choices={REACHES} />}
      {reach === 'some' && groupNames.length > 0 && (
        <Ticks
          label="Groups"
          hint="With the topics that join them later."
          choices={groupNames.map((name) => [name, name])}
          ticked={groups}
          onTicked={setGroups}
        />
      )}
      {reach === 'some' && (
        <Ticks
          label="Topics"
          hint="Nothing of any other topic is shown to them."
          choices={[...workspace.topics, ...retired].map(({ id, name }) => [id, name])}
          ticked={topics}
          onTicked={setTopics}
        />
      )}
      <div role="alert">{slip && <p class="slip">Not saved. {slip}</p>}</div>
      <div class="tools">
        <button type="submit" class="button primary">
          {entry ? 'Save' : way === 'email' ? 'Add' : 'Make the link'}
        </button>
        {entry && <Button onClick={() => onDone()}>Cancel</Button>}
      </div>
    </form>
  );
}
