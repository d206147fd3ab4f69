import { DEFAULT_MODEL, wordModelOf } from './analysis/model-choice.js';
import { type AnalyzerSettings, loadAnalyzer, openAnalyzer, openUnshared } from './analysis/open-analyzer.js';
import type { Analysis, ExplainedAnalysis } from './analysis/scored-post.js';
import { AspectExtractor } from './aspects/extractor.js';
import { type AspectReport, AspectSummarizer } from './aspects/summary.js';
import { LatestPosts } from './batch/latest-posts.js';
import { type TopicTotals, totalsOf } from './batch/totals.js';
import { InputError } from './errors.js';
import type { Decoded, Post } from './formats/post.js';
import { type ReadOptions, readFiles } from './formats/read-files.js';
import { loadScorer } from './scoring/load-scorer.js';
import { loadTopicsFile, type TopicsFile, topicsFileIn } from './topics/topics-file.js';
import { YamlValue } from './topics/yaml-value.js';

const BATCH_POSTS = 256;

export interface ScorerOptions {
  /** `learned`, which is the default, `deep`, `classic`, a model from `moodwire train`, or an ONNX classifier's folder. */
  model?: string;
  /** The most threads for a transformer, each with its own copy. By default one a core, within the memory. */
  modelThreads?: number;
  /** The path of a topics file, or the topics themselves. A topic's query defaults to its name. */
  topics?: string | readonly { name: string; query?: string; group?: string }[];
  /** Whether to find aspects in posts that match a topic. On by default. */
  aspects?: boolean;
}

export interface PostScorer {
  score(post: string | Post): Analysis;
  /** The same, with the probabilities and each token's share. */
  explain(post: string | Post): ExplainedAnalysis;
}

export interface AsyncPostScorer {
  score(post: string | Post): Promise<Analysis>;
  /** The same results as one by one, and sooner. */
  scoreAll(posts: Iterable<string | Post>): Promise<Analysis[]>;
  explain(post: string | Post): Promise<ExplainedAnalysis>;
}

export type Posts = Iterable<string | Post> | AsyncIterable<string | Post>;

export interface ReadPostsOptions extends ReadOptions {
  /** Told of each row that cannot be read. Without it, such a row throws. */
  onReject?(row: { file: string; line: number; reason: string; detail: string }): void;
}

function asPost(post: string | Post): Post {
  if (typeof post === 'string') return { text: post };
  if (typeof post?.text === 'string') return post;
  throw new TypeError('a post is a string, or an object whose "text" is one');
}

async function* batchesOf(posts: Posts): AsyncGenerator<Decoded[]> {
  let rows: Decoded[] = [];
  for await (const post of posts) {
    // A copy, as a caller may fill in the same object again for its next post.
    if (rows.push({ kind: 'post', post: { ...asPost(post) } }) < BATCH_POSTS) continue;
    yield rows;
    rows = [];
  }
  yield rows;
}

function topicsOf({ topics }: ScorerOptions): TopicsFile | undefined {
  if (typeof topics === 'string') return loadTopicsFile(topics);
  return topics && topicsFileIn(YamlValue.of({ topics }, 'topics'));
}

function settingsOf(options: ScorerOptions): AnalyzerSettings {
  return { model: options.model ?? DEFAULT_MODEL, modelThreads: options.modelThreads, topics: topicsOf(options) };
}

/** Loads a model and topics once. Scoring is then synchronous, and gives what the commands and the stream give. */
export function createScorer(options: ScorerOptions = {}): PostScorer {
  const topics = topicsOf(options);
  const extractorFor = topics && options.aspects !== false ? () => new AspectExtractor({ topics }) : undefined;
  const analyzer = loadAnalyzer(options.model ?? DEFAULT_MODEL, { topics, extractorFor });
  return { score: (post) => analyzer.analyze(asPost(post)), explain: (post) => analyzer.explain(asPost(post)) };
}

/** Like `createScorer`, for any model: a transformer runs on other threads, and so answers asynchronously. */
export async function openScorer(options: ScorerOptions = {}): Promise<AsyncPostScorer> {
  const analyzer = await openUnshared({ ...settingsOf(options), aspects: options.aspects ?? true });
  const scoreAll = async (posts: Iterable<string | Post>): Promise<Analysis[]> => {
    if (typeof posts === 'string') throw new TypeError('scoreAll takes a list of posts; for one post, use score');
    return analyzer.analyzeBatch(Array.from(posts, asPost));
  };
  return {
    score: async (post) => (await scoreAll([post]))[0],
    scoreAll,
    explain: async (post) => analyzer.explain(asPost(post)),
  };
}

/** Streams the posts of files in any supported format. */
export async function* readPosts(
  files: string | readonly string[],
  options: ReadPostsOptions = {},
): AsyncGenerator<Post> {
  for await (const rows of readFiles([files].flat(), options)) {
    for (const row of rows) {
      if (row.kind === 'post') yield row.post;
      if (row.kind !== 'reject') continue;
      if (!options.onReject) throw new InputError(`${row.file}:${row.line}: ${row.detail}`);
      options.onReject(row);
    }
  }
}

/** Totals per topic, as `moodwire report` gives them. A repeated id counts once. */
export async function report(posts: Posts, options: ScorerOptions = {}): Promise<{ topics: TopicTotals[] }> {
  const analyzer = await openAnalyzer({ ...settingsOf(options), drivers: 'none' });
  return { topics: (await totalsOf(batchesOf(posts), analyzer)).topics };
}

/** What is praised and blamed, as `moodwire aspects` gives it. */
export async function summarizeAspects(posts: Posts, options: ScorerOptions = {}): Promise<AspectReport> {
  const topics = topicsOf(options);
  const summarizer = new AspectSummarizer({
    scorer: loadScorer(wordModelOf(options.model ?? DEFAULT_MODEL), topics?.overrides),
    topics,
  });
  const latest = new LatestPosts();
  try {
    for await (const post of posts) latest.add({ kind: 'post', post: asPost(post) }, Date.now());
    for (const post of latest.posts()) summarizer.add(post);
  } finally {
    latest.close();
  }
  return summarizer.report();
}
