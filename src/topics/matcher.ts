import type { Tokens } from '../text/tokens.js';
import { holds, type NumberedTopic } from './condition.js';
import { factKeysOf, type PostFacts } from './facts.js';
import { Find, Finds } from './finds.js';
import { areNear, wordsBefore } from './nearness.js';
import type { TopicHit } from './topic.js';
import { type TopicDefinition, TopicIndex } from './topic-index.js';

const NONE: readonly never[] = [];
const NO_FACTS: PostFacts = {};

/** Finds the topics that a post is about, at a cost that depends on the post and not on the number of topics. */
export class TopicMatcher {
  private readonly index: TopicIndex;
  private readonly finds: Finds;
  private post = 0;

  constructor(definitions: readonly TopicDefinition[]) {
    this.index = new TopicIndex(definitions);
    this.finds = new Finds(this.index.trie.size);
  }

  /** The hits, in the order in which the topics were defined. A language that was told from the text outweighs the post's own. */
  match(tokens: Tokens, post?: PostFacts, { lang }: Pick<PostFacts, 'lang'> = post ?? NO_FACTS): readonly TopicHit[] {
    const { trie, woken, alwaysAwake } = this.index;
    if (trie.size === 0) return NONE;
    trie.search(tokens, this.finds, lang);
    const facts = post ? this.factsOf(post, lang) : NONE;
    const { list, length } = this.finds;
    let isAwake = alwaysAwake.length + facts.length > 0;
    for (let at = 0; at < length && !isAwake; at += Find.Size) isAwake = woken[list[at]] !== undefined;
    return isAwake ? this.hitsAmong(tokens, facts) : NONE;
  }

  /** Of the facts that some query asks after, those that are true of a post, by number. */
  factsOf(post: PostFacts, lang?: string): readonly number[] {
    const { facts } = this.index;
    return facts.size > 0 ? factKeysOf(post, lang).flatMap((key) => facts.get(key) ?? []) : NONE;
  }

  private hitsAmong(tokens: Tokens, facts: readonly number[]): TopicHit[] {
    const { finds } = this;
    const { woken, alwaysAwake, nears } = this.index;
    const isFound = facts.length + nears.size > 0 ? this.withOperators(tokens, facts) : finds.has;
    const matched: NumberedTopic[] = [];
    this.post++;
    this.test(alwaysAwake, matched, isFound);
    for (let at = 0; at < facts.length; at++) this.test(woken[facts[at]], matched, isFound);
    for (let at = 0; at < finds.length; at += Find.Size)
      if (finds.isLastOfItsTerm(at)) this.test(woken[finds.list[at]], matched, isFound);
    if (matched.length > 1) matched.sort((left, right) => left.order - right.order);
    return matched.map(({ name, names, group, accounts }) => ({
      topic: name,
      spans: finds.spansOf(names),
      group,
      accounts,
    }));
  }

  private withOperators(tokens: Tokens, facts: readonly number[]): (term: number) => boolean {
    let words: Int32Array | undefined;
    return (term) => {
      const nearness = this.index.nears.get(term);
      if (!nearness) return this.finds.has(term) || facts.includes(term);
      words ??= wordsBefore(tokens);
      return !areNear(nearness, this.finds, words);
    };
  }

  private test(topics: NumberedTopic[] | undefined, matched: NumberedTopic[], isFound: Finds['has']): void {
    if (!topics) return;
    for (const topic of topics) {
      if (topic.testedPost !== this.post && holds(topic.condition, isFound)) matched.push(topic);
      topic.testedPost = this.post;
    }
  }
}
