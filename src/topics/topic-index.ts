import { accountsOf } from './accounts.js';
import { type Condition, type NumberedTopic, triggersOf } from './condition.js';
import { namesOf, soughtTerms } from './names.js';
import type { Nearness } from './nearness.js';
import { parseQuery, type Query, type Term } from './query.js';
import { TermTrie } from './term-trie.js';

export interface TopicDefinition {
  name: string;
  query: string | Query;
  group?: string;
  /** Its own. */
  accounts?: readonly string[];
  /** Takes every term for a name, even one such as "delayed". */
  isAllNames?: boolean;
}

/** Topics with their terms numbered, and filed under the terms that make them worth testing. */
export class TopicIndex {
  readonly trie: TermTrie;
  /** By term. */
  readonly woken: (NumberedTopic[] | undefined)[];
  readonly alwaysAwake: NumberedTopic[] = [];
  /** A fact is numbered like a term, and is found where it is true of the post. */
  readonly facts = new Map<string, number>();
  /** So is each NEAR, which is found where its two sides are too far apart. */
  readonly nears = new Map<number, Nearness>();
  private readonly numbers = new Map<Term, number>();
  private readonly uses: number[] = [];

  constructor(definitions: readonly TopicDefinition[]) {
    this.trie = new TermTrie(definitions.length);
    const topics = definitions.map(({ name, group, accounts: own, isAllNames, query: given }, order): NumberedTopic => {
      const query = typeof given === 'string' ? parseQuery(given) : given;
      const condition = this.number(query);
      const named = isAllNames ? soughtTerms(query) : namesOf(query);
      const [names, accounts] = [this.numbered(named), accountsOf(named, own)];
      return { order, name, condition, group, accounts, names, testedPost: 0 };
    });
    this.woken = Array.from({ length: this.trie.size });
    for (const topic of topics) {
      const triggers = triggersOf(topic.condition, this.uses);
      if (!triggers) this.alwaysAwake.push(topic);
      for (const term of new Set(triggers)) {
        if (this.woken[term]) this.woken[term].push(topic);
        else this.woken[term] = [topic];
      }
    }
    this.numbers.clear();
  }

  private numbered(terms: Term[]): Set<number> {
    return new Set(terms.map((term) => this.numbers.get(term) as number));
  }

  private number(query: Query): Condition {
    if (query.kind === 'not') return { kind: 'not', operand: this.number(query.operand) };
    if (query.kind === 'fact') {
      const fact = this.facts.get(query.key) ?? this.trie.newNode();
      this.facts.set(query.key, fact);
      // Most posts share a language, so a word is the better thing to wake a topic by.
      this.uses[fact] = Number.POSITIVE_INFINITY;
      return fact;
    }
    if (query.kind === 'term') {
      const term = this.trie.add(query.text, query);
      this.numbers.set(query, term);
      this.uses[term] = (this.uses[term] ?? 0) + 1;
      return term;
    }
    const operands = query.operands.map((operand) => this.number(operand));
    if (query.kind !== 'near') return { kind: query.kind, operands };
    const tooFar = this.trie.newNode();
    const [left, right] = query.operands.map((side) => this.numbered(soughtTerms(side)));
    this.nears.set(tooFar, { sides: [left, right], mostBetween: query.mostBetween });
    return { kind: 'and', operands: [...operands, { kind: 'not', operand: tooFar }] };
  }
}
