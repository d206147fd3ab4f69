// Builds the table that tells other languages from English: language.ts CORPORA OUT
import { writeFileSync } from 'node:fs';
import { WORD_CLASSES, WordNet } from '../../src/formats/wordnet.js';
import { keyOf, tabulate } from '../../src/scoring/key-table.js';
import { Hint } from '../../src/scoring/language/word-hints.js';
import { encodeModel } from '../../src/scoring/model-file.js';
import { lexiconEntries, readLexicon } from '../../src/text/lexicon.js';
import { stopWordLists } from '../../src/text/libraries.js';
import { Tokenizer } from '../../src/text/tokenizer.js';
import { TokenKind } from '../../src/text/tokens.js';
import { foldAccents } from '../../src/text/word.js';
import { Corpora } from './corpora.js';
import { hinglishWords } from './hinglish.js';
import { spellingTables } from './spelling.js';

const [folder, out] = process.argv.slice(2);
const LANGUAGES =
  'afr cat ces dan deu est fin fra hrv hun ind ita lav lit msa nld nob pol por porBr ron slk slv spa swa swe tgl tur vie';
/** In uses a million words of English posts. A foreign word that is commoner than `shared` is English too. */
const PER_MILLION = { common: 150, english: 0.5, shared: 12, sharedDictionaryWord: 2 };

const corpora = new Corpora(folder);
const tokenizer = new Tokenizer();
const uses = new Map<string, number>();
let total = 0;
const sets = [await corpora.read('tweeteval'), await corpora.read('airline'), await corpora.read('stanford')];
for (const { text } of [...sets, await corpora.prose()].flat()) {
  const tokens = tokenizer.tokenize(text);
  for (let index = 0; index < tokens.count; index++) {
    if (tokens.kind[index] !== TokenKind.Word) continue;
    uses.set(tokens.word(index).base, (uses.get(tokens.word(index).base) ?? 0) + 1);
    total++;
  }
}
const rateOf = (word: string): number => ((uses.get(word) ?? 0) * 1e6) / total;

const wordNet = new WordNet();
const dictionary = new Set(WORD_CLASSES.flatMap((wordClass) => wordNet.words(wordClass)));
const hints = new Map<string, number>();
for (const word of uses.keys()) {
  if (!/^[a-z']{3,}$/.test(word)) continue;
  if (rateOf(word) >= PER_MILLION.common) hints.set(word, Hint.commonEnglish);
  else if (dictionary.has(word) || rateOf(word) >= PER_MILLION.english) hints.set(word, Hint.english);
}
// Rare nouns are often other languages' words, but rare adjectives are what short posts are made of.
for (const word of wordNet.words('adj'))
  if (word.length > 3 && word.length < 9 && !hints.has(word)) hints.set(word, Hint.english);
for (const lexicon of ['words', 'slang', 'phrases'])
  for (const entry of readLexicon(lexicon).keys())
    for (const word of entry.match(/[a-z']{3,}/g) ?? []) if (!hints.has(word)) hints.set(word, Hint.english);

const stopWords = LANGUAGES.split(' ').flatMap((language) => stopWordLists()[language]);
function markForeign(word: string): void {
  if (word.length < 2 || !/^\p{Ll}+$/u.test(word)) return;
  const isShared = rateOf(word) >= (dictionary.has(word) ? PER_MILLION.sharedDictionaryWord : PER_MILLION.shared);
  if (!isShared) hints.set(word, word.length > 2 ? Hint.commonForeign : Hint.unspacedLetter);
  else if (rateOf(word) < PER_MILLION.common || word.length < 3) hints.set(word, 0);
}
for (const word of new Set(stopWords.flatMap((each) => [each, foldAccents(each)]))) markForeign(word);
const telling = new Map((await hinglishWords(corpora, rateOf)).map((word) => [word, 'hi']));
const corrections: [word: string, section: string][] = [];
for (const [word, section] of lexiconEntries('languages')) {
  if (section.length === 2) telling.set(word, section);
  else corrections.push([word, section]);
}
for (const word of telling.keys()) markForeign(word);
for (const [word, section] of corrections) {
  const forms = section === 'english' ? [word] : [word, foldAccents(word)];
  for (const form of forms) hints.set(form, Hint[section as keyof typeof Hint] ?? 0);
}
const table = tabulate(new Map(Array.from(hints, ([word, value]) => [keyOf(word), value])));
writeFileSync(out, encodeModel({ kind: 'language', ...table, ...(await spellingTables(telling)) }));
