import { lexiconEntries } from '../text/lexicon.js';
import { lazy } from '../text/libraries.js';
import type { Tokens } from '../text/tokens.js';
import { wordsBefore } from '../topics/nearness.js';
import { PhraseFinder } from '../topics/phrase-finder.js';
import { BREAKS, cuesAt } from './cues.js';
import { placeFrom, type Span } from './spans.js';

/** As in "pas du tout top". */
const MOST_WORDS_BETWEEN = 2;

/** Each language's own are listed as a topic's would be. */
const negators = lazy(
  () =>
    new PhraseFinder(
      lexiconEntries('foreign-negators').flatMap(([word, section]) => {
        const [side, ...langs] = section.split(' ');
        const isBefore = side === 'before';
        return langs.map((topic): [string, { topic: string; isBefore: boolean }] => [`=${word}`, { topic, isBefore }]);
      }),
    ),
);

/** Those of the spans, which are in order and apart, that no word near them in their clause negates. */
export function unnegated<Words extends Span>(tokens: Tokens, lang: string, spans: readonly Words[]): Words[] {
  const found = negators().find(tokens, lang, lang);
  const words = wordsBefore(tokens);
  const reaches = (from: number, to: number): boolean => {
    if (to < from || words[to] - words[from] > MOST_WORDS_BETWEEN) return false;
    for (let index = from; index < to; index++) if (cuesAt(tokens, index) & BREAKS) return false;
    return true;
  };
  return spans.filter(({ first, end }) => {
    const [before, after] = [found[placeFrom(found, first) - 1], found[placeFrom(found, end)]];
    return (
      !(before?.isBefore && reaches(before.end, first)) && !(after?.isBefore === false && reaches(end, after.first))
    );
  });
}
