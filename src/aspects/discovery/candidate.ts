import type { Polarity } from '../../formats/aspects/annotated.js';
import { linkOf } from '../opinion/links.js';
import { describes, OpinionUse } from '../opinion/opinion-use.js';
import { CUE_COUNT } from './cues.js';
import type { Sighting } from './sighting.js';

const QUOTES_PER_LABEL = 2;
const MOST_OPINION_WORDS = 100;
const MOST_FORMS = 8;

interface Quote {
  text: string;
  label: Polarity;
  merit: number;
}

/** All that a collection has seen of one possible aspect. A sentence counts once. */
export class Candidate {
  readonly counts: Record<Polarity, number> = { positive: 0, neutral: 0, negative: 0 };
  /** How many mentions had each Cue. */
  readonly cues = new Array<number>(CUE_COUNT).fill(0);
  quotes: Quote[] = [];
  opinions: Map<string, OpinionUse> | undefined = undefined;
  /** The mentions that were a listed word, and so need no other evidence. */
  listedCount = 0;
  private ownFormCount = 0;
  /** Its other forms, with their counts. */
  private forms: Map<string, number> | undefined = undefined;

  constructor(
    readonly key: string,
    readonly aspectness: number,
  ) {}

  get mentions(): number {
    return this.counts.positive + this.counts.neutral + this.counts.negative;
  }

  /** Its commonest form. */
  get name(): string {
    return [...(this.forms ?? [])].reduce(
      (best, form) => (form[1] > best[1] ? form : best),
      [this.key, this.ownFormCount],
    )[0];
  }

  add(sighting: Sighting): void {
    const { cues, form, merit, mention, sentence, verdict } = sighting;
    const label = verdict.label as Polarity;
    this.counts[label]++;
    this.listedCount += Number(sighting.isListed);
    for (let cue = 0; cue < CUE_COUNT; cue++) this.cues[cue] += (cues >> cue) & 1;
    if (form === this.key) this.ownFormCount++;
    else this.countForm(form);
    if (this.wouldKeep(label, merit)) this.keep({ text: sighting.quote(), label, merit });
    const link = linkOf(mention.phrase, mention.first);
    if (!link || !describes(sentence, link)) return;
    const { text, polarity } = sentence.word(link.opinion);
    this.useOf(text, polarity)?.add(sentence, link, verdict);
  }

  /** Takes over the mentions of a longer phrase that is too rare to stand alone. */
  absorb(other: Candidate): void {
    for (const label of ['positive', 'neutral', 'negative'] as const) this.counts[label] += other.counts[label];
    for (let cue = 0; cue < CUE_COUNT; cue++) this.cues[cue] += other.cues[cue];
    this.listedCount += other.listedCount;
    for (const quote of other.quotes) if (this.wouldKeep(quote.label, quote.merit)) this.keep(quote);
    for (const [word, use] of other.opinions ?? []) this.useOf(word, use.polarity)?.absorb(use);
  }

  copy(): Candidate {
    const copy = new Candidate(this.key, this.aspectness);
    copy.absorb(this);
    copy.forms = this.forms;
    copy.ownFormCount = this.ownFormCount;
    return copy;
  }

  private countForm(form: string): void {
    this.forms ??= new Map();
    if (this.forms.size < MOST_FORMS || this.forms.has(form)) this.forms.set(form, (this.forms.get(form) ?? 0) + 1);
  }

  private useOf(word: string, polarity: number): OpinionUse | undefined {
    this.opinions ??= new Map();
    if (!this.opinions.has(word) && this.opinions.size < MOST_OPINION_WORDS)
      this.opinions.set(word, new OpinionUse(polarity));
    return this.opinions.get(word);
  }

  private wouldKeep(label: Polarity, merit: number): boolean {
    let better = 0;
    for (const quote of this.quotes) if (quote.label === label && quote.merit >= merit) better++;
    return better < QUOTES_PER_LABEL;
  }

  private keep(quote: Quote): void {
    if (this.quotes.some(({ text }) => text === quote.text)) return;
    let kept = 0;
    this.quotes = [...this.quotes, quote]
      .sort((a, b) => b.merit - a.merit)
      .filter(({ label }) => label !== quote.label || ++kept <= QUOTES_PER_LABEL);
  }
}
