import { describe, expect, test } from 'vitest';
import { verdictOf } from '../../src/scoring/learned/logits.js';
import { loadScorer } from '../../src/scoring/load-scorer.js';
import { Tokenizer } from '../../src/text/tokenizer.js';
import { runCases, scoreText, spanVerdicts, watching } from './cases.js';

const scorer = loadScorer('learned');
const brands = watching('Acme', 'Globex');
const SIGNS = { positive: '+', neutral: '0', negative: '-', unscored: '?' };

// After retraining, look at each change to these lists before taking it in with `vitest -u`.
test.each(['regressions', 'kinds'])('gets all of the %s cases right but the known ones', async (name) => {
  await expect(`${runCases(scorer, name).join('\n')}\n`).toMatchFileSnapshot(`fixtures/${name}.failing.jsonl`);
});

test.each([
  ['Acme is great but Globex is awful', '+-'],
  ['I hate Acme. Globex, on the other hand, has been lovely.', '-+'],
  ['love Acme hate Globex', '+-'],
  ['I love Acme and Globex is awful', '+-'],
  ['Acme and Globex are both terrible', '--'],
  ['@Acme @Globex you are wonderful', '++'],
  ['Flew Acme today. Globex is awful.', '0-'],
  ['switched from Globex to Acme, so much better', '+-'],
  ['Switched to Globex from Acme and I love it', '-+'],
  ['Ditched Acme for Globex', '-+'],
  ['switched from Globex to Acme, what a terrible mistake', '-0'],
  ['Acme is way faster than Globex', '+-'],
  ['Acme is worse than Globex', '-+'],
  ['Acme is not as good as Globex', '-+'],
  ['Acme is no better than Globex', '--'],
  ['Unlike Acme, Globex has excellent support', '-+'],
  ['I prefer Globex to Acme', '-+'],
  ['Acme > Globex', '+-'],
  ['Acme to buy Globex on Monday', '00'],
])('%j is %s towards Acme and Globex', (text, expected) => {
  expect(
    scoreText(scorer, text, brands)
      .topics.map(({ label }) => SIGNS[label])
      .join(''),
  ).toBe(expected);
});

test('gives each span of a sentence its own verdict', () => {
  const verdicts = spanVerdicts(scorer, 'The pizza was delicious but the waiter was rude');
  expect([verdicts[1].label, verdicts[6].label]).toEqual(['positive', 'negative']);
});

test('the score is how much likelier positive is than negative', () => {
  const { score, explanation } = scoreText(scorer, 'It was fine I guess');
  const { positive = 0, neutral = 0, negative = 0 } = explanation.probabilities;
  expect(positive + neutral + negative).toBeCloseTo(1, 3);
  expect(score).toBeCloseTo(positive - negative, 3);
});

test('gives the logits behind each verdict, and says which an override reached', () => {
  const overridden = loadScorer('learned', [{ phrase: 'filthy', score: 0.7, topic: 'Acme' }]);
  const score = (text: string) => {
    const tokens = new Tokenizer().tokenize(text);
    return overridden.score(tokens, brands.match(tokens), undefined, { bases: true });
  };
  const { bases, ...post } = score('Acme is filthy. Globex is slow.');
  const all = [bases.post, ...bases.topics];
  expect(all.map(({ logits }) => verdictOf(Float64Array.from(logits)).score)).toEqual(
    [post, ...post.topics].map(({ score }) => score),
  );
  expect(all.map(({ isSettled }) => isSettled)).toEqual([false, true, false]);
  expect(score('Acme es muy filthy para todos los clientes').bases).toMatchObject({
    topics: [{ logits: undefined, isSettled: false, overrides: [{ first: 3, end: 4 }] }],
  });
});

describe('explanations', () => {
  test('name the rules that weighed each word', () => {
    const { explanation } = scoreText(scorer, 'Not good but very TASTY!');
    expect(explanation.tokens.map(({ token, rules }) => [token, rules])).toEqual([
      ['Not', ['negator']],
      ['good', ['negated', 'conceded', 'exclaimed']],
      ['but', ['contrast']],
      ['very', ['intensifier']],
      ['TASTY', ['capitals', 'intensified', 'contrasted', 'exclaimed']],
      ['!', ['follows the mood']],
    ]);
  });

  test('give drivers as a reader would quote them', () => {
    const text = 'The wifi was NOT very good today, fed up 😡 #WorstHotelEver https://example.com/a';
    const { drivers } = scoreText(scorer, text);
    expect(drivers.map(({ term }) => term)).toEqual(['not very good', 'fed up', '😡', '#worsthotelever']);
    expect(text.slice(drivers[0].start, drivers[0].end)).toBe('NOT very good');
    expect(drivers.every(({ share }) => share < 0)).toBe(true);
  });
});
