import { lazy } from '../../text/libraries.js';

/** X's tags for posts with no words or no clear language. */
const NO_LANGUAGE = /^(und|zxx|mul|mis|art|q[a-t][a-z]|unknown|null|none|)$/i;
const MOST_REMEMBERED = 1000;

/** Spreadsheets name a language in full. */
const codesByName = lazy(() => {
  const names = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  return new Map(codes.map((code) => [names.of(code)?.toLowerCase(), code]));
});

function codeOf(tag: string): string | undefined {
  const [first] = tag.toLowerCase().split(/[-_ ,(]/);
  const code = /^[a-z]{2,3}$/.test(first) ? first : codesByName().get(first);
  if (NO_LANGUAGE.test(first) || !code) return undefined;
  // This turns `deu` into `de`, and X's `in` and `iw` into `id` and `he`.
  const { language } = new Intl.Locale(code);
  return language === 'fil' ? 'tl' : language;
}

const remembered = new Map<string, string | undefined>();

/** The language that a tag such as `pt-BR`, `deu` or `German` names: ISO 639-1, where it has such a code. */
export function languageOfTag(tag: string | undefined): string | undefined {
  if (tag === undefined || tag === 'en') return tag;
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  if (!remembered.has(tag)) remembered.set(tag, codeOf(tag));
  return remembered.get(tag);
}

const names = lazy(() => new Intl.DisplayNames('en', { type: 'language' }));

export const languageName = (code: string): string => (/^[a-z]{2,3}$/.test(code) && names().of(code)) || code;
