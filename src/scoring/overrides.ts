import { Tokenizer } from '../text/tokenizer.js';
import { NOT_INTERNED, TokenKind, type Tokens } from '../text/tokens.js';
import { spellingsOf, type Word } from '../text/word.js';
import { WordCodes, WordFacts } from '../text/word-cache.js';
import type { Override } from '../topics/topic.js';
import { plainForm } from './signals.js';

/** Where an override applies in a post: from token `first` to the one before `end`. */
export interface OverrideMatch extends Override {
  first: number;
  end: number;
}

interface Entry extends Override {
  forms: string[];
}

/** `sick` also covers `#sick` and `siiick`. */
function formsOf({ folded }: Word): string[] {
  const form = plainForm(folded);
  return form.length > 1 && form.startsWith('#') ? [form, form.slice(1)] : [form, ...spellingsOf(form)];
}

export class OverrideMatcher {
  private readonly byFirstForm = new Map<string, Entry[]>();
  private readonly forms = new WordFacts(formsOf);
  /** 1 for a word that some override starts with. Most words cost only this look-up. */
  private readonly opens = new WordCodes((tokens, index) =>
    Number(formsOf(tokens.word(index)).some((form) => this.byFirstForm.has(form))),
  );
  private readonly candidates = new WordFacts((word) => this.startingWith(word));
  /** Mentions and links have no id until one is asked for, and are seldom overridden. */
  private startsWithAddress = false;
  private readonly topics = new Set<string | undefined>();

  constructor(overrides: readonly Override[]) {
    const tokenizer = new Tokenizer();
    for (const override of overrides) {
      this.topics.add(override.topic);
      const tokens = tokenizer.tokenize(override.phrase);
      this.startsWithAddress ||= tokens.wordId[0] === NOT_INTERNED;
      const forms = Array.from({ length: tokens.count }, (_, index) => plainForm(tokens.word(index).folded));
      this.byFirstForm.set(forms[0], [...(this.byFirstForm.get(forms[0]) ?? []), { ...override, forms }]);
    }
  }

  hasOwn(topic: string): boolean {
    return this.topics.has(topic);
  }

  /** Those for all posts, and those of `owner`. Of overrides that overlap, the first wins, then the longest, then a topic's own. */
  find(tokens: Tokens, owner?: string): OverrideMatch[] {
    const matches: OverrideMatch[] = [];
    if (owner === undefined && !this.topics.has(owner)) return matches;
    this.opens.begin(tokens);
    for (let first = 0; first < tokens.count; first++) {
      const isAddress = tokens.kind[first] === TokenKind.Mention || tokens.kind[first] === TokenKind.Url;
      if (isAddress ? !this.startsWithAddress : this.opens.of(tokens, first) === 0) continue;
      for (const { forms, phrase, score, topic } of this.candidates.of(tokens.word(first))) {
        const end = first + forms.length;
        if (end > tokens.count || (topic !== undefined && topic !== owner)) continue;
        if (!forms.every((form, offset) => this.forms.of(tokens.word(first + offset)).includes(form))) continue;
        matches.push({ phrase, score, topic, first, end });
        first = end - 1;
        break;
      }
    }
    return matches;
  }

  private startingWith(word: Word): Entry[] {
    return formsOf(word)
      .flatMap((form) => this.byFirstForm.get(form) ?? [])
      .sort((a, b) => b.forms.length - a.forms.length || Number(a.topic === undefined) - Number(b.topic === undefined));
  }
}
