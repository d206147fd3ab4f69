// The other forms of a word that a query finds it in, by the tables of lexicons/word-forms.txt.
import { lexiconEntries } from '../text/lexicon.js';
import { lazy } from '../text/libraries.js';
import { foldAccents } from '../text/word.js';

/** What is left of a shorter word is too often another word. */
const SHORTEST_STEM = 3;
/** An apostrophe shows where a name ends, as in `lg'nin`. */
const SHORTEST_NAME = 2;
const LONGEST_AFFIX = 8;
const RULE = /^(-?)(.*)\/(.*)>(.*?)-?$/;

/** By what a form has at one end, what the plain word may have there. */
type Changes = Map<string, { plain: string; kept: number }[]>;

interface Rules {
  fronts: Changes;
  endings: Changes;
}

const rulesByLanguage = lazy(() => {
  const rules = new Map<string, Rules>();
  for (const [entry, section] of lexiconEntries('word-forms')) {
    const [, isEnding, ...parts] = RULE.exec(entry) ?? [];
    const [context, plain, form] = parts.map(foldAccents);
    for (const lang of section.split(' ')) {
      const own = rules.get(lang) ?? { fronts: new Map(), endings: new Map() };
      const changes: Changes = isEnding ? own.endings : own.fronts;
      const others = changes.get(context + form) ?? [];
      changes.set(context + form, [...others, { plain: context + plain, kept: context.length }]);
      rules.set(lang, own);
    }
  }
  return rules;
});

const wordParts = lazy(() => new Set(lexiconEntries('word-parts').map(([entry, section]) => `${section} ${entry}`)));

/** In a section of lexicons/word-parts.txt. */
export const isListed = (section: string, word: string): boolean => wordParts().has(`${section} ${word}`);

/** Those with endings of their own. */
export const inflectingLanguages = (): string[] => [...rulesByLanguage().keys()].filter((lang) => lang !== 'any');

/** One name for all the languages whose posts are read alike. */
export const formsLanguageOf = (lang = ''): string =>
  lang === 'en' || lang === '' || rulesByLanguage().has(lang) ? lang : '';

/** The rules for every language are all for other scripts than Latin. */
function rulesFor(word: string, langs: readonly string[]): Rules[] {
  const wanted = /[\u0370-\u1fff]/.test(word)
    ? ['any', ...langs]
    : langs.filter((lang) => lang !== 'en' && lang !== '');
  return wanted.flatMap((lang) => rulesByLanguage().get(lang) ?? []);
}

/** `d'engie` without its elided word, which `dell'acqua` has too. */
export function afterElision(word: string): string | undefined {
  const at = word.indexOf("'");
  return at > 0 && /^[aeiouyh]./.test(word.slice(at + 1)) && isListed('elided', word.slice(0, at))
    ? word.slice(at + 1)
    : undefined;
}

/** What a word, in lower case and without accents, may be without what is attached before it. */
export function withoutFronts(word: string, lang: string): string[] {
  const elided = lang === 'en' ? undefined : afterElision(word);
  const words = elided ? [elided] : [];
  for (const { fronts } of rulesFor(word, [lang]))
    for (let cut = 1; cut <= Math.min(LONGEST_AFFIX, word.length - SHORTEST_STEM); cut++)
      for (const { plain } of fronts.get(word.slice(0, cut)) ?? []) words.push(plain + word.slice(cut));
  return words;
}

/** `zentel'in`, `orbia'll` and `mcdonald's'ta`, but not `don't`. */
export function beforeApostrophe(word: string, lang: string): string[] {
  const at = word.lastIndexOf("'");
  if (at < SHORTEST_NAME) return [];
  const [name, ending] = [word.slice(0, at), word.slice(at)];
  const isEnding = lang === 'en' ? isListed('contracted', ending) : ending !== "'t" && !afterElision(word);
  return isEnding && !isListed('no name', name) ? [name.replace(/'s$/, 's')] : [];
}

/** The plain words that it may be a form of. */
export function withoutEndings(word: string, lang: string): string[] {
  const words = beforeApostrophe(word, lang);
  for (const { endings } of rulesFor(word, [lang]))
    for (let cut = Math.max(1, word.length - LONGEST_AFFIX); cut < word.length; cut++)
      for (const { plain, kept } of endings.get(word.slice(cut)) ?? [])
        if (cut + kept >= SHORTEST_STEM) words.push(word.slice(0, cut) + plain);
  return words;
}

/** The part of a query's word that all of its forms in these languages have. */
export function stemOfForms(word: string, langs: readonly string[]): string {
  let [start, end] = [0, word.length];
  for (const { fronts, endings } of rulesFor(word, langs)) {
    for (const { plain } of [...fronts.values()].flat())
      if (word.startsWith(plain) || plain.startsWith(word)) start = Math.max(start, plain.length);
    for (const { plain, kept } of [...endings.values()].flat()) {
      const stemLength = word.length - plain.length + kept;
      if (stemLength >= SHORTEST_STEM && word.endsWith(plain)) end = Math.min(end, stemLength);
    }
  }
  return word.slice(start, end);
}
