import type { ClassicModel } from '../../scoring/classic/model.js';
import { WordScores } from '../../scoring/classic/word-scores.js';
import { keyOf } from '../../scoring/key-table.js';
import { formOf } from '../../scoring/learned/entries.js';
import { probabilitiesOf } from '../../scoring/learned/logits.js';
import { stemKey } from '../../scoring/signals.js';
import { SCORE_SCALE } from '../../scoring/verdict.js';
import { readStrengths } from '../../text/lexicon.js';
import { stemOf } from '../../text/stemmer.js';
import { Tokenizer } from '../../text/tokenizer.js';
import { TokenKind } from '../../text/tokens.js';
import { isStretched, MAX_WORD_LENGTH } from '../../text/word.js';
import { WordFacts } from '../../text/word-cache.js';
import { blankEntry, type DraftEntry, rarityOf } from './draft.js';
import { ListedEntries } from './listed-entries.js';

/** What the teacher makes of a word by itself. */
export interface WordDescription {
  /** Positive and negative, each against neutral. */
  logits: Float64Array;
  vector: number[];
}

export interface VocabularySources {
  texts: Iterable<string>;
  descriptions: ReadonlyMap<string, WordDescription>;
  /** 1 or -1, from a public opinion lexicon. */
  opinions: ReadonlyMap<string, number>;
  classic: ClassicModel;
}

export interface FormCount {
  kind: number;
  uses: number;
}

const MIN_USES = 5;
const PREFIX_LENGTH = 5;
const VECTOR_SCALE = 0.3;
/** An unlisted word is polar when the teacher is this sure; less will do where the opinion lexicon agrees. */
const POLAR_FROM = { alone: 0.6, backed: 0.3 };

/** The forms of the words and marks in some texts. A stretched word is read by its spelling, and is no form. */
export function countForms(texts: Iterable<string>): Map<string, FormCount> {
  const tokenizer = new Tokenizer();
  const forms = new Map<string, FormCount>();
  let kind = 0;
  const counts = new WordFacts(({ folded }) => {
    const form = formOf(folded, kind);
    const count = forms.get(form) ?? { kind, uses: 0 };
    if (form.length <= MAX_WORD_LENGTH && !isStretched(form)) forms.set(form, count);
    return count;
  });
  for (const text of texts) {
    const tokens = tokenizer.tokenize(text);
    for (let index = 0; index < tokens.count; index++) {
      kind = tokens.kind[index];
      if (kind === TokenKind.Word || kind === TokenKind.Punctuation) counts.of(tokens.word(index)).uses++;
    }
  }
  return forms;
}

const bothSides = (value: number): number[] => [Math.max(0, value), Math.max(0, -value)];

/** Every entry that the model will have, by key, with the signals that training weighs. */
export function buildVocabulary(sources: VocabularySources): Map<number, DraftEntry> {
  const { texts, descriptions, opinions, classic } = sources;
  const listed = readStrengths('words');
  const classicScores = new WordScores(classic);
  const forms = countForms(texts);
  const totalUses = [...forms.values()].reduce((sum, { uses }) => sum + uses, 0);
  for (const word of [...descriptions.keys(), ...listed.keys()])
    if (!forms.has(word)) forms.set(word, { kind: TokenKind.Word, uses: 1 });
  const noVector = [...descriptions.values()][0]?.vector.map(() => 0) ?? [];

  const entries = new Map<number, DraftEntry>();
  for (const [form, { kind, uses }] of [...forms].sort(([, a], [, b]) => b.uses - a.uses)) {
    if (uses < MIN_USES && !descriptions.has(form) && !listed.has(form)) continue;
    const base = form.replace(/'s$/, '');
    const description = descriptions.get(base);
    const { positive, negative } = description ? probabilitiesOf(description.logits) : { positive: 0, negative: 0 };
    const opinion = opinions.get(base) ?? 0;
    const side = Math.sign(positive - negative);
    const isPolar = Math.max(positive, negative) > (opinion === side ? POLAR_FROM.backed : POLAR_FROM.alone);
    const stem = stemKey(stemOf(base));
    const entry: DraftEntry = {
      ...blankEntry(),
      valence: listed.get(form) ?? (isPolar ? side : 0),
      rarity: rarityOf(uses, totalUses),
      kin: base.length > PREFIX_LENGTH ? [stem, keyOf(`${base.slice(0, PREFIX_LENGTH)} prefix`)] : [stem],
      signals: [
        ...[positive, negative, positive ** 4, negative ** 4, description ? 0.3 : 0],
        ...bothSides((listed.get(form) ?? 0) / 2),
        ...bothSides(opinion),
        ...bothSides(classicScores.of(form, kind) / SCORE_SCALE),
        ...(description?.vector ?? noVector).map((value) => value * VECTOR_SCALE),
      ],
    };
    entries.set(keyOf(form), entry);
    // A word that the model never saw borrows from the commonest polar word with its stem.
    if (entry.valence !== 0 && !entries.has(stem)) entries.set(stem, { ...entry, rarity: blankEntry().rarity });
  }
  new ListedEntries(entries).addAll();
  return entries;
}
