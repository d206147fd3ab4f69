import type { Span } from '../formats/aspects/annotated.js';
import type { GoldLabel, Row } from '../formats/read-files.js';
import type { Tokens } from '../text/tokens.js';

export const GOLD_LABELS = ['positive', 'neutral', 'negative'] as const satisfies GoldLabel[];

/** A post to learn from or to be measured on. */
export interface Example {
  text: string;
  lang?: string;
  label?: GoldLabel;
  /** The label is towards this topic, or towards the aspect at `span`, and not about the whole post. */
  topic?: string;
  span?: Span;
}

export async function examplesOf(batches: AsyncIterable<Row[]>): Promise<Example[]> {
  const examples: Example[] = [];
  for await (const rows of batches)
    for (const row of rows)
      if (row.kind === 'post')
        examples.push({ text: row.post.text, lang: row.post.lang, label: row.label, topic: row.topic });
  return examples;
}

/** The tokens that a span touches: the first, and one past the last. */
export function tokensWithin(tokens: Tokens, { start, end }: Span): [number, number] {
  let first = 0;
  while (first < tokens.count && tokens.end[first] <= start) first++;
  let last = first;
  while (last < tokens.count && tokens.start[last] < end) last++;
  return [first, last];
}
