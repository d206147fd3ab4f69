import type { Basis } from '../../scoring/bases.js';
import { merged, placeFrom, type Span, touches, without } from '../../scoring/spans.js';
import { TokenKind, type Tokens } from '../../text/tokens.js';
import type { Passage } from './classifier.js';

export interface Cut extends Pick<Passage, 'stretches' | 'handles'> {
  /** Which of the names are the topic's own. */
  own: number[];
}

function handlesIn(tokens: Tokens): Span[] {
  const handles: Span[] = [];
  for (let first = 0; first < tokens.count; first++)
    if (tokens.kind[first] === TokenKind.Mention) handles.push({ first, end: first + 1 });
  return handles;
}

/**
 * The text around a verdict's names, without the words in `dropped`. Where all handles are cut, a watched one reads as
 * any other, so the post and a topic that is named by its handle share one passage.
 */
export function cutOf(tokens: Tokens, basis: Basis, dropped: readonly Span[], cutsHandles: boolean): Cut {
  const handles = cutsHandles ? without(handlesIn(tokens), dropped) : [];
  const names = merged([...basis.names, ...handles]);
  const isDropped = new Set(dropped);
  const stretches = [''];
  let from = 0;
  for (const cut of [...names, ...dropped].sort((left, right) => left.first - right.first)) {
    stretches[stretches.length - 1] += tokens.text.slice(from, tokens.start[cut.first]);
    if (!isDropped.has(cut)) stretches.push('');
    from = tokens.end[cut.end - 1];
  }
  stretches[stretches.length - 1] += tokens.text.slice(from);
  return {
    stretches,
    handles: names.map(({ first, end }) => end === first + 1 && touches(handles, first)),
    own: [...new Set(without(basis.own, dropped).map(({ first }) => placeFrom(names, first)))],
  };
}
