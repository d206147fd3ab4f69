import { expect, test } from 'vitest';
import { aspectsOnSide, rankAspects } from '../../src/aspects/ranking.js';

const counted = (counts: Record<string, number[]>) =>
  Object.entries(counts).map(([aspect, [negative, positive, neutral]]) => ({ aspect, negative, positive, neutral }));
const names = (aspects) => aspects.map(({ aspect }) => aspect);

const airline = counted({
  flight: [700, 100, 140],
  airline: [90, 30],
  bag: [300, 20],
  seat: [100, 90],
  gate: [60, 5, 200],
  sauce: [0, 2],
  crew: [10, 150],
  phone: [80, 0],
});

test('the product itself, and what is mostly just named, rank below what is judged', () => {
  expect(names(rankAspects(airline))).toEqual(['bag', 'seat', 'crew', 'flight', 'phone', 'gate', 'airline', 'sauce']);
});

test("a side's list goes by its own count, without the product, strays or misreadings", () => {
  expect(names(aspectsOnSide(airline, 'negative'))).toEqual(['bag', 'seat', 'phone', 'gate']);
  expect(names(aspectsOnSide(airline, 'positive'))).toEqual(['crew', 'seat']);
});

test('a part that draws most of the complaints stays first, and few posts are all heard', () => {
  expect(names(aspectsOnSide(counted({ battery: [9, 0], screen: [1, 0] }), 'negative'))).toEqual(['battery', 'screen']);
});
