import type { Post } from '../../formats/post.js';
import type { Reading } from '../../scoring/readings.js';
import type { Scorer, SpanJudge } from '../../scoring/scorer.js';
import { Tokenizer } from '../../text/tokenizer.js';
import { TokenKind, type Tokens } from '../../text/tokens.js';
import type { TopicsFile } from '../../topics/topics-file.js';
import { isBorneOut } from '../aspectness.js';
import { type AspectOptions, MentionFinder } from '../mentions.js';
import { judge } from '../opinion/judge.js';
import { isSubjective, type SentiWordNet } from '../opinion/subjectivity.js';
import { isAbout } from '../owners.js';
import { Collection } from './collection.js';
import { mentionCues, sentenceCues } from './cues.js';
import { compactItemsets } from './itemsets.js';
import { Sighting } from './sighting.js';

/** In Collection's units of size, which are about 50 bytes. */
const DEFAULT_CAPACITY = 1_500_000;

export interface CollectorOptions extends AspectOptions {
  /** Give it the topics file's overrides. */
  scorer: Scorer;
  topics?: TopicsFile;
  sentiWordNet?: SentiWordNet;
  capacity?: number;
}

/** Reads posts once, into a collection of all posts and one for each topic. Rare nouns are forgotten when it is full. */
export class AspectCollector {
  readonly whole = new Collection();
  readonly byTopic = new Map<string, Collection>();
  private readonly tokenizer = new Tokenizer();
  private readonly finder: MentionFinder;
  private size = 0;

  constructor(private readonly options: CollectorOptions) {
    this.finder = new MentionFinder(options);
  }

  add({ text, lang }: Pick<Post, 'text' | 'lang'>): void {
    const { scorer, topics } = this.options;
    const tokens = this.tokenizer.tokenize(text);
    const hits = topics?.matcher.match(tokens) ?? [];
    let readings = 0;
    scorer.score(tokens, hits, lang, {
      withSpanJudge: (towards, reading) => this.count(tokens, towards, reading, readings++ === 0),
    });
  }

  /** Of a post's readings, only the first counts among all posts. */
  private count(tokens: Tokens, towards: SpanJudge, reading: Reading, isFirst: boolean): void {
    const { targets } = reading;
    const { sentiWordNet, capacity = DEFAULT_CAPACITY } = this.options;
    const collections = [...targets.map(({ topic }) => this.collectionOf(topic)), ...(isFirst ? [this.whole] : [])];
    this.size -= sizeOf(collections);
    const handles = handlesIn(tokens);
    for (const collection of collections) collection.addPost(handles);
    this.finder.find(tokens, reading, (sentence, mentions) => {
      const cues = mentions.length > 0 ? sentenceCues(sentence, isSubjective(sentence, sentiWordNet)) : 0;
      const sightings: Sighting[] = [];
      for (const mention of mentions) {
        const verdict = judge(sentence, mention, towards);
        if (isBorneOut(mention, verdict.label))
          sightings.push(new Sighting(sentence, mention, verdict, cues | mentionCues(sentence, mention)));
      }
      const itemsets = compactItemsets(sentence);
      collections.forEach((collection, index) => {
        const target = targets.at(index);
        const own = target ? sightings.filter(({ mention }) => isAbout(sentence, mention, target)) : sightings;
        collection.addSentence(sentence.length, itemsets, own);
      });
    });
    this.size += sizeOf(collections);
    if (this.size > capacity) this.shrinkTo(capacity / 2);
  }

  private collectionOf(topic: string): Collection {
    const collection = this.byTopic.get(topic) ?? new Collection();
    this.byTopic.set(topic, collection);
    return collection;
  }

  private shrinkTo(size: number): void {
    const collections = [this.whole, ...this.byTopic.values()];
    for (let count = 1; this.size > size; count *= 2) {
      for (const collection of collections) collection.forgetRare(count);
      this.size = sizeOf(collections);
    }
  }
}

const sizeOf = (collections: Collection[]): number => collections.reduce((sum, { size }) => sum + size, 0);

function handlesIn(tokens: Tokens): string[] {
  const handles: string[] = [];
  for (let index = 0; index < tokens.count; index++)
    if (tokens.kind[index] === TokenKind.Mention) handles.push(tokens.word(index).text.slice(1));
  return handles;
}
