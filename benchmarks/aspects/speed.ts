// Tweets a second on one core, by CPU time: MOODWIRE_CORPORA=DIR npx tsx benchmarks/aspects/speed.ts
import model from 'wink-eng-lite-web-model';
import winkNLP from 'wink-nlp';
import { airlineTweets, stanfordTweets } from '../../models/aspects/recipe/corpora.js';
import { AspectExtractor } from '../../src/aspects/extractor.js';
import { AspectSummarizer } from '../../src/aspects/summary.js';
import { table } from '../../src/cli/terminal/terminal.js';
import { loadScorer } from '../../src/scoring/load-scorer.js';
import { Tokenizer } from '../../src/text/tokenizer.js';

const WARM_UP_POSTS = 20_000;
const TIMED_POSTS = 100_000;
const DISCOVERY_SIZES = [25_000, 100_000, 400_000];

function cpuSeconds(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

const tweets = stanfordTweets();
const airline = airlineTweets();
const scorer = loadScorer('learned');
const tokenizer = new Tokenizer();
const extractor = new AspectExtractor();
const nlp = winkNLP(model, ['pos']);
const noPolarity = () => ({ label: 'neutral', score: 0 }) as const;
const contestants: Record<string, (text: string) => unknown> = {
  'wink-nlp: tokens and tags': (text) => nlp.readDoc(text).tokens().out(nlp.its.pos),
  'moodwire: tokens, tags and aspects': (text) => extractor.extract(tokenizer.tokenize(text), noPolarity),
  "moodwire: the same, with the post's and each aspect's polarity": (text) => {
    const tokens = tokenizer.tokenize(text);
    return scorer.score(tokens, [], undefined, { withSpanJudge: (towards) => extractor.extract(tokens, towards) });
  },
};

// The timed tweets are not the ones that warmed the caches.
const sets = [tweets.slice(WARM_UP_POSTS, WARM_UP_POSTS + TIMED_POSTS), airline];
const rates = Object.entries(contestants).map(([name, run]) => {
  tweets.slice(0, WARM_UP_POSTS).forEach(run);
  return [name, ...sets.map((texts) => Math.round(texts.length / cpuSeconds(() => texts.forEach(run))))];
});
console.log(table([['tweets a second', 'Stanford', 'airline'], ...rates]));

const times = DISCOVERY_SIZES.map((size) => {
  const seconds = cpuSeconds(() => {
    const summarizer = new AspectSummarizer({ scorer });
    for (const text of tweets.slice(0, size)) summarizer.add({ text });
    summarizer.report();
  });
  return [size, seconds.toFixed(1), ((1e6 * seconds) / size).toFixed(0)];
});
console.log(table([['discovery: posts', 'seconds', 'µs a post'], ...times]));
