import { describe, expect, it } from 'vitest';
import { fillerOf } from '../../src/terms/filler.js';
import { risingTerms, surpriseOf } from '../../src/terms/rising.js';
import { TermFinder } from '../../src/terms/term-finder.js';

describe('terms', () => {
  const finder = new TermFinder();

  it('take no more memory for each language that has no filler of its own', () => {
    expect(fillerOf('xqa')).toBe(fillerOf('xqb'));
    expect(['xqa', 'fr'].map((lang) => fillerOf(lang).has('avec'))).toEqual([false, true]);
  });

  it('are words, hashtags and phrases that neither start nor end with filler', () => {
    expect([...finder.termsOf("@acme I can't find the Café's bill of fare! #Hungry https://t.co/x")]).toEqual([
      'find',
      "find the café's",
      'café',
      "café's bill",
      'bill',
      'bill of fare',
      'fare',
      '#hungry',
    ]);
  });

  it("leave out the filler of the post's own language, and join letters written without spaces", () => {
    expect([...finder.termsOf('die Lieferung', 'de')]).toEqual(['lieferung']);
    expect(finder.termsOf('die hard').has('die')).toBe(true);
    expect(finder.termsOf('東京の駅').has('東京')).toBe(true);
  });

  it.each([
    ['fr', "C'est encore une coupure d'électricité, j'ai n'y", ['coupure', "coupure d'électricité", 'électricité']],
    ['tr', "Zentel'in", ['zentel']],
    ['hi', 'mera network nahi hai', ['network']],
    ['sq', 'nuk kam një linjë', ['linjë']],
    ['ja', 'またドコモでキャンセルされた', ['ドコモ', 'ドコモでキャンセル', 'キャンセル']],
    ['zh', '我在淘宝', ['淘宝']],
    ['ko', '오늘 배송이 또 취소됐어요ㅠㅠ', ['배송', '취소']],
  ])('are whole words in %s', (lang, text, terms) => expect([...finder.termsOf(text, lang)]).toEqual(terms));
});

describe('rising terms', () => {
  it('are measured by the log-likelihood ratio', () => {
    // 2 * (10 ln 2 + 90 ln (90/95) + 100 ln (100/95))
    expect(surpriseOf({ posts: 10, previous: 0 }, { posts: 100, previous: 100 })).toBeCloseTo(14.39, 2);
  });

  it('do not rise with volume, by chance, or against an empty period', () => {
    const counts = [
      { term: 'flight', posts: 500, previous: 50 },
      { term: 'pretzel', posts: 4, previous: 0 },
    ];
    expect(risingTerms(counts, { posts: 1000, previous: 100 }, 10)).toEqual([]);
    expect(risingTerms([{ term: 'flight', posts: 500, previous: 0 }], { posts: 1000, previous: 0 }, 10)).toEqual([]);
  });

  it('tell one story once', () => {
    const counts = Object.entries({ outage: 60, 'big outage': 30, data: 42, 'data breach': 40, breach: 40 }).map(
      ([term, posts]) => ({ term, posts, previous: term === 'data' ? 3 : 0 }),
    );
    expect(risingTerms(counts, { posts: 200, previous: 200 }, 10).map(({ term }) => term)).toEqual([
      'outage',
      'data breach',
    ]);
  });
});
