import type { AspectExtractor } from '../aspects/extractor.js';
import type { AspectPlace } from '../aspects/foreign.js';
import { type AspectVerdict, mergedAspects } from '../aspects/verdict.js';
import type { Bases } from '../scoring/bases.js';
import { type SentimentModel, scorerOf } from '../scoring/load-scorer.js';
import type { Scorer } from '../scoring/scorer.js';
import { Tokenizer } from '../text/tokenizer.js';
import { TokenKind, type Tokens } from '../text/tokens.js';
import type { TopicsFile } from '../topics/topics-file.js';
import { type BatchAnalyzer, type PostText, writerOf } from './batch-analyzer.js';
import { type Analysis, type DraftAnalysis, type ExplainedAnalysis, flattened } from './scored-post.js';

const NO_HITS: readonly never[] = [];

export interface AnalyzerOptions {
  /** What results give as their `model`. By default, the model's kind. */
  name?: string;
  topics?: TopicsFile;
  /** Without it, no aspects are found. Where there are topics, they are found only in the posts that match one. */
  extractorFor?: (topics?: TopicsFile) => AspectExtractor;
  /** Whose drivers are worked out. By default, those of every post that matches a topic or takes a side. */
  drivers?: 'all' | 'matched' | 'none';
  explains?: boolean;
}

/** What an analysis rests on, for a model that builds on it. */
export interface Grounds {
  tokens: Tokens;
  bases: Bases;
  /** In a foreign post, for each hit, where the user's own aspects are named. */
  aspectPlaces?: AspectPlace[][];
}

interface Wishes {
  explains?: boolean;
  /** The tokens are good until it returns. */
  withGrounds?(grounds: Grounds, analysis: Analysis): void;
}

const NO_WISHES: Wishes = {};

/** Everything that a word-list model works out from a post's text, on one set of tokens and with no waiting. */
export class Analyzer implements BatchAnalyzer {
  private readonly tokenizer = new Tokenizer();
  topics: TopicsFile | undefined;
  private scorer: Scorer;
  private extractor: AspectExtractor | undefined;

  constructor(
    private readonly model: SentimentModel,
    private readonly options: AnalyzerOptions = {},
  ) {
    this.topics = options.topics;
    this.scorer = scorerOf(model, this.topics?.overrides, options.name);
    this.extractor = options.extractorFor?.(this.topics);
  }

  watch(topics: TopicsFile): void {
    const extractor = this.options.extractorFor?.(topics);
    this.scorer = scorerOf(this.model, topics.overrides, this.options.name);
    this.extractor = extractor;
    this.topics = topics;
  }

  analyzeBatch(posts: readonly PostText[]): Analysis[] {
    return posts.map((post) => this.analyze(post));
  }

  analyze(post: PostText, { explains = this.options.explains, withGrounds } = NO_WISHES): DraftAnalysis {
    const { scorer, extractor } = this;
    const tokens = this.tokenizer.tokenize(post.text);
    const language = scorer.languageOf(tokens, post.lang);
    const hits = this.topics?.matcher.match(tokens, post, language) ?? NO_HITS;
    const finder = hits.length > 0 || !this.topics ? extractor : undefined;
    let aspects: AspectVerdict[] | undefined;
    const { label, score, lang, topics, quoted, drivers, explanation, bases } = scorer.score(tokens, hits, post.lang, {
      language,
      writer: writerOf(post),
      drivers: this.options.drivers ?? 'all',
      explanation: explains,
      bases: withGrounds !== undefined,
      withSpanJudge:
        finder &&
        ((towards, reading) => {
          const found = finder.extract(tokens, towards, reading, hits.length > 1);
          if (aspects) for (const aspect of found) aspects.push(aspect);
          else aspects = found;
        }),
    });
    const analysis: DraftAnalysis = {
      label,
      score,
      topics,
      model: scorer.name,
      made_by: undefined,
      lang,
      drivers: drivers?.length ? drivers : undefined,
      hashtags: undefined,
      mentions: undefined,
      urls: undefined,
      aspects: aspects?.length ? (hits.length > 1 ? mergedAspects(aspects) : aspects) : undefined,
    };
    addEntities(analysis, tokens);
    if (quoted) analysis.quoted = quoted;
    if (explanation) analysis.explanation = explanation;
    if (!bases) return analysis;
    const foreign = language.isForeign ? finder?.foreign() : undefined;
    const aspectPlaces =
      foreign && hits.map(({ topic }, at) => foreign.placesIn(tokens, lang, topic, bases.topics[at].unread));
    withGrounds?.({ tokens, bases, aspectPlaces }, analysis);
    return analysis;
  }

  explain(post: PostText): ExplainedAnalysis {
    return flattened(this.analyze(post, { explains: true }));
  }
}

function withItem(list: string[] | undefined, item: string): string[] {
  if (!list) return [item];
  list.push(item);
  return list;
}

function addEntities(analysis: DraftAnalysis, tokens: Tokens): void {
  for (let index = 0; index < tokens.count; index++) {
    const kind = tokens.kind[index];
    if (kind === TokenKind.Hashtag) analysis.hashtags = withItem(analysis.hashtags, tokens.slice(index).slice(1));
    else if (kind === TokenKind.Mention) analysis.mentions = withItem(analysis.mentions, tokens.slice(index).slice(1));
    else if (kind === TokenKind.Url) analysis.urls = withItem(analysis.urls, tokens.slice(index));
  }
}
