import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/errors.js';
import { Tokenizer } from '../../src/text/tokenizer.js';
import { TopicMatcher } from '../../src/topics/matcher.js';
import { parseQuery } from '../../src/topics/query.js';

const tokenizer = new Tokenizer();
const hitsOf = (query, text, name = 'topic') => new TopicMatcher([{ name, query }]).match(tokenizer.tokenize(text));

describe('matching', () => {
  it.each([
    [
      'ford',
      ['FORD!', "Ford's", '#ford', '@Ford', '@ford.bsky.social', 'ford.com', 'anti-Ford', '𝐅𝐨𝐫𝐝'],
      ['afford', 'fords', '#fordfan', 'https://x.example/ford', 'me@ford.com'],
    ],
    ['nestle', ['Nestlé', 'Nestlé’s', 'NESTLE\u0301'], ['nestled']],
    ['Nestlé', ['nestle'], []],
    ['shell', ['Shell'], ["she'll"]],
    ["McDonald's", ['McDonalds', 'mcdonald’s', '@McDonalds'], ['old McDonald']],
    ["Wendy's", ['Wendy`s', 'wendys'], ['Wendy']],
    ['#acme', ['#Acme', "#acme's"], ['acme', '@acme']],
    ['@acme', ['@ACME', '@acme@mastodon.example'], ['acme', '@acme_help']],
    ['"acme air"', ['Acme  Air', 'acme-air', "#acme air's"], ['air acme', 'acme, air', 'acme - air', 'acme']],
    ['coca-cola', ['Coca-Cola', 'coca cola'], ['cola']],
    ['AT&T', ['at&t', 'AT&amp;T'], ['at t']],
    ['fly*', ['fly', 'Flying', '#flyacme'], ['butterfly', 'fl']],
    ['"acme air*"', ['acme airways'], ['acme', 'acmes air']],
    ['3M OR 711', ['3m', 'at 711.'], ['3', '7110']],
    ['トヨタ', ['新しいトヨタです'], ['トヨ']],
    ['🍎', ['new🍎phone'], ['apple']],
    ['a OR b c', ['a', 'c b'], ['b']],
    ['(a OR b) AND c', ['b c'], ['a']],
    ['acme NOT coyote', ['acme'], ['acme coyote']],
    ['acme -coyote -"road runner"', ['acme road'], ['acme coyote', 'acme road runner']],
    ['NOT spam', ['ham', ''], ['spam']],
    ['“acme air” OR "and"', ['acme air', 'and'], ['acme']],
  ])('%s', (query, matching, others) => {
    expect([...matching, ...others].filter((text) => hitsOf(query, text).length > 0)).toEqual(matching);
  });

  it.each([
    ['acme OR "acme air"', 'Acme Air beats acme', [0, 2, 3, 4]],
    ['acme OR NOT bad', 'bad acme', [1, 2]],
    ['NOT bad', 'fine', []],
    ['(delayed OR lost) AND acme', 'acme lost it', [0, 1]],
    ['globex AND (delayed OR lost)', 'lost by globex', [2, 3]],
    ['delayed OR "lost luggage" OR #fail OR frustrat* OR kaput', 'delayed, lost luggage, frustrating, kaput #fail', []],
    ['Delayed OR "Lost Luggage" OR 😡', 'delayed, lost luggage 😡', []],
    ['"not working" OR #neveragain', 'not working #neveragain', []],
    ['"best buy" OR "liquid death" OR slack', 'Best Buy, Liquid Death, Slack', [0, 2, 3, 5, 6, 7]],
    ['(airport OR gate) AND delta', 'delta gate', [0, 1]],
    ['overbooked OR "hidden fees"', 'overbooked, hidden fees', []],
    ['love OR amazing', 'love it', []],
    ['Joy', 'Joy it is', [0, 1]],
    ['hate OR @hate', 'Hate it is', [0, 1]],
  ])('gives %s spans for names alone', (query, text, spans) =>
    expect(hitsOf(query, text, 'Acme')).toMatchObject([{ topic: 'Acme', spans }]),
  );

  it('finds the right few of 10,000 topics, in their order', () => {
    const matcher = new TopicMatcher(
      Array.from({ length: 10_000 }, (_, n) => ({ name: `t${n}`, query: `phone (brand${n} OR "co ${n}")` })),
    );
    expect(matcher.match(tokenizer.tokenize('co 9000 phone or brand7')).map((hit) => hit.topic)).toEqual([
      't7',
      't9000',
    ]);
  });
});

describe('faults', () => {
  it.each([
    ['', /empty/],
    ['(a OR b', /never closed/],
    ['a)', /no \(/],
    ['"a b', /quote/],
    ['a OR', /follow OR/],
    ['AND a', /start with AND/],
    ['()', /follow \(/],
    ['a or b', /capitals/],
    ['a, b', /list/],
    ['a|b', /list/],
    ['a && b', /not an operator/],
    ['a - b', /not an operator/],
    ["'a b'", /double quotes/],
    ['*', /\*/],
    ['a*b', /\*/],
    ['#*', /\*/],
    ['""', /no word/],
    [`"${'a '.repeat(20_000)}"`, /over 500 characters/],
    ['to:acme', /not supported/],
    [`${'('.repeat(100_000)}a`, /nested/],
    ['NOT '.repeat(100_000), /nested/],
  ])('names the fault of query %#', (query, message) => expect(() => parseQuery(query)).toThrow(message));
});

describe('properties', () => {
  it('takes any text as a query, or refuses it plainly', () => {
    const piece = fc.oneof(
      fc.constantFrom(...'()"*-#@ ', ' OR ', ' AND ', ' NOT ', 'a', '™'),
      fc.string({ unit: 'grapheme', maxLength: 2 }),
    );
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        try {
          hitsOf(pieces.join(''), 'a #a');
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }),
      { seed: 2, numRuns: 3000 },
    );
  });

  it('agrees with a plain search of the text, even while the word table keeps filling up', () => {
    const word = fc.constantFrom('aa', 'aab', 'bb', 'cc', 'dd');
    const { query } = fc.letrec((tie) => ({
      query: fc.oneof(
        { maxDepth: 4 },
        fc.tuple(fc.array(word, { minLength: 1, maxLength: 2 }), fc.boolean()).map(([words, isPrefix]) => ({
          text: `"${words.join(' ')}${isPrefix ? '*' : ''}"`,
          holds: (post) => ` ${post} `.includes(` ${words.join(' ')}${isPrefix ? '' : ' '}`),
        })),
        tie('query').map((inner) => ({ text: `NOT ${inner.text}`, holds: (post) => !inner.holds(post) })),
        fc.tuple(tie('query'), fc.constantFrom(' AND ', ' ', ' OR '), tie('query')).map(([left, joint, right]) => ({
          text: `(${left.text}${joint}${right.text})`,
          holds: (post) =>
            joint === ' OR ' ? left.holds(post) || right.holds(post) : left.holds(post) && right.holds(post),
        })),
      ),
    }));
    const forgetful = new Tokenizer(4);
    fc.assert(
      fc.property(fc.array(query, { maxLength: 6 }), fc.array(fc.array(word, { maxLength: 5 })), (queries, posts) => {
        const matcher = new TopicMatcher(queries.map(({ text }, index) => ({ name: String(index), query: text })));
        for (const post of posts.map((words) => words.join(' '))) {
          const expected = queries.flatMap((one, index) => (one.holds(post) ? [String(index)] : []));
          expect(matcher.match(forgetful.tokenize(post)).map((hit) => hit.topic)).toEqual(expected);
        }
      }),
      { seed: 2, numRuns: 500 },
    );
  });
});
