import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadAnalyzer } from '../../src/analysis/open-analyzer.js';
import { AspectExtractor } from '../../src/aspects/extractor.js';
import { parseTopicsFile } from '../../src/topics/topics-file.js';

function extractorFor(yaml = 'topics: [{name: acme, group: g}, {name: globex, group: g}]') {
  const topics = parseTopicsFile(yaml, 'topics.yaml');
  const analyzer = loadAnalyzer('learned', { topics, extractorFor: () => new AspectExtractor({ topics }) });
  const unwatched = loadAnalyzer('learned', { extractorFor: () => new AspectExtractor({ topics }) });
  return (text, lang?) => {
    const analysis = analyzer.analyze({ text, lang });
    return (analysis.topics.length > 0 ? analysis : unwatched.analyze({ text, lang })).aspects ?? [];
  };
}
const extract = extractorFor();
const names = (text) => extract(text).map(({ aspect }) => aspect);
const labels = (aspects) => Object.fromEntries(aspects.map(({ aspect, label }) => [aspect, label]));

describe('what is found', () => {
  it('judges each aspect apart', () => {
    expect(labels(extract('@acme the crew was wonderful but the food was awful'))).toEqual({
      crew: 'positive',
      food: 'negative',
    });
  });

  it('takes the word after a numbered thing for its verb', () =>
    expect(names('@acme flight 117 leaves at 5pm')).toEqual(['flight']));

  it('gives offsets into the text as it was written', () => {
    const text = '😡 Acme &amp; co lost my Suitcases';
    const [{ aspect, start, end }] = extract(text);
    expect([aspect, text.slice(start, end)]).toEqual(['bag', 'Suitcases']);
  });

  it.each([
    ['they lost my luggage', 'bag'],
    ['the bags never came', 'bag'],
    ['the sofa is lovely', 'couch'],
    ['the baggage team was useless', 'bag'],
    ['terrible Acme customer support today', 'customer service'],
    ['the battery life is poor', 'battery life'],
    ['the hard drive failed', 'hard drive'],
    ['the spout leaks badly', 'spout'],
  ])('calls the aspect of "%s" %s', (text, name) => expect(names(text)).toEqual([name]));

  it.each([
    'I hate Acme',
    'Globex is the worst thing ever',
    'it was awful today and they ruined my weekend',
    'thanks @someone, you guys are the best #acmefail',
    'Dave loved Chicago',
    '',
  ])('finds nothing in "%s"', (text) => expect(names(text)).toEqual([]));

  it('never names a watched brand that is an everyday noun', () => {
    const withMouse = extractorFor('topics: [{name: brand, query: Mouse NOT cheese}]');
    expect(names('the mouse is great')).toEqual(['mouse']);
    expect(labels(withMouse('the mouse is great'))).toEqual({});
  });

  it('finds nothing in an unscored post', () => expect(extract('le service est horrible', 'fr')).toEqual([]));
});

describe('implied aspects', () => {
  it.each([
    ['way too expensive', { price: 'negative' }],
    ['it is not expensive', { price: 'positive' }],
    ['Acme tickets are far from expensive', { price: 'positive', ticket: expect.any(String) }],
    ['it is rarely expensive', { price: 'positive' }],
    ['it is anything but overpriced', { price: 'positive' }],
    ["it shouldn't be expensive", { price: 'positive' }],
    ['it is not just expensive', { price: 'negative' }],
    ["it's so heavy", { weight: 'negative' }],
    ['heavy rain today', {}],
    ['sorry, I am late', {}],
    ['stuck here for 3hrs, awful', { delay: 'negative' }],
    ['it came 40 minutes late', { delay: 'negative' }],
    ['stuck on hold for 3 hours, awful', { wait: 'negative' }],
    ['sat in the sun for hours, lovely', {}],
  ])('reads "%s"', (text, expected) => expect(labels(extract(text))).toEqual(expected));

  it("gives way to the user's overrides", () => {
    const overridden = extractorFor('topics: [acme]\noverrides: {heavy: positive}');
    expect(labels(overridden('acme is heavy'))).toEqual({ weight: 'positive' });
  });
});

describe('topics', () => {
  const withOwn = extractorFor(
    'topics:\n- {name: acme, aspects: {power: [battery, charge], perks: [upgrad*, free drink]}}\n- globex\naspects: {people: [crew]}',
  );
  const own = (text) => withOwn(text).map(({ aspect }) => aspect);

  it("uses a topic's own aspects, in any form, for that topic alone", () => {
    expect(own('acme batteries keep charging, upgraded, free drinks')).toEqual(['power', 'power', 'perks', 'perks']);
    expect(own('the globex battery and crew are great')).toEqual(['battery', 'people']);
  });

  it('tells the numbers, handles and emoji of listed aspects apart', () => {
    const find = extractorFor(
      'topics: [acme]\naspects: {old: [terminal 2], new: [terminal 5], jumbo: [747], help: ["@AskUs"], drinks: [☕]}',
    );
    const found = (text) => find(text).map(({ aspect }) => aspect);
    expect(found('acme terminal 5, terminal 2, 747, @askus, ☕️')).toEqual(['new', 'old', 'jumbo', 'help', 'drinks']);
    expect(found('acme terminal 9, 380, @other, 🍕').filter((aspect) => aspect !== 'terminal')).toEqual([]);
  });

  it.each([
    ['Acme has a great camera but Globex has an awful screen', [['acme'], ['globex']]],
    ['Acme is fine, but the screen on Globex is awful', [['globex']]],
    ['@acme @globex your prices are awful', [['acme', 'globex']]],
    ['I bought an Acme. Its battery is awful, unlike my Globex', [['acme']]],
    ['I got an Acme last week. It is too heavy, so I want a Globex', [['acme']]],
    ['Acme beats Globex. Its screen is great', [['acme']]],
    ['Switched from Globex to Acme. Their prices are great', [['acme']]],
    ['I love Acme. The screen is better than on Globex', [['acme']]],
    ['Acme has a great camera', [undefined]],
  ])('says whose aspects "%s" names', (text, owners) =>
    expect(extract(text).map(({ topics }) => topics)).toEqual(owners),
  );
});

describe('purity', () => {
  it('gives the same result after its caches have turned over', () => {
    const text = 'the zorblatt hinge on my Acme is flimsy but the keyboard is great';
    const before = extract(text);
    const word = (n) => `zq${n.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])}`;
    extract(Array.from({ length: 13_000 }, (_, n) => `the ${word(n)} is good.`).join(' '));
    expect(before.length).toBeGreaterThan(1);
    expect(extract(text)).toEqual(before);
  });

  it('gives ordered spans within any text', () => {
    const piece = fc.oneof(
      fc.constantFrom('the ', 'battery ', 'battery', '-', 'is ', 'not ', 'heavy ', '. ', '@acme ', 'globex ', '#'),
      fc.string({ unit: 'grapheme', maxLength: 3 }),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 200, size: 'max' }), (pieces) => {
        const text = pieces.join('');
        let last = 0;
        for (const { start, end } of extract(text, 'en')) {
          expect(last <= start && start < end && end <= text.length).toBe(true);
          last = end;
        }
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});
