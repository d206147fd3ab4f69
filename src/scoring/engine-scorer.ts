import type { Tokens } from '../text/tokens.js';
import type { Override, TopicHit } from '../topics/topic.js';
import { basisOf } from './bases.js';
import { mergedDrivers } from './driver.js';
import type { Engine } from './engine.js';
import { explanationOf, topicShares, unscoredExplanation } from './explanation.js';
import { type Language, LanguageJudge } from './language/judge.js';
import { Marks } from './marks.js';
import { OverrideMatcher } from './overrides.js';
import { hasComment, isAddressed, isAnnouncement, type Quote, quotedOf, quoteIn } from './quotes.js';
import { PLAIN_READING, type Reading, readsAsWhole, type Scene, topicReadings } from './readings.js';
import type { Driver, Extras, PostVerdict, Scorer, SpanJudge, TokenShare } from './scorer.js';
import type { TopicVerdict, Verdict } from './verdict.js';

const NONE: readonly never[] = [];
const NO_EXTRAS: Extras = {};
const UNSCORED: Verdict = { label: 'unscored', score: null };

/** What all models do alike: other languages, quotes, watched names, overrides and explanations. */
export class EngineScorer implements Scorer {
  private readonly language = new LanguageJudge();
  private readonly marks = new Marks();
  private readonly overrides: OverrideMatcher | undefined;
  private readonly towards: SpanJudge = (first, end) => this.engine.towardsSpan(first, end);

  constructor(
    readonly name: string,
    private readonly engine: Engine,
    overrides: readonly Override[] = NONE,
  ) {
    this.overrides = overrides.length > 0 ? new OverrideMatcher(overrides) : undefined;
  }

  score(tokens: Tokens, hits: readonly TopicHit[] = NONE, tag?: string, extras = NO_EXTRAS): PostVerdict {
    const { engine } = this;
    const { lang, isForeign } = extras.language ?? this.languageOf(tokens, tag);
    const overrides = this.overrides?.find(tokens, lang) ?? NONE;
    const quote = quoteIn(tokens);
    let whole = overrides.length > 0 ? { ...PLAIN_READING, overrides } : PLAIN_READING;
    if (quote && this.isAnswered(tokens, quote, whole, isForeign)) whole = { ...whole, unread: [quote] };
    const { label, score } = isForeign ? UNSCORED : this.read(tokens, whole);
    const post: PostVerdict = {
      label,
      score,
      lang,
      topics: NONE,
      quoted: quote && quotedOf(tokens, quote),
      drivers: undefined,
      explanation: undefined,
      bases: undefined,
    };
    if (extras.bases) post.bases = { post: basisOf(tokens, whole, isForeign ? undefined : engine), topics: [] };
    if (extras.explanation)
      post.explanation = isForeign ? unscoredExplanation(lang) : explanationOf(engine, tokens, this.marks);
    if (!isForeign) {
      const { drivers = 'none' } = extras;
      if (hits.length > 0 ? drivers !== 'none' : drivers === 'all' && label !== 'neutral')
        post.drivers = engine.drivers();
      if (hits.length === 0) extras.withSpanJudge?.(this.towards, whole);
    }
    if (hits.length > 0)
      this.addTopics(post, { tokens, lang, isForeign, writer: extras.writer, quote, whole }, hits, extras);
    return post;
  }

  languageOf(tokens: Tokens, tag?: string): Language {
    return this.language.languageOf(tokens, tag);
  }

  /** Whether the author answers the quoted words, and does not pass them on. Then only the answer is read. */
  private isAnswered(tokens: Tokens, quote: Quote, whole: Reading, isForeign: boolean): boolean {
    if (!hasComment(tokens, quote)) return false;
    if (isAnnouncement(tokens, quote) || isAddressed(tokens, quote)) return true;
    return !isForeign && this.read(tokens, { ...whole, unread: [quote] }).label === 'negative';
  }

  private addTopics(post: PostVerdict, scene: Scene, hits: readonly TopicHit[], extras: Extras): void {
    const { engine } = this;
    const { tokens, isForeign, whole } = scene;
    const { bases, explanation, drivers } = post;
    const verdicts = new Array<TopicVerdict>(hits.length);
    const ownDrivers: [Reading, Driver[]][] = [];
    let lastRead = whole;
    let ofReading: Verdict = post;
    for (const reading of topicReadings(scene, hits, this.overrides)) {
      if (!isForeign) {
        const toRead = readsAsWhole(reading, scene) ? whole : reading;
        this.marks.set(tokens.count, reading);
        if (toRead !== lastRead) ofReading = engine.read(tokens, this.marks);
        lastRead = toRead;
        if (drivers) ownDrivers.push([reading, toRead === whole ? drivers : engine.drivers()]);
        extras.withSpanJudge?.(this.towards, reading);
      }
      for (const target of reading.targets) {
        const isNamed = !isForeign && target.own.length > 0;
        const { label, score } = isNamed ? engine.towardsTopic(target) : ofReading;
        verdicts[target.place] = { topic: target.topic, label, score };
        if (bases) bases.topics[target.place] = basisOf(tokens, reading, isForeign ? undefined : engine, target);
        if (explanation && (isNamed || lastRead !== whole)) {
          // With no prototype, a topic may be called anything.
          explanation.topic_tokens ??= Object.create(null) as Record<string, TokenShare[]>;
          explanation.topic_tokens[target.topic] = topicShares(engine, tokens, this.marks, target);
        }
      }
    }
    post.topics = verdicts;
    if (drivers) post.drivers = mergedDrivers(drivers, ownDrivers);
  }

  private read(tokens: Tokens, reading: Reading): Verdict {
    this.marks.set(tokens.count, reading);
    return this.engine.read(tokens, this.marks);
  }
}
