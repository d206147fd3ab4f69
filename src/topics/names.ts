import { Likeness, lettersOf, likenessOf } from './name-words.js';
import type { Query, Term } from './query.js';

interface Named {
  terms: Term[];
  likeness: Likeness;
}

const NO_NAMES: Named = { terms: [], likeness: Likeness.NoName };

/** Whether a part of a query only leaves posts out, and looks for no word. */
function isWordless(query: Query): query is Query & { kind: 'not' | 'fact' } {
  return query.kind === 'not' || query.kind === 'fact';
}

/** The terms that count towards a match: all but those under NOT. */
export function soughtTerms(query: Query): Term[] {
  if (query.kind === 'term') return [query];
  return isWordless(query) ? [] : query.operands.flatMap(soughtTerms);
}

function namedBy(query: Query, rate: (term: Term) => Likeness): Named {
  if (isWordless(query)) return NO_NAMES;
  if (query.kind === 'term') {
    const likeness = rate(query);
    return likeness === Likeness.NoName ? NO_NAMES : { terms: [query], likeness };
  }
  const sides = query.operands.filter((operand) => !isWordless(operand)).map((operand) => namedBy(operand, rate));
  let kept = sides.filter(({ terms }) => terms.length > 0);
  const best = (): Likeness => kept.reduce((most, { likeness }) => Math.max(most, likeness), Likeness.NoName);
  if (query.kind !== 'or') {
    const likeliest = best();
    kept = kept.filter(({ likeness }) => likeness === likeliest).slice(0, likeliest === Likeness.Name ? undefined : 1);
  } else if (sides.length - kept.length >= Math.max(2, kept.length)) {
    // In a list of complaints, the words that the dictionary lacks are complaints too.
    kept = kept.filter(({ terms }) => terms.some(({ text }) => /^[@$]|^\p{Lu}/u.test(text)));
  }
  return { terms: kept.flatMap(({ terms }) => terms), likeness: best() };
}

/**
 * The terms that name a topic, and so carry no sentiment. In `delta AND (flight OR delayed)` the rest only narrow it.
 * A word is always a name beside its own handle, as in `doom OR @doom`.
 */
export function namesOf(query: Query): Term[] {
  const handles = new Set(soughtTerms(query).flatMap((term) => (term.text.startsWith('@') ? lettersOf(term) : [])));
  return namedBy(query, (term) => (handles.has(lettersOf(term)) ? Likeness.Name : likenessOf(term))).terms;
}
