import type { Polarity } from '../formats/aspects/annotated.js';
import type { Post } from '../formats/post.js';
import { WordNet } from '../formats/wordnet.js';
import type { Candidate } from './discovery/candidate.js';
import type { Collection } from './discovery/collection.js';
import { AspectCollector, type CollectorOptions } from './discovery/collector.js';
import { loadClassifier, selectAspects } from './discovery/select.js';
import { adjectiveType } from './opinion/adjective-types.js';
import type { OpinionUse } from './opinion/opinion-use.js';
import { relaxLabels } from './opinion/relaxation.js';
import { rankAspects } from './ranking.js';

const OPINIONS_PER_SIDE = 5;

export interface Opinion {
  /** "not" comes first where the word is mostly negated. */
  word: string;
  label: 'positive' | 'negative';
  /** From 1 to 3. */
  strength: number;
  count: number;
  /** The quality that it measures, where WordNet has one: `speed` for "slow". */
  type?: string;
}

/** The counts are of sentences. */
export interface AspectSummary extends Record<Polarity, number> {
  aspect: string;
  /** Sentences, those of the commonest side first. */
  examples: string[];
  /** The best example of each side. */
  praise?: string;
  blame?: string;
  /** The words most used of it, strongest first. */
  opinions: Opinion[];
}

export const mentionsOf = ({ positive, neutral, negative }: AspectSummary): number => positive + neutral + negative;

export interface CollectionSummary {
  /** The posts that could be scored. */
  posts: number;
  /** The most worth reading first. */
  aspects: AspectSummary[];
}

export interface AspectReport extends CollectionSummary {
  /** In the topics file's order. Absent without one. */
  topics?: (CollectionSummary & { topic: string })[];
}

export interface SummaryOptions extends CollectorOptions {
  /** Names of things, in lower case, that stand in for Wikipedia's titles beside WordNet's nouns. */
  titles?: ReadonlySet<string>;
}

/** Discovers what a collection of posts or reviews praises and blames, in one pass and in bounded memory. */
export class AspectSummarizer {
  private readonly collector: AspectCollector;
  private readonly wordNet = new WordNet();
  private readonly weights = loadClassifier();

  constructor(private readonly options: SummaryOptions) {
    this.collector = new AspectCollector(options);
  }

  /** A post cannot be taken back, so repeats, edits and deletes must be settled first. */
  add(post: Pick<Post, 'text' | 'lang'>): void {
    this.collector.add(post);
  }

  /** `top` limits each list of aspects. */
  report(top = Number.POSITIVE_INFINITY): AspectReport {
    const { whole, byTopic } = this.collector;
    const topics = this.options.topics?.names.map((topic) => {
      const collection = byTopic.get(topic);
      return { topic, ...(collection ? this.summarize(collection, top) : { posts: 0, aspects: [] }) };
    });
    return { ...this.summarize(whole, top), topics };
  }

  private readonly withType = (opinion: Opinion): Opinion => ({
    ...opinion,
    type: adjectiveType(this.wordNet, opinion.word.replace(/^not /, '')),
  });

  private summarize(collection: Collection, top: number): CollectionSummary {
    const isTitle = (name: string): boolean => this.options.titles?.has(name) || this.wordNet.uses(name, 'noun') > 0;
    const candidates = selectAspects(
      { collection, whole: this.collector.whole, isTitle },
      this.weights,
      this.options.targetModel !== undefined,
    );
    const sides = relaxLabels(
      candidates.flatMap(({ opinions }) => opinions ?? []),
      (word) => this.wordNet.related(word, 'antonyms'),
    );
    return {
      posts: collection.posts,
      aspects: rankAspects(candidates.map((candidate) => summaryOf(candidate, sides)))
        .slice(0, top)
        .map((summary) => ({ ...summary, opinions: summary.opinions.map(this.withType) })),
    };
  }
}

function summaryOf({ name, counts, quotes, opinions: uses }: Candidate, sides: Map<OpinionUse, number>): AspectSummary {
  const totals = { ...counts };
  const opinions: Opinion[] = [];
  const labelOf = (sign: number): Opinion['label'] => (sign > 0 ? 'positive' : 'negative');
  for (const [word, use] of uses ?? []) {
    const polarity = use.polarity || sides.get(use);
    if (!polarity) continue;
    const [plain, negated] = use.neutral;
    totals.neutral -= plain + negated;
    totals[labelOf(polarity)] += plain;
    totals[labelOf(-polarity)] += negated;
    const plainCount = use.count - use.negatedCount;
    if (use.negatedCount > plainCount)
      opinions.push({ word: `not ${word}`, label: labelOf(-polarity), strength: 1, count: use.negatedCount });
    else opinions.push({ word, label: labelOf(polarity), strength: Math.abs(polarity), count: plainCount });
  }
  const mostUsed = (label: Polarity): Opinion[] =>
    opinions
      .filter((opinion) => opinion.label === label && totals[label] > 0)
      .sort((a, b) => b.count - a.count)
      .slice(0, OPINIONS_PER_SIDE);
  const quoted = (label: Polarity): string[] => quotes.filter((quote) => quote.label === label).map(({ text }) => text);
  const [praise, blame] = [quoted('positive'), quoted('negative')];
  const sided = totals.positive > totals.negative ? [...praise, ...blame] : [...blame, ...praise];
  return {
    aspect: name,
    ...totals,
    examples: sided.length > 0 ? sided : quoted('neutral'),
    praise: praise[0],
    blame: blame[0],
    opinions: [...mostUsed('positive'), ...mostUsed('negative')].sort(
      (a, b) => b.strength - a.strength || b.count - a.count,
    ),
  };
}
