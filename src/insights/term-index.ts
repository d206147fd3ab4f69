import { TermFinder } from '../terms/term-finder.js';
import { foldAccents } from '../text/word.js';
import { formsLanguageOf, withoutEndings, withoutFronts } from '../topics/word-forms.js';

/** A form far commoner than its supposed plain word is the plain word itself, as цена is beside цен. */
const MOST_USES_PER_PLAIN_USE = 3;

interface Entry {
  lang: string;
  /** How many posts have each spelling. */
  spellings: Map<string, number>;
  places: Set<number>;
}

/** A term in its commonest spelling, with the numbers of the posts that hold it. */
export interface IndexedTerm {
  term: string;
  places: ReadonlySet<number>;
}

/** The terms of a sample of posts. Spellings and forms that one query finds are one term. */
export class TermIndex {
  private readonly finder = new TermFinder();
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly mostWords?: number) {}

  add(place: number, text: string, lang: string | undefined): void {
    for (const term of this.finder.termsOf(text, lang, this.mostWords)) {
      const key = foldAccents(term);
      const entry = this.entries.get(key) ?? { lang: formsLanguageOf(lang), spellings: new Map(), places: new Set() };
      entry.spellings.set(term, (entry.spellings.get(term) ?? 0) + 1);
      entry.places.add(place);
      this.entries.set(key, entry);
    }
  }

  /** Call once, after the last post. */
  terms(): IndexedTerm[] {
    const plain = new Map<string, Entry>();
    // A plain word is seldom longer than its forms, so it is met first.
    for (const [key, entry] of [...this.entries].sort(([a], [b]) => a.length - b.length)) {
      const frontless = key.includes(' ') || entry.lang === 'en' ? [] : [key, ...withoutFronts(key, entry.lang)];
      const word = [...frontless, ...frontless.flatMap((form) => withoutEndings(form, entry.lang))]
        .map((form) => plain.get(form))
        .find((other) => other && MOST_USES_PER_PLAIN_USE * other.places.size >= entry.places.size);
      if (word) for (const place of entry.places) word.places.add(place);
      else plain.set(key, entry);
    }
    return [...plain.values()].map(({ spellings, places }) => ({
      term: [...spellings].reduce((best, each) => (each[1] > best[1] ? each : best))[0],
      places,
    }));
  }
}
