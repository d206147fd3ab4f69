import { TokenKind, type Tokens } from '../text/tokens.js';
import { Find, Finds } from './finds.js';
import { listedTermOf } from './query.js';
import type { Respelling } from './symbol-reader.js';
import { TermTrie } from './term-trie.js';

const NONE: readonly never[] = [];

/** From token `first` to the one before `end`. */
export type Found<Meaning> = Meaning & { first: number; end: number };

/** An account or a site is no use of the word that it is named with. */
const isAddress = (kind: TokenKind): boolean =>
  kind === TokenKind.Mention || kind === TokenKind.Url || kind === TokenKind.Cashtag;

/** Finds listed words and phrases as a query would. Each is for all posts, or for those of its `topic`. */
export class PhraseFinder<Meaning extends { topic?: string }> {
  private readonly trie: TermTrie;
  private readonly finds: Finds;
  /** By term, and then by topic: the first that was listed. */
  private readonly meanings: Map<string | undefined, Meaning>[] = [];
  private readonly addresses = new Set<number>();

  constructor(entries: readonly [phrase: string, Meaning][], respell?: Respelling) {
    this.trie = new TermTrie(entries.length, respell);
    for (const [phrase, meaning] of entries) {
      const term = listedTermOf(phrase);
      const number = this.trie.add(term.text, term);
      if (/^[@$]|^\S+\.\w/.test(term.text)) this.addresses.add(number);
      this.meanings[number] ??= new Map();
      if (!this.meanings[number].has(meaning.topic)) this.meanings[number].set(meaning.topic, meaning);
    }
    this.finds = new Finds(this.trie.size);
  }

  /** Those for all posts, and those of `owner`. Of phrases that overlap, the first wins, then the longest, then a topic's own. */
  find(tokens: Tokens, lang: string | undefined, owner?: string): readonly Found<Meaning>[] {
    const { finds } = this;
    this.trie.search(tokens, finds, lang);
    if (finds.length === 0) return NONE;
    const found: Found<Meaning>[] = [];
    for (let at = 0; at < finds.length; at += Find.Size) {
      const [term, first, end] = [finds.list[at], finds.list[at + Find.First], finds.list[at + Find.End]];
      const meaning = this.meanings[term].get(owner) ?? this.meanings[term].get(undefined);
      if (!meaning || (isAddress(tokens.kind[first]) && !this.addresses.has(term))) continue;
      const last = found.at(-1);
      if (!last || first >= last.end) found.push({ ...meaning, first, end });
      else if (first === last.first && (end > last.end || (end === last.end && meaning.topic !== undefined)))
        found[found.length - 1] = { ...meaning, first, end };
    }
    return found;
  }
}
