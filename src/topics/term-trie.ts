import type { Tokens } from '../text/tokens.js';
import type { Finds } from './finds.js';
import { END_OF_LIST, TermSymbols } from './term-symbols.js';
import { isInnerHyphen, keysOfTerm } from './word-keys.js';

const NONE = -1;

/** Terms as paths of symbols, so that one walk from a word finds every term that starts there. Its nodes are numbers. */
export class TermTrie {
  private readonly symbols: TermSymbols;
  /** By symbol, the node that it starts. */
  private readonly firstNodes: number[] = [];
  /** By node, and then by symbol. */
  private readonly nextNodes: (Map<number, number> | undefined)[] = [];
  /** By node, a bit for each symbol that may follow, by its lowest five. It spares most look-ups. */
  private readonly followers: number[] = [];
  private readonly isTerm: boolean[] = [];

  constructor(topicCount: number) {
    this.symbols = new TermSymbols(topicCount);
  }

  /** Terms are numbered below this. */
  get size(): number {
    return this.isTerm.length;
  }

  /** Returns the term's number, which is the same for all that match alike. */
  add(text: string, isPrefix: boolean): number {
    const keys = keysOfTerm(text);
    let node = NONE;
    for (const [index, key] of keys.entries()) {
      const symbol = this.symbols.add(key, isPrefix && index === keys.length - 1);
      this.firstNodes[symbol] ??= NONE;
      if (node !== NONE) node = this.extend(node, symbol);
      else if (this.firstNodes[symbol] !== NONE) node = this.firstNodes[symbol];
      else node = this.firstNodes[symbol] = this.newNode();
    }
    if (node === NONE) node = this.newNode();
    this.isTerm[node] = true;
    return node;
  }

  search(tokens: Tokens, finds: Finds): void {
    const { symbols, firstNodes } = this;
    symbols.begin(tokens);
    const { lists } = symbols;
    finds.clear();
    for (let index = 0; index < tokens.count; index++) {
      for (let at = symbols.listOf(tokens, index); lists[at] !== END_OF_LIST; at++)
        if (firstNodes[lists[at]] !== NONE) this.walk(firstNodes[lists[at]], tokens, index, index + 1, finds);
    }
  }

  private walk(node: number, tokens: Tokens, first: number, end: number, finds: Finds): void {
    if (this.isTerm[node]) finds.add(node, first, end);
    const followers = this.followers[node];
    if (followers === 0 || end === tokens.count) return;
    const next = isInnerHyphen(tokens, end) ? end + 1 : end;
    const { lists } = this.symbols;
    for (let at = this.symbols.listOf(tokens, next); lists[at] !== END_OF_LIST; at++) {
      const child = followers & (1 << lists[at]) ? this.nextNodes[node]?.get(lists[at]) : undefined;
      if (child !== undefined) this.walk(child, tokens, first, next + 1, finds);
    }
  }

  private extend(node: number, symbol: number): number {
    const children = this.nextNodes[node] ?? new Map<number, number>();
    const child = children.get(symbol) ?? this.newNode();
    this.nextNodes[node] = children.set(symbol, child);
    this.followers[node] |= 1 << symbol;
    return child;
  }

  /** A number that no word of a post is ever found under. */
  newNode(): number {
    this.nextNodes.push(undefined);
    this.followers.push(0);
    return this.isTerm.push(false) - 1;
  }
}
