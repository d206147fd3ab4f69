import { lexiconEntries } from '../text/lexicon.js';
import { lazy, stopWordLists } from '../text/libraries.js';
import { foldAccents } from '../text/word.js';

const listed = lazy(() => lexiconEntries('filler'));
const byLanguage = new Map<string, ReadonlySet<string>>();

export const foreignOpinions = lazy(
  () => new Set(listed().flatMap(([word, section]) => (section === 'opinion' ? foldAccents(word) : []))),
);

/** The words that name no subject, without accents. English ones are in every language's set, as posts mix English in. */
export function fillerOf(lang: string): ReadonlySet<string> {
  let filler = byLanguage.get(lang);
  if (filler) return filler;
  const lists = stopWordLists();
  const isOfLanguage = (name: string): boolean => name.length === 3 && new Intl.Locale(name).language === lang;
  const code = lang === 'en' ? undefined : Object.keys(lists).find(isOfLanguage);
  const own = listed().filter(([, section]) => section === 'filler' || section.split(' ').includes(lang));
  // A tag may name any of thousands of languages, so those with no words of their own share one set.
  if (lang !== '' && !code && own.every(([, section]) => section === 'filler')) filler = fillerOf('');
  else filler = new Set([...lists.eng, ...(code ? lists[code] : []), ...own.map(([word]) => word)].map(foldAccents));
  byLanguage.set(lang, filler);
  return filler;
}
