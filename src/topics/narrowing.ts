import { holds, type NumberedTopic } from './condition.js';
import type { Finds } from './finds.js';
import type { TopicHit } from './topic.js';

/** Keeps a post that matches thousands of topics from comparing each with each. */
const MOST_COMPARED = 100;

/** A topic that a post matched. */
interface Match {
  topic: NumberedTopic;
  hit: TopicHit;
  /** Its terms that the post holds, and the terms within those: `acme` within `@acme` or "acme air". */
  found: ReadonlySet<number>;
}

const follows = ({ topic }: Match, from: Match): boolean => holds(topic.condition, (term) => from.found.has(term));

/**
 * A topic that only narrows another brings no names of its own, so that adding it changes no verdict. It narrows one
 * with a name if its terms are enough for that, as those of `@acme AND delayed` are for `@acme`, and not the other way.
 */
export function shareNames(topics: NumberedTopic[], hits: TopicHit[], finds: Finds, facts: readonly number[]): void {
  const matches = topics.map((topic, index): Match => {
    const found = finds.termsWithin(topic.sought);
    for (const fact of facts) found.add(fact);
    return { topic, hit: hits[index], found };
  });
  const named = matches.filter(({ hit }) => hit.spans.length > 0);
  const broadest = named.sort((left, right) => left.found.size - right.found.size).slice(0, MOST_COMPARED);
  const narrowing: Match[] = [];
  const names = new Set<number>();
  for (const match of matches) {
    if (match.topic.isCompound && broadest.some((other) => follows(other, match) && !follows(match, other)))
      narrowing.push(match);
    else for (const at of finds.placesOf(match.topic.names)) names.add(finds.list[at]);
  }
  for (const { hit, found } of narrowing)
    hit.spans = finds.spansOf(new Set([...found].filter((term) => names.has(term))));
}
