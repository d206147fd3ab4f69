import { clustersOf, lookUp, type WordEntry } from '../text/dictionary.js';
import { Grammar, grammarOf } from '../text/grammar.js';
import { hashText } from '../text/hash.js';
import { readLexicon } from '../text/lexicon.js';
import { lazy } from '../text/libraries.js';
import { spellingsOf } from '../text/word.js';
import { synonyms } from './naming/synonyms.js';
import { type Negator, negatorsEndingIn } from './opinion/negators.js';

/** The aspectness of the words that the word table was taught with. */
export const KNOWN_ASPECT = 9;
/** WordNet's feelings, quantities and times. */
const BARRED_CATEGORIES = [12, 23, 28];
const STAND_INS = ['<edge>', '<number>', '<name>', '<other>'];
export const NAME_ID = STAND_INS.indexOf('<name>');
const predicates = lazy(() => readLexicon('aspects/predicates'));
const barred = lazy(() => readLexicon('aspects/never'));

let serials = 0;

function nextSerial(): number {
  serials = (serials % 2 ** 30) + 1;
  return serials;
}

/** What the aspect stages know of a distinct word. */
export class Lexeme {
  /** Tells it from an earlier lexeme with the same id. */
  readonly serial = nextSerial();
  readonly noun: string;
  /** The name that a noun shares with its plural and its near synonyms. */
  readonly group: string;
  /** It names an aspect that the lexicons list, such as price. */
  readonly isEveryday: boolean;
  readonly hash: number;
  readonly lemmaHash: number;
  readonly clusterHash: number;
  /** From -3 to 3. */
  readonly polarity: number;
  /** Those that end in this word. */
  readonly negators: Negator[] | undefined;
  /** The bits of Grammar. "2hrs" is a unit of time too. */
  readonly grammar: number;
  /** It stands for every number, every mention, or every link and emoji. */
  readonly isStandIn: boolean;
  /** The section of lexicons/aspects/never.txt that bars it from being an aspect. */
  readonly bar: string | undefined;
  /** Which of a verb's arguments takes its opinion. */
  readonly role: 'linking' | 'subject' | 'object' | 'either' | undefined;
  /** It could be the last word of an aspect's name. */
  readonly canBeHead: boolean;
  /** A brand, a person or a place, in any sentence. */
  readonly isAlwaysName: boolean;

  constructor(
    /** Small, for tables of one row a word. Another word gets it after an eviction. */
    readonly id: number,
    readonly text: string,
    readonly entry: WordEntry | undefined = nearestEntry(text),
  ) {
    this.noun = this.entry?.noun ?? text.replace(/(?<=[a-z]{2}[^sui'])s$/, '');
    const group = this.entry?.group ?? this.noun;
    const everyday = synonyms().get(text) ?? synonyms().get(this.noun) ?? synonyms().get(group);
    this.group = everyday ?? group;
    this.isEveryday = everyday !== undefined;
    this.hash = hashText(text);
    this.lemmaHash = hashText(this.entry?.lemma ?? this.noun);
    this.clusterHash = hashText(clustersOf(this.entry)[1] ?? '');
    this.negators = negatorsEndingIn(text);
    this.grammar = grammarOf(text) || grammarOf(text.replace(/^\d+/, '')) & Grammar.timeUnit;
    this.isStandIn = id < STAND_INS.length;
    this.bar = barred().get(text) ?? barred().get(this.noun);
    const [role, sign] = predicates().get(text)?.split(' ') ?? [];
    this.role = role as Lexeme['role'];
    this.polarity = this.entry?.polarity || (sign ? Number(`${sign}1`) : 0);
    this.canBeHead = canBeHead(this);
    // The word table holds only plain letters.
    this.isAlwaysName = this.entry
      ? this.entry.aspectness !== KNOWN_ASPECT && this.entry.namePercent >= 50
      : !/^[\p{L}']+$/u.test(text);
  }

  get mayEndName(): boolean {
    return !this.isAlwaysName && (this.canBeHead || this.bar === 'endings');
  }
}

function canBeHead({ bar, entry, text, polarity }: Lexeme): boolean {
  if (bar !== undefined || text.length < 2) return false;
  if (!entry || entry.aspectness === KNOWN_ASPECT) return true;
  const canBeNoun = entry.classes === '' || entry.classes.includes('n') || entry.category > 0 || text.endsWith('ing');
  return canBeNoun && Math.abs(polarity) < 2 && !BARRED_CATEGORIES.includes(entry.category);
}

/** For a possessive, a rare plural or a stretched spelling. */
function nearestEntry(text: string): WordEntry | undefined {
  if (text.endsWith('s') && text.length > 3) return lookUp(text.replace(/'?s$/, ''));
  return spellingsOf(text).map(lookUp).find(Boolean);
}

export const standIns = lazy(() => {
  const [edge, number, name, other] = STAND_INS.map((text, id) => new Lexeme(id, text));
  return { edge, number, name, other };
});
