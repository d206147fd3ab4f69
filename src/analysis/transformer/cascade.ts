import type { AspectPlace } from '../../aspects/foreign.js';
import { mergedAspects } from '../../aspects/verdict.js';
import { probabilitiesOf, verdictOf } from '../../scoring/learned/logits.js';
import type { Probabilities } from '../../scoring/scorer.js';
import { roundScore } from '../../scoring/verdict.js';
import type { TopicsFile } from '../../topics/topics-file.js';
import type { Analyzer } from '../analyzer.js';
import type { BatchAnalyzer, PostText } from '../batch-analyzer.js';
import {
  type Analysis,
  type DraftAnalysis,
  type ExplainedAnalysis,
  flattened,
  type PostExplanation,
  type Stage,
} from '../scored-post.js';
import type { Judgement } from './classifier.js';
import { decidingWords } from './deciding-words.js';
import { type Asked, answerTo, type Referral, referralOf } from './referral.js';
import type { SecondStage } from './second-stage.js';

const NOTHING_ASKED: Referral = { passages: [], post: undefined, topics: [] };

const stageOf = (question: unknown): Stage => (question ? 'transformer' : 'learned');

function roundedProbabilities(logits: Float64Array): Probabilities {
  const { positive, neutral, negative } = probabilitiesOf(logits);
  return { positive: roundScore(positive), neutral: roundScore(neutral), negative: roundScore(negative) };
}

function revise(analysis: DraftAnalysis, referral: Referral, judgements: Judgement[]): void {
  const logitsOf = (asked: Asked): Float64Array => Float64Array.from(answerTo(asked, judgements).logits);
  const logits = referral.post && logitsOf(referral.post);
  if (logits) Object.assign(analysis, verdictOf(logits));
  analysis.emotion = judgements[0]?.[analysis.label === 'negative' ? 'joyless' : 'emotion'];
  analysis.topics = analysis.topics.map((verdict, index) => {
    const asked = referral.topics[index];
    if (asked) return { ...verdict, ...verdictOf(logitsOf(asked)) };
    // A foreign post that holds nothing but the brand's own words.
    return logits && verdict.label === 'unscored' ? { ...verdict, label: 'neutral', score: 0 } : verdict;
  });
  const { explanation } = analysis;
  if (!explanation) return;
  explanation.stage = stageOf(logits);
  if (analysis.topics.length > 0)
    explanation.topic_stages = Object.fromEntries(
      analysis.topics.map(({ topic }, at) => [topic, stageOf(referral.topics[at])]),
    );
  if (!logits) return;
  explanation.probabilities = roundedProbabilities(logits);
  delete explanation.reason;
}

/** In a foreign post, an aspect takes the verdict towards its topic. */
function addAspects(analysis: DraftAnalysis, places: readonly AspectPlace[][]): void {
  const { topics } = analysis;
  const aspects = topics.flatMap(({ topic, label, score }, at) =>
    label === 'unscored'
      ? []
      : places[at].map((place) => ({ ...place, label, score, ...(topics.length > 1 && { topics: [topic] }) })),
  );
  if (aspects.length > 0) analysis.aspects = mergedAspects(aspects);
}

/** `learned` first, and then a transformer for what it is unsure of and for other languages. */
export class Cascade implements BatchAnalyzer {
  constructor(
    private readonly first: Analyzer,
    private readonly second: SecondStage,
  ) {}

  get topics(): TopicsFile | undefined {
    return this.first.topics;
  }

  watch(topics: TopicsFile): void {
    this.first.watch(topics);
  }

  rest(isResting: boolean): void {
    this.second.pool.rest(isResting);
  }

  async analyzeBatch(posts: readonly PostText[], explains?: boolean): Promise<Analysis[]> {
    const referrals: Referral[] = [];
    const aspectPlaces: (AspectPlace[][] | undefined)[] = [];
    const analyses = posts.map((post) =>
      this.first.analyze(post, {
        explains,
        withGrounds: (grounds, analysis) => {
          referrals.push(
            this.canRead(analysis) ? referralOf(grounds, this.second, 'explanation' in analysis) : NOTHING_ASKED,
          );
          aspectPlaces.push(grounds.aspectPlaces);
        },
      }),
    );
    const judgements = await this.second.pool.judge(referrals.flatMap(({ passages }) => passages));
    let taken = 0;
    for (const [index, referral] of referrals.entries()) {
      const own = judgements.slice(taken, taken + referral.passages.length);
      taken += own.length;
      revise(analyses[index], referral, own);
      if (analyses[index].explanation) await this.addDecidingWords(analyses[index], referral, own);
      const places = aspectPlaces[index];
      if (places) addAspects(analyses[index], places);
    }
    return analyses;
  }

  async explain(post: PostText): Promise<ExplainedAnalysis> {
    return flattened((await this.analyzeBatch([post], true))[0]);
  }

  private async addDecidingWords(analysis: DraftAnalysis, referral: Referral, judgements: Judgement[]): Promise<void> {
    const explanation = analysis.explanation as PostExplanation;
    for (const [at, asked] of [referral.post, ...referral.topics].entries()) {
      if (!asked?.trials) continue;
      const words = await decidingWords(asked.trials, answerTo(asked, judgements), this.second.pool);
      if (at === 0) explanation.tokens = words;
      else explanation.topic_tokens = { ...explanation.topic_tokens, [analysis.topics[at - 1].topic]: words };
    }
  }

  /** A foreign language that has no name is tried only by a model that reads many. */
  private canRead({ label, lang: named }: Analysis): boolean {
    const lang = label === 'unscored' ? named : 'en';
    const { languages } = this.second;
    return !languages || (lang === undefined ? languages.length > 1 : languages.includes(lang));
  }
}
