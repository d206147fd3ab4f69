import type { Verdict } from '../scoring/verdict.js';

/** `start` and `end` are UTF-16 offsets into the post's text. */
export interface AspectVerdict extends Verdict {
  aspect: string;
  start: number;
  end: number;
  /** Only in a post that matches several topics: those that this aspect belongs to. */
  topics?: string[];
}

/** Several topics' aspects as one list, in the order of the post. */
export function mergedAspects(aspects: readonly AspectVerdict[]): AspectVerdict[] {
  const merged = new Map<string, AspectVerdict>();
  for (const verdict of aspects) {
    const key = `${verdict.start} ${verdict.end} ${verdict.label} ${verdict.score} ${verdict.aspect}`;
    const known = merged.get(key);
    if (known) for (const topic of verdict.topics ?? []) known.topics?.push(topic);
    else merged.set(key, verdict);
  }
  return [...merged.values()].sort((left, right) => left.start - right.start);
}
