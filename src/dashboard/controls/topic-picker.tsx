import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ALL_POSTS } from '../../topics/topic.js';
import { useFeed } from '../source.js';
import { useAnswer } from '../use-answer.js';
import { topicName } from '../wording.js';
import { SearchBox, Select } from './fields.js';

const TOPICS_OFFERED = 200;
const RENEWED_MS = 60_000;

interface Props {
  label: string;
  /** Without one, the menu shows its label. */
  chosen?: string;
  without?: string[];
  onPick(topic: string): void;
}

/** A menu of the busiest topics, and where there are more than it holds, a box that narrows it. */
export function TopicPicker({ label, chosen, without = [], onPick }: Props): JSX.Element | null {
  const [sought, setSought] = useState('');
  const busiest = { q: sought, limit: String(TOPICS_OFFERED), sort: '-posts', window: '24h' };
  const { answer } = useAnswer('topics', busiest, RENEWED_MS);
  const names = answer?.topics.map(({ topic }) => topic).sort() ?? [];
  const all = useFeed().status.caller.limited ? [] : [ALL_POSTS];
  const offered = [...new Set([...all, ...names, ...(chosen ? [chosen] : [])])].filter(
    (topic) => !without.includes(topic),
  );
  if (offered.length === 0) return null;
  const choices = offered.map((topic) => [topic, topicName(topic)]);
  return (
    <>
      {(sought || (answer?.watched ?? 0) > TOPICS_OFFERED) && (
        <SearchBox label="Narrow the topics" hint="Find a topic" value={sought} onValue={setSought} />
      )}
      <Select
        label={label}
        value={chosen}
        choices={chosen ? choices : [['', `${label}…`], ...choices]}
        onValue={onPick}
      />
    </>
  );
}
