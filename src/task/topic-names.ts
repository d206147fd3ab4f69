// Inside moodwire a topic is its id. A record of `scored` gives its name, with the id beside it where the two differ.
import type { Analysis, PostExplanation } from '../analysis/scored-post.js';
import { nameOf, type TopicNaming } from '../topics/compile-topics.js';

type Place = { topic: string; id?: string };

/** `places` are the parts that have a verdict's `topic`. Drivers and aspects list theirs with no id. */
function renamed<T extends Analysis>(
  analysis: T & Pick<PostExplanation, 'topic_stages' | 'topic_tokens'>,
  placeOf: (topic: string) => Place,
): T {
  const moved = <P extends Place>(place: P): P => {
    const { id: _, ...rest } = place;
    return { ...rest, ...placeOf(place.topic) } as P;
  };
  const listing = <P extends object>(part: P & { topics?: readonly string[] }): P =>
    part.topics ? { ...part, topics: part.topics.map((topic) => placeOf(topic).topic) } : part;
  const keyed = (values: object): object =>
    Object.fromEntries(Object.entries(values).map(([topic, value]) => [placeOf(topic).topic, value]));
  const { topics, reviewed, aspects, drivers, topic_stages, topic_tokens } = analysis;
  return {
    ...analysis,
    topics: topics.map(moved),
    ...(reviewed && { reviewed: reviewed.map(moved) }),
    ...(aspects && { aspects: aspects.map(listing) }),
    ...(drivers && { drivers: drivers.map(listing) }),
    ...(topic_stages && { topic_stages: keyed(topic_stages) }),
    ...(topic_tokens && { topic_tokens: keyed(topic_tokens) }),
  };
}

/** For a result that leaves moodwire. */
export function withTopicNames<T extends Analysis>(analysis: T, topics: TopicNaming): T {
  const isRenamed = ({ topic }: Place): boolean => nameOf(topics, topic) !== topic;
  if (!analysis.topics.some(isRenamed) && !analysis.reviewed?.some(isRenamed)) return analysis;
  return renamed(analysis, (id) => (nameOf(topics, id) === id ? { topic: id } : { topic: nameOf(topics, id), id }));
}

/** For a record that is read back. */
export function withTopicIds<T extends Analysis>(record: T): T {
  const hasId = ({ id }: Place): boolean => id !== undefined;
  if (!record.topics.some(hasId) && !record.reviewed?.some(hasId)) return record;
  const ids = new Map([...record.topics, ...(record.reviewed ?? [])].map(({ topic, id }: Place) => [topic, id]));
  return renamed(record, (name) => ({ topic: ids.get(name) ?? name }));
}
