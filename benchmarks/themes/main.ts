// `tsx benchmarks/themes/main.ts CORPORA`: how well themes agree with the complaint reasons that people gave the airline tweets.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { themesOf } from '../../src/insights/themes/themes.js';
import { indexWords } from '../../src/insights/themes/word-index.js';
import { Tokenizer } from '../../src/text/tokenizer.js';
import { TopicMatcher } from '../../src/topics/matcher.js';
import { seededRandom } from '../../src/training/aspects/random.js';
import { kMeans } from './k-means.js';
import { vectorsOf } from './vectors.js';

/** The method's thresholds were chosen on these, and the others were held out. */
const CHOSEN_ON = ['United', 'Delta', 'Virgin America'];
const K_MEANS_RUNS = 20;

interface Tweet {
  text: string;
  airline: string;
  negativereason: string;
}

function entropy(values: readonly unknown[]): number {
  const counts = new Map<unknown, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts.values()].reduce(
    (sum, count) => sum - (count / values.length) * Math.log(count / values.length),
    0,
  );
}

/** Normalised mutual information, over the tweets that were given a reason. */
function agreement(tweets: readonly Tweet[], groups: readonly unknown[]): number {
  const places = [...tweets.keys()].filter((place) => !['', "Can't Tell"].includes(tweets[place].negativereason));
  const apart = entropy(places.map((at) => groups[at])) + entropy(places.map((at) => tweets[at].negativereason));
  return (2 * (apart - entropy(places.map((at) => `${groups[at]}|${tweets[at].negativereason}`)))) / apart;
}

function plainAgreement(tweets: readonly Tweet[], clusterCount: number): number {
  const { posts, words } = indexWords(tweets);
  const counts = words.map((word) => word.posts.length);
  const vectors = vectorsOf(
    posts.map((post) => post.filter((word) => counts[word] >= 3)),
    counts,
  );
  const random = seededRandom();
  let sum = 0;
  for (let run = 0; run < K_MEANS_RUNS; run++) {
    const seeds = Array.from({ length: clusterCount }, () => Math.floor(random() * posts.length));
    sum += agreement(tweets, kMeans(vectors, words.length, seeds));
  }
  return sum / K_MEANS_RUNS;
}

const csv = gunzipSync(readFileSync(`${process.argv[2]}/us-airline/Tweets.csv.gz`)).toString();
const all = Papa.parse<Tweet>(csv, { header: true, skipEmptyLines: true }).data;
const tokenizer = new Tokenizer();
console.log('| Airline | Held out | Themes | k-means | In a theme | Names |\n| --- | --- | ---: | ---: | ---: | --- |');
for (const airline of new Set(all.map((tweet) => tweet.airline))) {
  const tweets = all.filter((tweet) => tweet.airline === airline);
  const themes = themesOf(tweets);
  const matcher = new TopicMatcher(themes.map(({ name, q }) => ({ name, query: q })));
  const groups = tweets.map(({ text }) => matcher.match(tokenizer.tokenize(text))[0]?.topic);
  const figures = [agreement(tweets, groups), plainAgreement(tweets, themes.length + 1)].map((each) => each.toFixed(3));
  const share = `${Math.round((100 * groups.filter(Boolean).length) / tweets.length)}%`;
  const names = themes.map(({ name }) => name).join('; ');
  console.log(`| ${[airline, CHOSEN_ON.includes(airline) ? 'no' : 'yes', ...figures, share, names].join(' | ')} |`);
}
