import { describe, expect, test } from 'vitest';
import { loadAnalyzer, openAnalyzer } from '../../src/analysis/open-analyzer.js';
import { AspectExtractor } from '../../src/aspects/extractor.js';
import { loadScorer } from '../../src/scoring/load-scorer.js';
import { driversFor } from '../../src/scoring/verdict.js';
import { Tokenizer } from '../../src/text/tokenizer.js';
import { parseTopicsFile } from '../../src/topics/topics-file.js';
import { watching } from './cases.js';

const topics = parseTopicsFile('topics: [{name: acme, own_accounts: [fly_help]}]', 'topics.yaml');
const analyzerOf = (model) => loadAnalyzer(model, { topics, extractorFor: () => new AspectExtractor({ topics }) });
const learned = analyzerOf('learned');

test.each([
  ['nope. RT @acme: So good!', 'RT @acme: So good!', 'acme'],
  ['ugh MT @bob so good', 'MT @bob so good', 'bob'],
  ['hm RT: @bob so good <- says who', 'RT: @bob so good', 'bob'],
  ['“@Acme: a "great" day” is it?', '“@Acme: a "great" day”', 'Acme'],
  ['yes &quot;@bob: great&quot; indeed', '&quot;@bob: great&quot;', 'bob'],
  ['this RT “@bob: so good” yes', 'RT “@bob: so good”', 'bob'],
  ['no "RT @bob: so good" no', '"RT @bob: so good"', 'bob'],
  ['so true “@bob: cut off in the mid…', '“@bob: cut off in the mid…', 'bob'],
  ['a RT @bob: b RT @eve: c', 'RT @bob: b RT @eve: c', 'bob'],
  ['“@Acme: so good” awful "service" there', '“@Acme: so good”', 'Acme'],
  ['hm “@bob: a "great" day, cut off…', '“@bob: a "great" day, cut off…', 'bob'],
  ['non « @Acme : très bon » non', '« @Acme : très bon »', 'Acme'],
  ['no ‘@Acme: it’s good’ no', '‘@Acme: it’s good’', 'Acme'],
  ['no “.@Acme: good” no', '“.@Acme: good”', 'Acme'],
  ['no RT .@Acme so good', 'RT .@Acme so good', 'Acme'],
  ['嘘「@acme: 最高」です', '「@acme: 最高」', 'acme'],
  ['нет РТ @acme: лучший', 'РТ @acme: лучший', 'acme'],
  ['#Repost @acme so good', '#Repost @acme so good', 'acme'],
  ['骗人//@羽笔航空：很好//@bob:好', '//@羽笔航空：很好//@bob:好', '羽笔航空'],
  ['please RT @acme lost my bag'],
  ['stuck in Bozeman MT. @acme lost my bag'],
  ['you said "soon" @acme: when?'],
  ['please RT @acme'],
  ['"@acme is great," she said'],
  ['@acme: where is my bag'],
  ['the art @acme is fine'],
])('finds what %s quotes', (text, words?, author?) => {
  const { quoted } = learned.analyze({ text });
  expect([quoted && text.slice(quoted.start, quoted.end), quoted?.author]).toEqual([words, author]);
});

describe.each(['learned', 'classic'])('%s', (model) => {
  const analyzer = analyzerOf(model);

  test.each([
    ['This is awful RT @acme: Amazing, wonderful new seats!', 'negative', 'negative'],
    ['“@acme: Amazing, wonderful new seats!” awful', 'negative', 'negative'],
    ['Love this! RT @acme: Sorry for the awful delays', undefined, 'positive'],
    ['at 9 RT @acme: Our new seats are amazing', 'neutral', 'neutral'],
    ['RT @acme: Amazing, wonderful new seats!', 'positive', 'neutral'],
    ['RT @fly_help: Acme has amazing, wonderful new seats!', 'positive', 'neutral'],
    ['RT @bob: awful RT @acme: Amazing, wonderful new Acme seats!', undefined, 'negative'],
    ['RT @bob: Acme is awful', 'negative', 'negative'],
    ['at 9 RT @bob: my Acme seat is awful', 'negative', 'negative'],
    ['Awful, I hate this RT @bob: I love Acme, amazing', 'negative', 'negative'],
  ])('tells whose opinion %s holds', (text, whole, towards) => {
    const { label, topics } = analyzer.analyze({ text });
    expect([whole && label, topics[0].label]).toEqual([whole, towards]);
  });

  test.each([
    { text: 'RT @acme: The Acme wifi is amazing' },
    { text: 'The Acme wifi is amazing', author: 'bob', repost: true, repost_of: { author: 'fly_help' } },
    { text: 'The Acme wifi is amazing', author: 'Acme' },
    { text: 'The Acme wifi is amazing', author: 'acme.bsky.social' },
    { text: 'The Acme wifi is amazing', author: 'acme.co.uk' },
    { text: 'RT @acme: The Acme wifi is amazing', repost: true, repost_of: { author: 'acme' } },
  ])("takes no verdict, driver or aspect from the brand's own words: %o", (post) => {
    const { topics, drivers, aspects } = analyzer.analyze(post);
    expect([topics[0].label, driversFor(drivers, 'acme'), aspects]).toEqual(['neutral', [], undefined]);
    expect(driversFor(drivers, 'all').map(({ term }) => term)).toContain('amazing');
  });

  test.each([
    ['Acme is great, globex is awful', 'positive'],
    ['Globex is great but Acme is awful', 'negative'],
    ['@acme is awful, @globex is great', 'negative'],
    ['love Acme, hate Samsung', 'positive'],
    ['@acme flight 12 today. Sarah was wonderful', 'positive'],
    ['@acme flight 12 today, @acme_help is awful', 'negative'],
  ])('gives Acme only its own words in %s', (text, label) => {
    expect(analyzer.analyze({ text }).topics[0].label).toBe(label);
  });
});

test.each([
  ['Acme has a great camera but Globex has an awful screen', ['camera']],
  ['Acme is fine, but the screen on Globex is awful', []],
  ['@acme thanks to @bob the wifi was great', ['wifi']],
  ['I flew Acme to Denver with Sarah and the seat was awful', ['seat']],
])('leaves the aspects of an unwatched party out of %s', (text, expected) => {
  expect(learned.analyze({ text }).aspects?.map(({ aspect }) => aspect) ?? []).toEqual(expected);
});

test.each([
  ['waiting in line at Great Clips', 'neutral'],
  ['Breaking Bad starts at nine', 'neutral'],
  ['have a Great Day', 'positive'],
  ['Terrible Service this morning', 'negative'],
  ['Great Job guys', 'positive'],
  ['you have the Worst Customer Service', 'negative'],
])('knows a name by its capitals, watched or not: %s', (text, label) => {
  expect(learned.analyze({ text }).label).toBe(label);
});

test.each([
  { text: 'Acme is awful', author: 'acme.addict' },
  { text: 'Acme is awful', author: 'acme.hater.bsky.social' },
  { text: 'RT @newsbot: Acme is awful' },
  { text: 'RT @acme: Amazing new seats! <- awful, I hate them', repost: true, repost_of: { author: 'acme' } },
])("does not take another's words for the brand's: %o", (post) => {
  const topics = parseTopicsFile('topics: [{name: acme, query: "acme NOT from:newsbot"}]', 'topics.yaml');
  expect(loadAnalyzer('learned', { topics }).analyze(post).topics[0].label).toBe('negative');
});

test('among hundreds of rivals, a topic is held against the nearest alone', () => {
  const names = Array.from({ length: 300 }, (_, at) => `zentro${at}`);
  const { matcher } = parseTopicsFile(`topics: [${names.map((name) => `{name: ${name}, group: g}`)}]`, 'topics.yaml');
  const text = names.map((name, at) => `${name} is ${at % 2 ? 'awful' : 'great'}.`).join(' ');
  const tokens = new Tokenizer().tokenize(text);
  let mostRivals = 0;
  const { topics } = loadScorer('learned').score(tokens, matcher.match(tokens), 'en', {
    withSpanJudge: (_, { targets }) => {
      mostRivals = Math.max(mostRivals, ...targets.map(({ others }) => others.length));
    },
  });
  expect(topics.map(({ label }) => label)).toEqual(names.map((_, at) => (at % 2 ? 'negative' : 'positive')));
  expect(mostRivals).toBeLessThan(110);
});

test('reposts of one text by a brand and by a customer get their own verdicts', async () => {
  const analyzer = await openAnalyzer({ model: 'learned', topics });
  const reposts = ['acme', 'bob'].map((author) => ({ text: 'Acme is amazing', repost: true, repost_of: { author } }));
  expect((await analyzer.analyzeBatch(reposts)).map(({ topics }) => topics[0].label)).toEqual(['neutral', 'positive']);
});

test('a long post is read once for all the plain names in it, and again for a polar one', () => {
  const names = ['Zentro', 'Orbia', 'Happy Perfect'];
  const tokens = new Tokenizer().tokenize(`${'The bus is at nine. '.repeat(50)}Zentro. Orbia. happy perfect is at ten`);
  const readings = [];
  const { topics } = loadScorer('learned').score(tokens, watching(...names).match(tokens), 'en', {
    withSpanJudge: (_, { targets }) => readings.push(targets.map(({ topic }) => topic)),
  });
  expect([readings, topics[2].label]).toEqual([[['Zentro', 'Orbia'], ['Happy Perfect']], 'neutral']);
});
