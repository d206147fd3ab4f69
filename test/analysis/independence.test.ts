import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openUnshared } from '../../src/analysis/open-analyzer.js';
import { driversFor } from '../../src/scoring/verdict.js';
import { compileTopics } from '../../src/topics/compile-topics.js';

const WORDS =
  `Acme @acme acme Globex @globex Initech fleek Best Buy is was great awful sick filthy love hate not but and than
  better the my wifi seat bag heavy delayed crew , . ! 😡 #fail RT “@acme: ” nope we pero es muy malo excelente`.split(
    /\s+/,
  );
const CLAUSES = [
  'the wifi is sick',
  'Acme is great',
  'Globex is awful',
  'RT @acme: our seats are on fleek',
  'the bag is heavy',
];
const posts = fc
  .array(fc.oneof(fc.constantFrom(...WORDS), fc.constantFrom(...CLAUSES)), { minLength: 2, maxLength: 9 })
  .map((words) => ({ text: words.join(' ') }));

const TOPICS = [
  { name: 'acme', query: 'acme', group: 'brands', overrides: { sick: 0.7 } },
  { name: 'globex', query: 'globex', group: 'brands', aspects: { comfort: ['seat', 'crew'] } },
  { name: 'initech', query: 'initech', group: 'brands', overrides: { heavy: 0.7, awful: 0.7 } },
  { name: 'campaign', query: 'fleek' },
  { name: 'narrowed', query: '@acme AND fleek', aspects: { fleet: ['seat', 'bag'] } },
  { name: 'shop', query: '"Best Buy" OR Great', group: 'shops', overrides: { love: -0.7, 'is great': 0 } },
  { name: 'wifi', query: 'Wifi OR Seat', group: 'shops' },
  { name: 'delays', query: 'delayed OR #fail', overrides: { heavy: 0.7, '😡': 0.7 } },
  { name: 'rest', query: 'NOT initech' },
];

/** All that a result says of one topic. */
function figuresOf({ label, score, emotion, quoted, topics, drivers, aspects = [] }, topic: string) {
  const verdict = topic === 'all' ? { label, score, emotion, quoted } : topics.find((each) => each.topic === topic);
  const own = (list) => driversFor(list, topic).map(({ topics: _, ...rest }) => rest);
  // A neutral post has drivers only where it matches a topic.
  const hasDrivers = topic !== 'all' || label !== 'neutral';
  return verdict && { verdict, drivers: hasDrivers && own(drivers), aspects: topic !== 'all' && own(aspects) };
}

describe.each([
  ['learned', 400],
  ['classic', 400],
  ['deep', 30],
])('%s', (model, count) => {
  test('no topic outside its group moves a topic, and none moves the whole post', async () => {
    const compiled = (topics) =>
      compileTopics({ topics, overrides: { filthy: 0.7 }, aspects: { net: ['wifi'] }, alerts: [] });
    const sample = fc.sample(posts, { numRuns: count, seed: 3 });
    const analyzer = await openUnshared({ model, topics: compiled(TOPICS), aspects: true });
    const together = await analyzer.analyzeBatch(sample);
    for (const { name, group } of [...TOPICS, { name: 'all', group: undefined }]) {
      // Of the rest of its group, only the names may count.
      const rivals = TOPICS.filter((other) => group && other.group === group && other.name !== name);
      const own = TOPICS.filter((topic) => topic.name === name);
      analyzer.watch(compiled([...rivals.map(({ name, query }) => ({ name, query, group })), ...own]));
      const alone = await analyzer.analyzeBatch(sample);
      const [expected, actual] = [alone, together].map((all) =>
        all.map((analysis, at) => [sample[at].text, figuresOf(analysis, name)]),
      );
      expect(expected.some(([, figures]) => figures)).toBe(true);
      expect(actual).toEqual(expected);
    }
  });
});
