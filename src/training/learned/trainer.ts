import { MISSING } from '../../scoring/key-table.js';
import { tabulateGains } from '../../scoring/learned/embedding.js';
import { lengthScale, probabilitiesOf, toPostLogits } from '../../scoring/learned/logits.js';
import { Channel, Context, GAIN_RULES, type LearnedModel, LOGITS, Rule } from '../../scoring/learned/model.js';
import {
  ASPECT_SALT,
  Surroundings,
  TargetInput,
  TargetNetwork,
  TOPIC_SALT,
} from '../../scoring/learned/target-network.js';
import { seededRandom, shuffled } from '../aspects/random.js';
import type { Layout } from './draft.js';
import { EntryWeights } from './entry-weights.js';
import { GAIN_RANGES, type Networks } from './first-weights.js';
import { TargetTrainer } from './gradients.js';
import { type Course, Kept, type Lesson, lessonsOf } from './lessons.js';
import { PairWeights } from './pair-weights.js';
import { DenseWeights } from './parameters.js';

export interface Schedule {
  epochs: number;
  /** Step sizes at the start. They fall to nothing by the end. */
  entryRate: number;
  pairRate: number;
  neighbourRate: number;
  denseRate: number;
  /** How slowly a rarely seen entry or pair moves. */
  caution: number;
  minPairUses: number;
  /** The chance that a word must get by on its signals, and that a pair is left out. */
  wordDropout: number;
  pairDropout: number;
}

const BATCH_LESSONS = 32;
/** A small file may lack a label by chance, so its words must still outweigh that label. */
const USES_OF_ABSENT_LABEL = 30;
const HEAD_DECAY = 0.01;

function firstOffset({ examples, offset }: Course): Float32Array {
  if (offset === 'none') return new Float32Array(LOGITS);
  const count = (label: string): number =>
    1 + (examples.filter((example) => example.label === label).length || USES_OF_ABSENT_LABEL);
  return Float32Array.from(['positive', 'negative'], (label) => Math.log(count(label) / count('neutral')));
}

/** Trains a learned model by stochastic gradient descent on cross-entropy. The same input gives the same model. */
export class Trainer {
  private readonly random = seededRandom();
  private readonly lessons: Lesson[];
  private readonly networks: Networks;
  private readonly entries: EntryWeights;
  private readonly pairs: PairWeights;
  private readonly neighbours: PairWeights;
  private readonly logGains: DenseWeights;
  private readonly gains = new Float64Array(Rule.WithGain + 1);
  private readonly offsets: DenseWeights[];
  private readonly postBias: DenseWeights;
  private readonly postLogits = new Float64Array(LOGITS);
  private readonly targets: Record<'topic' | 'aspect', TargetTrainer>;
  private readonly around = new Surroundings();
  private readonly vectors: Float64Array;
  private readonly slopes: Float64Array;
  private readonly isWordHidden: Uint8Array;
  private readonly pairOf: Int32Array;
  private readonly errors = new Float64Array(LOGITS);
  private readonly scratch = new Float64Array(Channel.Count);

  constructor(
    private readonly layout: Layout,
    start: Networks,
    private readonly courses: readonly Course[],
    private readonly schedule: Schedule,
  ) {
    this.lessons = lessonsOf(courses, layout);
    this.entries = new EntryWeights(layout, schedule.caution, this.random);
    const neighbours = this.lessons.flatMap(({ target }) => (target ? [target.neighbours] : []));
    const pairs = this.lessons.map((lesson) => lesson.pairs);
    this.pairs = new PairWeights(pairs, start.pairs, schedule.minPairUses, schedule.caution);
    this.neighbours = new PairWeights(neighbours, start.neighbours, schedule.minPairUses, schedule.caution);
    const copies = Object.entries(start).map(([name, array]) => [name, array.slice()]);
    const networks: Networks = Object.fromEntries(copies);
    this.networks = networks;
    this.logGains = new DenseWeights(networks.logGains);
    tabulateGains(networks.logGains, this.gains);
    this.offsets = courses.map((course) => new DenseWeights(firstOffset(course)));
    this.postBias = new DenseWeights(networks.postBias);
    this.targets = {
      topic: new TargetTrainer(new TargetNetwork(networks.topicHead, networks.topicAttention, TOPIC_SALT)),
      aspect: new TargetTrainer(new TargetNetwork(networks.aspectHead, networks.aspectAttention, ASPECT_SALT)),
    };
    const mostUnits = pairs.reduce((most, { length }) => Math.max(most, length), 0);
    this.vectors = new Float64Array(mostUnits * Channel.Count);
    this.slopes = new Float64Array(mostUnits * Channel.Count);
    this.isWordHidden = new Uint8Array(mostUnits);
    this.pairOf = new Int32Array(mostUnits);
  }

  train(onProgress: (lessons: number) => void = () => {}): LearnedModel {
    const total = this.schedule.epochs * this.lessons.length;
    let done = 0;
    for (let epoch = 0; epoch < this.schedule.epochs; epoch++) {
      for (const lesson of shuffled(this.lessons, this.random)) {
        const pace = 1 - done / total;
        this.learn(lesson, Math.sqrt(pace));
        if (++done % BATCH_LESSONS !== 0) continue;
        this.stepDense(pace * this.schedule.denseRate);
        onProgress(BATCH_LESSONS);
      }
    }
    const { entryKeys, phraseStarts } = this.layout;
    return {
      kind: 'learned',
      entryKeys,
      rows: this.entries.toRows(),
      phraseStarts,
      ...this.networks,
      pairs: this.pairs.toCells(),
      neighbours: this.neighbours.toCells(),
    };
  }

  private learn(lesson: Lesson, pace: number): void {
    const { head } = this.courses[lesson.course];
    this.entries.width = head === 'post' ? LOGITS : Channel.Count;
    this.slopes.fill(0, 0, lesson.pairs.length * Channel.Count);
    toPostLogits(this.embed(lesson), lesson.spokenCount, this.postBias.values);
    if (head === 'post') this.backFromPost(lesson);
    else this.backFromTarget(lesson, this.targets[head], pace);
    this.descend(lesson.units, pace);
  }

  private backFromPost(lesson: Lesson): void {
    const errors = this.errorsOf(this.postLogits, lesson);
    const scale = lengthScale(lesson.spokenCount);
    const end = lesson.pairs.length * Channel.Count;
    for (let logit = 0; logit < LOGITS; logit++) {
      this.postBias.gradient[logit] += errors[logit];
      this.postBias.gradient[LOGITS + logit] += scale * errors[logit];
      for (let at = logit; at < end; at += Channel.Count) this.slopes[at] = scale * errors[logit];
    }
  }

  private backFromTarget(lesson: Lesson, trainer: TargetTrainer, pace: number): void {
    const { vectors, around, scratch } = this;
    const { from, relation, neighbours } = lesson.target as Required<Lesson>['target'];
    const kept = neighbours.filter((pair) => this.isKept(pair));
    Object.assign(around, { from, to: from + relation.length }).relation.set(relation);
    scratch.fill(0);
    for (const pair of kept) this.neighbours.addTo(scratch, 0, pair, 1);
    trainer.back(this.errorsOf(trainer.network.run(vectors, around, scratch, this.postLogits), lesson));
    trainer.backToUnits(vectors, around, this.slopes);
    const atNeighbours = trainer.slopes.subarray(TargetInput.Neighbours);
    for (const pair of kept) this.neighbours.descend(pair, atNeighbours, 1, pace * this.schedule.neighbourRate);
  }

  private isKept(pair: number): boolean {
    return pair !== MISSING && this.random() >= this.schedule.pairDropout;
  }

  /** Fills `vectors`, and returns the sums of their logits. */
  private embed({ units, pairs }: Lesson): Float64Array {
    const { vectors } = this;
    const sums = this.postLogits.fill(0);
    for (let unit = 0, from = 0; from < units.length; unit++, from += Kept.Size) {
      const at = unit * Channel.Count;
      const context = units[from + Kept.Context];
      if (context === Context.Silent) {
        vectors.fill(0, at, at + Channel.Count);
        continue;
      }
      this.isWordHidden[unit] = Number(this.random() < this.schedule.wordDropout);
      this.pairOf[unit] = this.isKept(pairs[unit]) ? pairs[unit] : MISSING;
      this.entries.write(units[from + Kept.Entry], context, this.isWordHidden[unit] === 1, vectors, at);
      if (this.pairOf[unit] !== MISSING) this.pairs.addTo(vectors, at, this.pairOf[unit], 1);
      const gain = this.gains[units[from + Kept.Rules] & Rule.WithGain];
      for (let channel = 0; channel < Channel.Count; channel++) vectors[at + channel] *= gain;
      for (let logit = 0; logit < LOGITS; logit++) sums[logit] += vectors[at + logit];
    }
    return sums;
  }

  private errorsOf(logits: Float64Array, { course, positive, negative }: Lesson): Float64Array {
    const { errors } = this;
    const { values, gradient } = this.offsets[course];
    for (let output = 0; output < LOGITS; output++) errors[output] = logits[output] + values[output];
    const guess = probabilitiesOf(errors);
    errors[Channel.Positive] = this.courses[course].weight * (guess.positive - positive);
    errors[Channel.Negative] = this.courses[course].weight * (guess.negative - negative);
    for (let output = 0; output < LOGITS; output++) gradient[output] += errors[output];
    return errors;
  }

  private descend(units: Int32Array, pace: number): void {
    const { vectors, slopes, scratch, schedule } = this;
    for (let unit = 0, from = 0; from < units.length; unit++, from += Kept.Size) {
      const context = units[from + Kept.Context];
      if (context === Context.Silent) continue;
      const rules = units[from + Kept.Rules] & Rule.WithGain;
      let atGain = 0;
      for (let channel = 0; channel < Channel.Count; channel++) {
        scratch[channel] = slopes[unit * Channel.Count + channel] * this.gains[rules];
        atGain += slopes[unit * Channel.Count + channel] * vectors[unit * Channel.Count + channel];
      }
      for (let rule = 0; rules >> rule !== 0; rule++) if ((rules >> rule) & 1) this.logGains.gradient[rule] += atGain;
      const isHidden = this.isWordHidden[unit] === 1;
      this.entries.descend(units[from + Kept.Entry], context, isHidden, scratch, pace * schedule.entryRate);
      if (this.pairOf[unit] !== MISSING) this.pairs.descend(this.pairOf[unit], scratch, 1, pace * schedule.pairRate);
    }
  }

  private stepDense(rate: number): void {
    this.postBias.step(rate);
    this.entries.ofSignals.step(rate);
    for (const { weights, attention } of Object.values(this.targets)) {
      weights.step(rate, HEAD_DECAY);
      attention.step(rate);
    }
    this.offsets.forEach((offset, course) => {
      if (this.courses[course].offset === 'learned') offset.step(rate);
    });
    this.logGains.step(rate);
    GAIN_RULES.forEach((rule, index) => {
      const [least, most] = GAIN_RANGES[rule].map(Math.log);
      this.logGains.values[index] = Math.min(most, Math.max(least, this.logGains.values[index]));
    });
    tabulateGains(this.logGains.values, this.gains);
  }
}
