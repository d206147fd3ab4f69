import { expect, test } from 'vitest';
import { expand } from '../../src/text/lexicon.js';
import { stemOf } from '../../src/text/stemmer.js';
import { Tokenizer } from '../../src/text/tokenizer.js';
import { foldAccents, isStopWord, spellingsOf } from '../../src/text/word.js';
import { WordFacts } from '../../src/text/word-cache.js';

test('a word knows its stem and whether it is a stop word', () => {
  const tokens = new Tokenizer().tokenize('The connections');
  expect([isStopWord(tokens.word(0).base), isStopWord(tokens.word(1).base), stemOf(tokens.word(1).base)]).toEqual([
    true,
    false,
    'connect',
  ]);
});

test('each stretched run becomes two letters or one, within a bound', () => {
  expect(spellingsOf('cooolll')).toEqual(['cooll', 'cool', 'coll', 'col']);
  expect(spellingsOf('good')).toEqual([]);
  expect(spellingsOf('aaabbbcccdddeeefff')).toHaveLength(8);
});

test('facts are worked out once for each word, and again after an eviction', () => {
  const tokenizer = new Tokenizer(2);
  const asked: string[] = [];
  const facts = new WordFacts((word) => asked.push(word.text) && word.text.length);
  const lengths = ['one', 'ONE', 'three', 'a', 'one'].map((text) => facts.of(tokenizer.tokenize(text).word(0)));
  expect(lengths).toEqual([3, 3, 5, 1, 3]);
  expect(asked).toEqual(['one', 'three', 'a', 'one']);
});

test('a lexicon entry stands for all its choices and endings', () => {
  expect(expand('(so|) (fed|worn) out')).toEqual(['so fed out', 'so worn out', 'fed out', 'worn out']);
  expect(['love~', 'scam~', 'cry~'].map((entry) => expand(entry).join())).toEqual([
    'love,loves,loved,loving',
    'scam,scams,scammed,scamming',
    'cry,cries,cried,crying',
  ]);
});

test('a run of marks is cut to a length that normalizing can sort in no time', () => {
  expect(foldAccents(`é${'\u0952\u093c'.repeat(50_000)}x`)).toHaveLength(32);
});
