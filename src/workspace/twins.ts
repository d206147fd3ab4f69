// One topic under two ids: a new deployment was given the topics file before the old one's export was imported.

import { definitionOf } from '../topics/compile-topics.js';
import type { Edit, Entry } from './change.js';
import type { Decisions } from './decisions.js';
import { NOTE } from './note.js';
import { KEY, PERSON } from './people.js';
import { TRAITS } from './provision.js';
import { REVIEW, reviewId } from './review.js';
import { RULE, TOPIC } from './setup.js';
import { renamedIn, VIEW } from './view.js';

/** For each of the file's topics that the backup has under another id, that id. They are known as a file's are. */
export function twinsIn(decisions: Decisions, backup: Decisions): Map<string, string> {
  const own = decisions
    .entries(TOPIC)
    .filter(({ id, source, value }) => source === 'file' && !value.id && !backup.entry(TOPIC, id));
  const free = new Set(
    backup.entries(TOPIC).filter(({ id, source }) => source === 'file' && !decisions.get(TOPIC, id)),
  );
  const twins = new Map<string, string>();
  for (const traitOf of TRAITS) {
    const trait = ({ value }: (typeof own)[number]): unknown => traitOf({ ...value, definition: definitionOf(value) });
    const byTrait = new Map([...free].map((topic) => [trait(topic), topic]));
    for (const topic of own) {
      const twin = twins.has(topic.id) ? undefined : byTrait.get(trait(topic));
      if (twin && free.delete(twin)) twins.set(topic.id, twin.id);
    }
  }
  return twins;
}

/** The edits by which what was decided here about these topics holds for their twins. */
export function handedOver(decisions: Decisions, twins: ReadonlyMap<string, string>): Edit[] {
  const twinOf = (id: string): string => twins.get(id) ?? id;
  const moved = <Value>({ revision: _, ...entry }: Entry<Value>, keys: Partial<Value>, id = entry.id): Edit[] => {
    const value = { ...entry.value, ...keys };
    return JSON.stringify(value) === JSON.stringify(entry.value) ? [] : [{ ...entry, id, value }];
  };
  const listing: Entry<{ topics?: string[] }>[] = [
    ...decisions.entries(RULE),
    ...decisions.entries(KEY),
    ...decisions.entries(PERSON),
  ];
  return [
    ...listing.flatMap((entry) => moved(entry, { topics: entry.value.topics?.map(twinOf) })),
    ...decisions.entries(NOTE).flatMap((note) => moved(note, { topic: note.value.topic && twinOf(note.value.topic) })),
    ...decisions.entries(VIEW).flatMap((view) => moved(view, { address: renamedIn(view.value.address, twinOf) })),
    ...decisions.entries(REVIEW).flatMap((review) => {
      const topic = twinOf(review.value.topic);
      return moved(review, { topic }, reviewId(review.value.post, topic));
    }),
  ];
}
