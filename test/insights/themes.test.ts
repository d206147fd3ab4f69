import { describe, expect, it } from 'vitest';
import { accuracyOf, correctedNet } from '../../src/insights/corrected-net.js';
import { themesOf } from '../../src/insights/themes/themes.js';
import { Tokenizer } from '../../src/text/tokenizer.js';
import { TopicMatcher } from '../../src/topics/matcher.js';
import { seededRandom } from '../../src/training/aspects/random.js';

describe('themes', () => {
  const stories = [
    ['my suitcase missed the carousel', 'the carousel ate my suitcases', 'no suitcase at the carousel'],
    ['a refund or a voucher, please', 'voucher instead of a refund', 'refunded with a voucher'],
    ['the wifi router is terrible', 'terrible router, no wifi', 'wifi router rebooted'],
  ];
  const sample = Array.from({ length: 90 }, (_, index) => ({
    text: `Acme ${stories[index % 3][Math.floor(index / 3) % 3]} ${index}`,
  }));

  it('are queries that part the posts by subject, each with a typical post of its own', () => {
    const themes = themesOf(sample, { ignored: new Set(['acme']) });
    const matcher = new TopicMatcher(themes.map(({ name, q }) => ({ name, query: q })));
    const tokenizer = new Tokenizer();
    const namesOf = (place: number) => matcher.match(tokenizer.tokenize(sample[place].text)).map(({ topic }) => topic);
    const names = [0, 1, 2].map(namesOf);
    expect(names.flat()).toEqual([/suitcase/, /refund/, /wifi/].map((word) => expect.stringMatching(word)));
    for (const place of sample.keys()) expect(namesOf(place)).toEqual(names[place % 3]);
    for (const { name, typical } of themes) expect(namesOf(typical)).toEqual([name]);
    expect(themes.flatMap(({ terms }) => terms)).not.toContain('terrible');
  });

  it('are not made up where there are too few posts', () => {
    expect(themesOf(sample.slice(0, 2))).toEqual([]);
    expect(themesOf([])).toEqual([]);
  });
});

describe('the corrected net', () => {
  const random = seededRandom();
  // A model that calls half of the neutral posts negative.
  const posts = Array.from({ length: 2000 }, (_, index) => {
    const sign = [1, 0, 0, -1][index % 4];
    return { sign, modelSign: index % 4 === 1 ? -1 : sign };
  });

  it("takes out the model's bias, with an interval that holds the truth about 95 times in 100", () => {
    const draws = Array.from({ length: 1000 }, () =>
      correctedNet(
        Array.from({ length: 50 }, () => posts[Math.floor(random() * 2000)]),
        -0.25,
        2000,
      ),
    );
    expect(Math.abs(draws.reduce((sum, { value }) => sum + value, 0) / 1000)).toBeLessThan(0.01);
    const held = draws.filter(({ low, high }) => low <= 0 && high >= 0).length;
    expect(held).toBeGreaterThan(920);
    expect(held).toBeLessThan(985);
  });

  it('is exact once every post is reviewed, and not certain when a few reviews agree', () => {
    const { low, high } = correctedNet(posts, -0.25, 2000);
    expect([low, high]).toEqual([expect.closeTo(0, 9), expect.closeTo(0, 9)]);
    const agreeing = Array(10).fill({ sign: 1, modelSign: 1 });
    expect(correctedNet(agreeing, 1, 2000).low).toBeLessThan(0.8);
    expect(accuracyOf(agreeing)).toEqual({ value: 1, low: expect.closeTo(0.722, 3), high: expect.closeTo(1, 9) });
  });
});
