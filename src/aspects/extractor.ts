import type { SpanJudge } from '../scoring/scorer.js';
import type { Verdict } from '../scoring/verdict.js';
import type { Tokens } from '../text/tokens.js';
import type { TopicHit } from '../topics/topic.js';
import { isAspect, isBorneOut } from './aspectness.js';
import { type AspectOptions, MentionFinder } from './mentions.js';
import { judge } from './opinion/judge.js';
import { ownersOf } from './owners.js';
import type { Mention } from './syntax/phrase.js';
import type { Sentence } from './syntax/sentence.js';

type Hits = readonly TopicHit[];

/** `start` and `end` are UTF-16 offsets into the post's text. */
export interface AspectVerdict extends Verdict {
  aspect: string;
  start: number;
  end: number;
  /** Only in a post that matches several topics: those that this aspect belongs to. */
  topics?: string[];
}

/** Says what one post praises and blames. The result depends on nothing but the post, the topics and the models. */
export class AspectExtractor {
  private readonly finder: MentionFinder;
  private readonly trustsTargets: boolean;
  private readonly topicsWithLists: Set<string | undefined>;

  constructor(options: AspectOptions = {}) {
    this.trustsTargets = options.targetModel !== undefined;
    this.topicsWithLists = new Set(options.topics?.aspects.map(({ topic }) => topic));
    this.finder = new MentionFinder(options, { isHasty: !this.trustsTargets });
  }

  extract(tokens: Tokens, hits: Hits, towards: SpanJudge): AspectVerdict[] {
    const hasList = ({ topic }: TopicHit): boolean => this.topicsWithLists.has(topic);
    if (hits.length < 2 || !hits.some(hasList)) return this.find(tokens, hits, towards, hits);
    // One topic's own list must not rename or take another's aspects, so each such topic has the post read for itself.
    const merged = new Map<string, AspectVerdict>();
    for (const group of [hits.filter((hit) => !hasList(hit)), ...hits.filter(hasList).map((hit) => [hit])]) {
      for (const verdict of this.find(tokens, hits, towards, group)) {
        const topics = verdict.topics?.filter((name) => group.some(({ topic }) => topic === name)) ?? [];
        const key = `${verdict.start} ${verdict.end} ${verdict.aspect}`;
        if (topics.length > 0) merged.set(key, { ...verdict, topics: [...(merged.get(key)?.topics ?? []), ...topics] });
      }
    }
    return [...merged.values()].sort((a, b) => a.start - b.start);
  }

  private find(tokens: Tokens, hits: Hits, towards: SpanJudge, listsOf: Hits): AspectVerdict[] {
    const aspects: AspectVerdict[] = [];
    const visit = (sentence: Sentence, mentions: Mention[]): void => {
      for (const mention of mentions) {
        if (!isAspect(sentence, mention) && !(this.trustsTargets && mention.source === 'target')) continue;
        const { label, score } = judge(sentence, mention, towards);
        if (!isBorneOut(mention, label)) continue;
        const [start, end] = [
          tokens.start[sentence.offset + mention.first],
          tokens.end[sentence.offset + mention.end - 1],
        ];
        const aspect = mention.name;
        if (hits.length < 2) aspects.push({ aspect, start, end, label, score });
        else aspects.push({ aspect, start, end, label, score, topics: ownersOf(sentence, mention, hits) });
      }
    };
    this.finder.find(tokens, hits, visit, listsOf);
    return aspects;
  }
}
