import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadScorer } from '../../src/scoring/load-scorer.js';
import { Tokenizer } from '../../src/text/tokenizer.js';
import { scoreText, spanVerdicts, watching } from './cases.js';

const WORDS =
  `not no very but although if good awful love hate thanks for nothing never again Acme Globex than switched from
  to #NotHappy #x @jo http://a.co/b sooo zzqx running ! ? , . - :) 😭 🔥 10/10 5 el muy 中 \n`.split(/ +/);
const posts = fc.array(fc.constantFrom(...WORDS), { maxLength: 25 }).map((words) => words.join(' '));
const brands = watching('Acme', 'Globex');

describe.each(['learned', 'classic'])('%s', (name) => {
  const scorer = loadScorer(name);
  const labelOf = (text: string) => scoreText(scorer, text).label;

  test('tells praise from blame from plain fact', () => {
    expect(['What a wonderful day :)', 'This is awful', 'The bus is at 9'].map((text) => labelOf(text))).toEqual([
      'positive',
      'negative',
      'neutral',
    ]);
  });

  test('leaves a foreign post unscored', () => {
    expect(scoreText(scorer, 'Acme es muy malo para todos', brands)).toEqual({
      label: 'unscored',
      score: null,
      lang: 'es',
      topics: [{ topic: 'Acme', label: 'unscored', score: null }],
      explanation: {
        probabilities: null,
        tokens: [],
        reason: 'It is in Spanish, which this model does not read; --model deep does',
      },
    });
  });

  test('gives the words of a watched name no sentiment', () => {
    const names = watching('Happy Perfect', 'Awful Evil');
    const [happy, awful] = ['Happy Perfect', 'Awful Evil'].map((each) =>
      scoreText(scorer, `${each} is on Main St`, names),
    );
    expect([happy.topics[0].label, happy.topics[0].score]).toEqual(['neutral', awful.topics[0].score]);
    expect(awful.explanation.topic_tokens['Awful Evil'][1]).toMatchObject({
      token: 'Evil',
      share: 0,
      rules: ['watched name'],
    });
  });

  test('parts two topics in one post', () => {
    const { topics, explanation } = scoreText(scorer, 'Acme is great, Globex is awful', brands);
    const polarWords = (topic: string) =>
      explanation.topic_tokens[topic].filter(({ share }) => Math.abs(share) > 0.5).map(({ token }) => token);
    expect([polarWords('Acme'), polarWords('Globex')]).toEqual([['great'], ['awful']]);
    expect(topics.map(({ label }) => label)).toEqual(['positive', 'negative']);
  });

  test("follows the user's overrides, each for its own topic", () => {
    const overridden = loadScorer(name, [
      { phrase: 'filthy', score: 0.7, topic: 'Acme' },
      { phrase: 'Great Wall', score: 0 },
      { phrase: 'blue tuesday', score: -0.7 },
      { phrase: 'best', score: -0.7 },
      { phrase: '@failbot', score: -0.7 },
    ]);
    expect(scoreText(overridden, 'over to @failbot').label).toBe('negative');
    const of = (text: string, matcher = brands) => scoreText(overridden, text, matcher);
    const texts = ['Acme is FILTHY', 'Acme #filthy', 'Globex is filthy', 'the great wall', 'blue Tuesday'];
    expect(texts.map((text) => (of(text).topics[0] ?? of(text)).label)).toEqual([
      'positive',
      'positive',
      'negative',
      'neutral',
      'negative',
    ]);
    expect(of('blue Tuesday').drivers.map(({ term }) => term)).toEqual(['blue tuesday']);
    expect(of('Acme is filthy. Globex is filthy.').topics.map(({ label }) => label)).toEqual(['positive', 'negative']);
    expect(of('the Best Buy on Main St', watching('Best Buy')).topics[0].label).toBe('neutral');
  });

  test('scores a post the same whatever it has seen before', () => {
    const forgetful = loadScorer(name);
    const tiny = new Tokenizer(4);
    fc.assert(
      fc.property(posts, (text) => {
        const tokens = tiny.tokenize(text);
        const verdict = forgetful.score(tokens, brands.match(tokens), undefined, { drivers: 'all', explanation: true });
        expect(verdict).toEqual(scoreText(scorer, text, brands));
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test('gives whole ten-thousandths from -1 to 1 for any post and any span', () => {
    const hostile = ['love ', 'hate but ', '😡', '!', 'not ', 'Acme Globex good ', '#loveit', 'a'].map((unit) =>
      unit.repeat(5000),
    );
    const isValid = ({ label, score }: { label: string; score: number | null }) =>
      score === null ? label === 'unscored' : Math.abs(score) <= 1 && Number(score.toFixed(4)) === score;
    fc.assert(
      fc.property(fc.oneof(posts, fc.string({ unit: 'binary' })), (text) => {
        const post = scoreText(scorer, text, brands);
        const spans = spanVerdicts(scorer, text);
        expect([post, ...post.topics, ...spans].filter((verdict) => !isValid(verdict))).toEqual([]);
        expect([...post.explanation.tokens, ...(post.drivers ?? [])].every(({ share }) => Number.isFinite(share))).toBe(
          true,
        );
      }),
      { seed: 1, numRuns: 500, examples: hostile.map((text) => [text]) },
    );
  });
});
