import { readCorpus, readHuLiu, readSemeval } from '../../models/aspects/recipe/corpora.js';
import { judge } from '../../src/aspects/opinion/judge.js';
import { AspectSummarizer } from '../../src/aspects/summary.js';
import { percent } from '../../src/cli/terminal/evaluation-text.js';
import { table } from '../../src/cli/terminal/terminal.js';
import type { AnnotatedSentence } from '../../src/formats/aspects/annotated.js';
import { loadScorer } from '../../src/scoring/load-scorer.js';
import type { Verdict } from '../../src/scoring/verdict.js';
import { evaluatePolarity, matchingKey } from '../../src/training/aspects/evaluate.js';
import { LexiconGrower, type Proposal, seedAdjectives } from '../../src/training/aspects/grow-lexicon.js';

type Judge = typeof judge;

const bySign = (sign: number): Verdict => ({
  label: sign > 0 ? 'positive' : sign < 0 ? 'negative' : 'neutral',
  score: Math.sign(sign),
});

/** `judge`, then the side that the collection's summary gives to a word with none of its own. */
function relaxed(sentences: AnnotatedSentence[]): Judge {
  const summarizer = new AspectSummarizer({ scorer: loadScorer('learned') });
  for (const sentence of sentences) summarizer.add(sentence);
  const opinions = new Map(summarizer.report().aspects.map(({ aspect, opinions }) => [matchingKey(aspect), opinions]));
  return (sentence, mention, towards) => {
    const verdict = judge(sentence, mention, towards);
    const link = mention.phrase?.link;
    if (verdict.label !== 'neutral' || !link) return verdict;
    const word = `${link.isNegated ? 'not ' : ''}${sentence.word(link.opinion).text}`;
    return { ...verdict, ...opinions.get(matchingKey(mention.name))?.find((opinion) => opinion.word === word) };
  };
}

export function opinions(): string {
  const scorer = loadScorer('learned');
  const sets = [
    [readSemeval('laptops14', 'test')],
    [readSemeval('restaurants14', 'test')],
    readHuLiu().map(({ sentences }) => sentences),
  ];
  const steps: Record<string, (sentences: AnnotatedSentence[]) => Judge> = {
    patterns:
      () =>
      (sentence, { phrase }) =>
        bySign(phrase?.link ? sentence.word(phrase.link.opinion).polarity : 0),
    '+ negation scope':
      () =>
      (_, { polarity }) =>
        bySign(polarity),
    'the targeted model alone':
      () =>
      ({ offset }, { first, end }, towards) =>
        towards(offset + first, offset + end),
    '+ patterns where it is neutral': () => judge,
    '+ relaxation labelling': relaxed,
  };
  const rows = Object.entries(steps).map(([title, judgeFor]) => [
    title,
    ...sets.map((products) => {
      const figures = products.map((sentences) => evaluatePolarity(sentences, scorer, judgeFor(sentences)));
      const correct = figures.reduce((sum, { accuracy, targets }) => sum + (accuracy ?? 0) * targets, 0);
      return percent(correct / figures.reduce((sum, { targets }) => sum + targets, 0));
    }),
  ]);
  return table([['polarity accuracy', 'laptops14', 'restaurants14', 'Hu and Liu'], ...rows]);
}

/** Words proposed from SemEval's training sentences, against Hu and Liu's opinion lexicon. */
export function lexicon(): string {
  const [positive, negative] = ['positive', 'negative'].map(
    (side) => new Set(readCorpus(`opinion-lexicon/${side}-words.txt`).split(/\r?\n/)),
  );
  const grower = new LexiconGrower(seedAdjectives());
  for (const { text } of [...readSemeval('laptops14', 'train'), ...readSemeval('restaurants14', 'train')])
    grower.add(text);
  const proposals = grower.proposals();
  const sources: Record<string, (proposal: Proposal) => boolean> = {
    'WordNet alone': ({ byNeighbours }) => byNeighbours === 0,
    'neighbours alone': ({ byWordNet }) => byWordNet === 0,
    both: ({ byWordNet, byNeighbours }) => byWordNet * byNeighbours !== 0,
  };
  const rows = Object.entries(sources).map(([title, isFrom]) => {
    const own = proposals.filter(isFrom);
    const listed = own.filter(({ word }) => positive.has(word) || negative.has(word));
    const agreeing = listed.filter(
      ({ word, byWordNet, byNeighbours }) => positive.has(word) === byWordNet + byNeighbours > 0,
    );
    return [title, own.length, listed.length, agreeing.length];
  });
  return table([['proposed by', 'words', 'in the lexicon', 'with its sign'], ...rows]);
}
