import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Tokenizer } from '../../src/text/tokenizer.js';
import { NOT_INTERNED, TokenFlag, TokenKind, type Tokens } from '../../src/text/tokens.js';

const tokenizer = new Tokenizer();
const each = <T>(tokens: Tokens, read: (index: number) => T) =>
  Array.from({ length: tokens.count }, (_, index) => read(index));

function words(text: string, by = tokenizer) {
  const tokens = by.tokenize(text);
  return each(tokens, (index) => tokens.word(index).text);
}

function ofKind(text: string, kind: TokenKind) {
  const tokens = tokenizer.tokenize(text);
  return each(tokens, (index) => (tokens.kind[index] === kind ? [tokens.slice(index)] : [])).flat();
}

describe('tokens', () => {
  test.each([
    ["Don't stop, AT&T!", ["don't", 'stop', ',', 'at', '&', 't', '!']],
    ['Coca-Cola 7-Eleven 3M $AAPL $5', ['coca', '-', 'cola', '7', '-', 'eleven', '3m', '$aapl', '$', '5']],
    ["@acme's #Acme's #1 'quoted'", ['@acme', '#acme', '#', '1', "'", 'quoted', "'"]],
    ['wait...what?! f**k 1,200.50 10:30pm', ['wait', '...', 'what', '?!', 'f**k', '1,200.50', '10:30pm']],
    ['我爱小米 ok', ['我', '爱', '小', '米', 'ok']],
    ['🎉yay🎉 👍🏾👨‍👩‍👧🇬🇧', ['🎉', 'yay', '🎉', '👍', '👨‍👩‍👧', '🇬🇧']],
    ['Acme™ a\u0000b', ['acme', 'a', 'b']],
    [' \n\t', []],
  ])('%j', (text, expected) => expect(words(text)).toEqual(expected));

  test.each([
    [
      '@jo.bsky.social and @jo@mastodon.social, @acme.Thanks',
      TokenKind.Mention,
      ['@jo.bsky.social', '@jo@mastodon.social', '@acme'],
    ],
    [
      'see https://a.example/x?y=:D, (www.b.org) or amazon.com.',
      TokenKind.Url,
      ['https://a.example/x?y=:D', 'www.b.org', 'amazon.com'],
    ],
    ['greathttp://t.co/a😀 jo@acme.io good.It and/or', TokenKind.Url, ['http://t.co/a', 'jo@acme.io']],
    [
      "ok:) :-( ;D <3 </3 ^_^ -_- T_T :'( (: :/",
      TokenKind.Emoticon,
      [':)', ':-(', ';D', '<3', '</3', '^_^', '-_-', 'T_T', ":'(", '(:', ':/'],
    ],
    ['10:30 1:3 n<30 D:/a C:\\b (see 8) note:(this) Re:Post', TokenKind.Emoticon, []],
  ])('finds in %j', (text, kind, expected) => expect(ofKind(text, kind)).toEqual(expected));

  test('flags say how a word was written', () => {
    const tokens = tokenizer.tokenize("I Am DON'T\nso,É");
    const { Capitalized, AllCaps, AfterLineBreak, Glued } = TokenFlag;
    expect(each(tokens, (index) => tokens.flags[index])).toEqual([
      ...[Capitalized, Capitalized, Capitalized | AllCaps],
      ...[AfterLineBreak, Glued, Glued | Capitalized],
    ]);
  });
});

describe('spellings', () => {
  test.each([
    'it isn’t good',
    'it isn`t good',
    'it isn&#39;t good',
    'it isn&amp;apos;t 𝐠𝐨𝐨𝐝',
    "ｉｔ\u00a0isn't go\u200bo\u00add",
    "ɪᴛ isn't 🅶🅾🅾🅳",
  ])('%j reads as the plain one', (text) => expect(words(text)).toEqual(['it', "isn't", 'good']));

  test('offsets point into the text as it was given', () => {
    const tokens = tokenizer.tokenize('𝐛𝐚𝐝 &amp; Nestle\u0301’s 👍🏾!');
    expect(each(tokens, (index) => tokens.slice(index))).toEqual(['𝐛𝐚𝐝', '&amp;', 'Nestle\u0301’s', '👍🏾', '!']);
    expect(tokens.word(2)).toMatchObject({ folded: "nestle's", base: 'nestle' });
  });
});

describe('any text', () => {
  const pieces = fc.constantFrom(
    ..."aZ9 .:/@#$&;-_*'`()<3!?é\n\u200d\ud83d",
    'http',
    'www',
    'com',
    '&amp;',
    '😀',
    '𝐚',
    '中',
    'ŉ',
    'İ',
  );
  const texts = fc.oneof(fc.string({ unit: pieces, maxLength: 40 }), fc.string({ unit: 'binary' }));

  test('gives tokens in order and within it', () => {
    fc.assert(
      fc.property(texts, (text) => {
        const tokens = tokenizer.tokenize(text);
        const offsets = [0, ...each(tokens, (index) => [tokens.start[index], tokens.end[index]]).flat(), text.length];
        expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
        expect(words(text)).not.toContain('');
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  test('gives the same words from a table that keeps being evicted', () => {
    const tiny = new Tokenizer(3);
    fc.assert(
      fc.property(texts, (text) => void expect(words(text, tiny)).toEqual(words(text))),
      { seed: 1, numRuns: 1000 },
    );
  });

  test('keeps the table within its cap', () => {
    const small = new Tokenizer(100);
    const sizes = Array.from({ length: 2000 }, (_, index) => small.tokenize(`a${index} b${index}`).table.size);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(102);
  });

  test('tells apart more words than the table first had room for', () => {
    const many = Array.from({ length: 30_000 }, (_, index) => `${index % 2 ? 'w' : 'longerword'}${index.toString(36)}`);
    expect(words(many.join(' '), new Tokenizer(10))).toEqual(many);
  });
});

test('gives one text one kind wherever it stands, since scorers remember words by their text', () => {
  const pieces = [
    ..."47 0 1,5 a T x D é 中 http :// www. .com _ ' * : ) < 3 - . / @ # $ ! ? © ❤ \ufe0f \u20e3".split(' '),
    ' ',
  ];
  const post = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(''));
  const tokenizer = new Tokenizer();
  const kinds = new Map();
  const clashes = new Set();
  for (const text of ['47http://a.com', '47', ...fc.sample(post, { numRuns: 30_000, seed: 1 })]) {
    const tokens = tokenizer.tokenize(text);
    for (let index = 0; index < tokens.count; index++) {
      if (tokens.wordId[index] === NOT_INTERNED) continue;
      const word = tokens.word(index).text;
      if ((kinds.get(word) ?? tokens.kind[index]) !== tokens.kind[index]) clashes.add(word);
      kinds.set(word, tokens.kind[index]);
    }
  }
  expect([...clashes]).toEqual([]);
});
