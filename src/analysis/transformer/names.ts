import { placeFrom, type Span } from '../../scoring/spans.js';
import type { Tokens } from '../../text/tokens.js';

/** Which of the names are the topic's own. */
export const ownNames = (own: readonly Span[], names: readonly Span[]): number[] => [
  ...new Set(own.map(({ first }) => placeFrom(names, first))),
];

/** The text around the names, without the words in `dropped`. */
export function stretchesOf(tokens: Tokens, names: readonly Span[], dropped: readonly Span[]): string[] {
  const cuts = [...names, ...dropped].sort((left, right) => left.first - right.first);
  const isDropped = new Set(dropped);
  const stretches = [''];
  let from = 0;
  for (const cut of cuts) {
    stretches[stretches.length - 1] += tokens.text.slice(from, tokens.start[cut.first]);
    if (!isDropped.has(cut)) stretches.push('');
    from = tokens.end[cut.end - 1];
  }
  stretches[stretches.length - 1] += tokens.text.slice(from);
  return stretches;
}
