import { Context, EntryFlag, Row } from '../../scoring/learned/model.js';
import { EDGE_KEY, NEIGHBOUR_KEYS, neighbourKeys, pairKey } from '../../scoring/learned/pairs.js';
import { SequenceBuilder } from '../../scoring/learned/sequence-builder.js';
import { ASPECT_SALT, Surroundings, TOPIC_SALT } from '../../scoring/learned/target-network.js';
import type { UnitSequence } from '../../scoring/learned/unit-sequence.js';
import { Marks } from '../../scoring/marks.js';
import { PLAIN_READING } from '../../scoring/readings.js';
import { spansOf } from '../../scoring/spans.js';
import { Tokenizer } from '../../text/tokenizer.js';
import type { Example } from '../example.js';
import { tokensWithin } from '../example.js';
import { LabelledTopics } from '../labelled-topics.js';
import type { Layout } from './draft.js';

/** Examples that draw the lines between the labels in the same places. */
export interface Course {
  head: 'post' | 'topic' | 'aspect';
  /** `shares` are a teacher's probabilities of positive and negative, given in place of a label. */
  examples: readonly (Example & { shares?: [number, number] })[];
  weight: number;
  /**
   * What is added to the model's logits for this course alone. `prior` is the log odds of its labels, which leaves a
   * model that takes all three as equally likely. `learned` also absorbs where its annotators drew the neutral line.
   */
  offset: 'none' | 'prior' | 'learned';
}

/** What is kept of each unit. */
export enum Kept {
  Entry = 0,
  Context = 1,
  Rules = 2,
  Size = 3,
}

/** An example as the model reads it, kept for every epoch. */
export interface Lesson {
  course: number;
  positive: number;
  negative: number;
  units: Int32Array;
  /** For each unit its pair's key, or 0 for none. Training replaces keys by places, here and in `neighbours`. */
  pairs: Int32Array;
  spokenCount: number;
  target?: { from: number; relation: Uint8Array; neighbours: Int32Array };
}

function unitsOf(sequence: UnitSequence, rows: Int8Array): Pick<Lesson, 'units' | 'pairs' | 'spokenCount'> {
  const pairs = new Int32Array(sequence.count);
  const units = new Int32Array(sequence.count * Kept.Size);
  let previousKey = EDGE_KEY;
  let isAfterFixed = false;
  let spokenCount = 0;
  for (let unit = 0; unit < sequence.count; unit++) {
    const at = unit * Kept.Size;
    units[at + Kept.Entry] = sequence.entry(unit);
    units[at + Kept.Context] = sequence.context(unit);
    units[at + Kept.Rules] = sequence.state(unit);
    if (sequence.context(unit) === Context.Silent) continue;
    spokenCount++;
    // A pair could undo what a fixed entry says.
    const isFixed = (rows[sequence.entry(unit) * Row.Size + Row.Flags] & EntryFlag.Fixed) !== 0;
    if (!isFixed && !isAfterFixed) pairs[unit] = pairKey(previousKey, sequence.key(unit), sequence.context(unit));
    previousKey = sequence.key(unit);
    isAfterFixed = isFixed;
  }
  return { units, pairs, spokenCount };
}

/** Examples with nothing to read, or whose target is not in their text, give no lesson. */
export function lessonsOf(courses: readonly Course[], layout: Layout): Lesson[] {
  const tokenizer = new Tokenizer();
  const builder = new SequenceBuilder(layout);
  const marks = new Marks();
  const around = new Surroundings();
  return courses.flatMap(({ head, examples }, course) => {
    const topics = new LabelledTopics(examples);
    return examples.flatMap((example): Lesson | [] => {
      const tokens = tokenizer.tokenize(example.text);
      const hits = topics.match(tokens).filter(({ topic }) => topic === example.topic);
      marks.set(tokens.count, { ...PLAIN_READING, names: spansOf(hits[0]?.spans ?? []) });
      const sequence = builder.build(tokens, marks);
      const { units, pairs, spokenCount } = unitsOf(sequence, layout.rows);
      if (spokenCount === 0) return [];
      const [positive, negative] = example.shares ?? [+(example.label === 'positive'), +(example.label === 'negative')];
      const lesson = { course, positive, negative, units, pairs, spokenCount, target: undefined };
      if (head === 'post') return lesson;
      const span = head === 'topic' ? hits[0]?.spans : example.span && tokensWithin(tokens, example.span);
      if (!span || span[0] === span[1]) return [];
      const [first, end] = sequence.unitsOf(span[0], span[1]);
      const neighbours = new Int32Array(NEIGHBOUR_KEYS);
      neighbourKeys(sequence, first, end, head === 'topic' ? TOPIC_SALT : ASPECT_SALT, neighbours);
      sequence.divide();
      around.set(sequence, first, end);
      const relation = around.relation.slice(0, around.to - around.from);
      return { ...lesson, target: { from: around.from, relation, neighbours } };
    });
  });
}
