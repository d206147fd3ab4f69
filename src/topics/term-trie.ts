import { CharClass, CLASS_OF } from '../text/characters.js';
import { lazy } from '../text/libraries.js';
import { Tokenizer } from '../text/tokenizer.js';
import type { Tokens } from '../text/tokens.js';
import { Find, Finds } from './finds.js';
import { isInsideWord } from './inside-word.js';
import { isAdjective, isLikeAdjective } from './like-adjective.js';
import { END_OF_LIST, type Respelling, SymbolReader, wordsOfHashtag } from './symbol-reader.js';
import { HASHTAG_OF_WORDS, type Manner, TermSymbols } from './term-symbols.js';
import { formsLanguageOf } from './word-forms.js';
import { isInnerHyphen, keysOfTerm } from './word-keys.js';

/** Rises with any change to what a query matches, so that kept posts are matched and indexed again. */
export const MATCHING_VERSION = 3;

const NONE = -1;

/** What ends at a node. A term in a script without spaces may turn out to lie inside another word. */
enum Ends {
  Nothing = 0,
  Term = 1,
  UnspacedTerm = 2,
  UnspacedPrefix = 3,
  LikeAdjective = 4,
}

const isOtherWord = (ends: Ends, tokens: Tokens, first: number, end: number): boolean =>
  ends === Ends.LikeAdjective
    ? isAdjective(tokens, first)
    : isInsideWord(tokens, first, end, ends === Ends.UnspacedPrefix);

const hashtagTokenizer = lazy(() => new Tokenizer());

/** Terms as paths of symbols, so that one walk from a word finds every term that starts there. Its nodes are numbers. */
export class TermTrie {
  private readonly symbols: TermSymbols;
  private readonly english: SymbolReader;
  private readonly readers = new Map<string, SymbolReader>();
  private inHashtag: { reader: SymbolReader; finds: Finds } | undefined;
  /** By symbol, the node that it starts. */
  private readonly firstNodes: number[] = [NONE];
  /** By node, and then by symbol. */
  private readonly nextNodes: (Map<number, number> | undefined)[] = [];
  /** By node, a bit for each symbol that may follow, by its lowest five. It spares most look-ups. */
  private readonly followers: number[] = [];
  private readonly ends: Ends[] = [];

  constructor(
    topicCount: number,
    private readonly respell?: Respelling,
  ) {
    this.symbols = new TermSymbols(topicCount);
    this.english = new SymbolReader(this.symbols, 'en', respell);
  }

  /** Terms are numbered below this. */
  get size(): number {
    return this.ends.length;
  }

  /** Returns the term's number, which is the same for all that match alike. */
  add(text: string, { isPrefix, isExact }: Manner): number {
    const keys = keysOfTerm(text);
    let node = NONE;
    for (const [index, key] of keys.entries()) {
      const symbol = this.symbols.add(key, { isPrefix: isPrefix && index === keys.length - 1, isExact });
      this.firstNodes[symbol] ??= NONE;
      if (node !== NONE) node = this.extend(node, symbol);
      else if (this.firstNodes[symbol] !== NONE) node = this.firstNodes[symbol];
      else node = this.firstNodes[symbol] = this.newNode();
    }
    if (node === NONE) node = this.newNode();
    const firstKey = keys[0]?.[0] ?? '';
    if (CLASS_OF[firstKey.charCodeAt(0)] === CharClass.Unspaced)
      this.ends[node] = isPrefix ? Ends.UnspacedPrefix : Ends.UnspacedTerm;
    else this.ends[node] = keys.length === 1 && isLikeAdjective(firstKey) ? Ends.LikeAdjective : Ends.Term;
    return node;
  }

  /** `lang` is the post's, and says which forms its words may take. */
  search(tokens: Tokens, finds: Finds, lang: string | undefined): void {
    this.searchWith(lang === 'en' ? this.english : this.readerOf(formsLanguageOf(lang)), tokens, finds);
  }

  private readerOf(lang: string): SymbolReader {
    const reader = this.readers.get(lang) ?? new SymbolReader(this.symbols, lang, this.respell);
    this.readers.set(lang, reader);
    return reader;
  }

  private searchWith(reader: SymbolReader, tokens: Tokens, finds: Finds): void {
    const { firstNodes } = this;
    reader.begin(tokens);
    const { lists } = reader;
    finds.clear();
    for (let index = 0; index < tokens.count; index++) {
      for (let at = reader.listOf(tokens, index); lists[at] !== END_OF_LIST; at++) {
        if (firstNodes[lists[at]] !== NONE) this.walk(firstNodes[lists[at]], reader, tokens, index, index + 1, finds);
        else if (lists[at] === HASHTAG_OF_WORDS) this.searchHashtag(tokens, index, finds);
      }
    }
  }

  /** Such a hashtag is often a whole headline. */
  private searchHashtag(tokens: Tokens, index: number, finds: Finds): void {
    this.inHashtag ??= { reader: new SymbolReader(this.symbols, ''), finds: new Finds(this.size) };
    const { reader, finds: inner } = this.inHashtag;
    this.searchWith(reader, hashtagTokenizer().tokenize(wordsOfHashtag(tokens, index)), inner);
    for (let at = 0; at < inner.length; at += Find.Size) finds.add(inner.list[at], index, index + 1);
  }

  private walk(node: number, reader: SymbolReader, tokens: Tokens, first: number, end: number, finds: Finds): void {
    const ends = this.ends[node];
    if (ends === Ends.Term || (ends !== Ends.Nothing && !isOtherWord(ends, tokens, first, end)))
      finds.add(node, first, end);
    const followers = this.followers[node];
    if (followers === 0 || end === tokens.count) return;
    const next = isInnerHyphen(tokens, end) ? end + 1 : end;
    const { lists } = reader;
    for (let at = reader.listOf(tokens, next); lists[at] !== END_OF_LIST; at++) {
      const child = followers & (1 << lists[at]) ? this.nextNodes[node]?.get(lists[at]) : undefined;
      if (child !== undefined) this.walk(child, reader, tokens, first, next + 1, finds);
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
    return this.ends.push(Ends.Nothing) - 1;
  }
}
