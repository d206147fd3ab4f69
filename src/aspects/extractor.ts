import { PLAIN_READING, type Reading, type Target } from '../scoring/readings.js';
import type { SpanJudge } from '../scoring/scorer.js';
import { lazy } from '../text/libraries.js';
import type { Tokens } from '../text/tokens.js';
import { isAspect, isBorneOut } from './aspectness.js';
import { ForeignAspects } from './foreign.js';
import { type AspectOptions, MentionFinder } from './mentions.js';
import { judge } from './opinion/judge.js';
import { isAbout } from './owners.js';
import type { Mention } from './syntax/phrase.js';
import type { Sentence } from './syntax/sentence.js';
import type { AspectVerdict } from './verdict.js';

/** Says what one post praises and blames. The result depends on nothing but the post, the topics and the models. */
export class AspectExtractor {
  /** Made for the first foreign post that a model scores. */
  readonly foreign: () => ForeignAspects;
  private readonly finder: MentionFinder;
  private readonly trustsTargets: boolean;
  private readonly topicsWithLists: Set<string | undefined>;

  constructor(options: AspectOptions = {}) {
    this.foreign = lazy(() => new ForeignAspects(options.topics?.aspects ?? []));
    this.trustsTargets = options.targetModel !== undefined;
    this.topicsWithLists = new Set(options.topics?.aspects.map(({ topic }) => topic));
    this.finder = new MentionFinder(options, { isHasty: !this.trustsTargets });
  }

  /** With `namesOwners`, each aspect lists its topics. One that is about none of the reading's topics is left out. */
  extract(tokens: Tokens, towards: SpanJudge, reading = PLAIN_READING, namesOwners = false): AspectVerdict[] {
    const { targets } = reading;
    const hasList = ({ topic }: Target): boolean => this.topicsWithLists.has(topic);
    if (targets.length < 2 || !targets.some(hasList)) return this.find(tokens, towards, reading, namesOwners);
    // One topic's own list must not rename or take another's aspects, so each such topic has the post read for itself.
    return [targets.filter((target) => !hasList(target)), ...targets.filter(hasList).map((target) => [target])]
      .filter((some) => some.length > 0)
      .flatMap((some) => this.find(tokens, towards, { ...reading, targets: some }, namesOwners));
  }

  private find(tokens: Tokens, towards: SpanJudge, reading: Reading, namesOwners: boolean): AspectVerdict[] {
    const aspects: AspectVerdict[] = [];
    const visit = (sentence: Sentence, mentions: Mention[]): void => {
      for (const mention of mentions) {
        if (!isAspect(sentence, mention) && !(this.trustsTargets && mention.source === 'target')) continue;
        const owners = reading.targets.filter((target) => isAbout(sentence, mention, target));
        if (owners.length === 0 && reading.targets.length > 0) continue;
        const { label, score } = judge(sentence, mention, towards);
        if (!isBorneOut(mention, label)) continue;
        const [start, end] = [
          tokens.start[sentence.offset + mention.first],
          tokens.end[sentence.offset + mention.end - 1],
        ];
        const aspect = mention.name;
        if (namesOwners) aspects.push({ aspect, start, end, label, score, topics: owners.map(({ topic }) => topic) });
        else aspects.push({ aspect, start, end, label, score });
      }
    };
    this.finder.find(tokens, reading, visit);
    return aspects;
  }
}
