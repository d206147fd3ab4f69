// Narrows a search to the posts that may match, so that few of them need to be put to the matcher.
import { lazy } from '../../text/libraries.js';
import { Normalizer } from '../../text/normalize.js';
import { foldAccents } from '../../text/word.js';
import type { Fact } from '../../topics/facts.js';
import { authorIndexKey } from '../../topics/post-keys.js';
import type { Query } from '../../topics/query.js';
import { inflectingLanguages, stemOfForms } from '../../topics/word-forms.js';
import { isSpeltOut, keysOfTerm } from '../../topics/word-keys.js';
import { allOf, anyOf, joined, type Sql, sql } from '../store/sql.js';

const MOST_TERMS = 50;
const MOST_LETTERS = 12;
/** The planes that have letters with other spellings. */
const RANGES = [
  [0x80, 0xd7ff],
  [0xf900, 0x1fbff],
  [0x2f800, 0x2fa1f],
];

/** A pattern for the names that are none of these. */
function otherThan(names: readonly string[]): string {
  const firsts = [...new Set(names.flatMap((name) => name[0] ?? []))];
  const rests = firsts.map(
    (first) => first + otherThan(names.filter((name) => name[0] === first).map((name) => name.slice(1))),
  );
  return `(?:${[...(names.includes('') ? [] : ['']), `[^\\W${firsts.join('')}]\\w*`, ...rests].join('|')})`;
}

/** Any other entity may stand for a letter. */
const RARE_ENTITY = `&(?:amp;)*(?:#${otherThan(['39'])}|${otherThan(['amp', 'lt', 'gt', 'quot'])});`;

/** Marks and invisible characters may stand between letters. A list of just those makes the search several times slower. */
const UNREAD = '[^\\x00-\\x7f]*';

const escaped = (character: string): string => `\\x{${character.codePointAt(0)?.toString(16)}}`;

/** By what the matcher reads, the characters outside ASCII that it reads so: `e` has `é` and `𝐄`, and `ss` has `ß`. */
const spellings = lazy(() => {
  const normalizer = new Normalizer();
  const byReading = new Map<string, string>();
  for (const [first, last] of RANGES) {
    for (let point = first; point <= last; point++) {
      const character = String.fromCodePoint(point);
      if (!/[\p{CWKCF}\p{M}\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{sc=Arab}\p{sc=Hebr}\p{So}\p{Sk}\p{Sm}]/u.test(character))
        continue;
      const reading = foldAccents(normalizer.normalize(character).toLowerCase());
      if (reading && reading !== character) byReading.set(reading, (byReading.get(reading) ?? '') + escaped(character));
    }
  }
  return byReading;
});

/** The longest stretch of a key that every matching post in these languages has in some spelling. A last `s` may be that of `'s`. */
function lettersOf(key: string, langs: readonly string[]): string[] {
  const stem = stemOfForms(key, langs).replace(/s$/, '');
  const runs = stem.match(/[\p{L}\p{N}]+|\p{So}/gu) ?? [];
  const [longest = ''] = runs.filter((run) => run === run.normalize('NFD')).sort((a, b) => b.length - a.length);
  return [...longest].slice(0, MOST_LETTERS);
}

function mayHoldLetters(letters: string[]): Sql {
  if (letters.length === 0) return sql`true`;
  const known = spellings();
  // Müller has no letter for the first `e` of Mueller.
  const mayLack = (at: number): string => (isSpeltOut(letters[at - 1] + letters[at]) ? '?' : '');
  const spelled = letters
    .map((letter, at) => `[${escaped(letter)}${known.get(letter) ?? ''}]${mayLack(at)}`)
    .join(UNREAD);
  const ligatures = [...known].filter(
    ([reading]) => [...reading].length > 1 && letters.some((letter) => reading.includes(letter)),
  );
  const joinedUp = ligatures.length > 0 ? [`[${ligatures.map(([, characters]) => characters).join('')}]`] : [];
  // Most texts are plain, and a plain word is found in a third of the time.
  return sql`CASE WHEN strlen(text) = length(text) AND NOT contains(text, '&') THEN regexp_matches(text, ${`(?i)${letters.map(escaped).join('')}`})
    ELSE regexp_matches(text, ${[`(?i)${spelled}`, ...joinedUp, RARE_ENTITY].join('|')}) END`;
}

/** Only the posts in a language that changes the key's ending are searched for its shorter stem. */
function mayHoldKey(key: string): Sql {
  const langs = inflectingLanguages();
  const [whole, stem] = [lettersOf(key, []), lettersOf(key, langs)];
  if (whole.join('') === stem.join('')) return mayHoldLetters(whole);
  return sql`CASE WHEN lang IN (${joined(langs)}) THEN ${mayHoldLetters(stem)} ELSE ${mayHoldLetters(whole)} END`;
}

/** Its longest word stands for it. */
function mayHold(term: string): Sql {
  const lengthOf = ([key]: string[]): number => lettersOf(key, []).length;
  const [keys = ['']] = keysOfTerm(term).sort((one, other) => lengthOf(other) - lengthOf(one));
  return anyOf(keys.map(mayHoldKey));
}

function mayBeTrue({ key }: Fact): Sql {
  const value = key.slice(key.indexOf(':') + 1);
  if (key.startsWith('lang:')) return sql`lang = ${value}`;
  if (key.startsWith('from:'))
    return sql`'@' || regexp_replace(lower(author), '[^a-z0-9]', '', 'g') = ${authorIndexKey(value)}`;
  return value === 'repost' ? sql`repost` : sql`reply`;
}

/** A test that every post which matches the query passes. */
export function mayMatch(whole: Query): Sql {
  let terms = 0;
  const narrow = (query: Query): Sql => {
    if (query.kind === 'term') return ++terms > MOST_TERMS ? sql`true` : mayHold(query.text);
    if (query.kind === 'fact') return mayBeTrue(query);
    if (query.kind === 'and' || query.kind === 'near') return allOf(query.operands.map(narrow));
    return query.kind === 'or' ? anyOf(query.operands.map(narrow)) : sql`true`;
  };
  return narrow(whole);
}
