import { expect, it } from 'vitest';
import { reportAnswers } from '../../src/dashboard/report-answers.js';
import { post } from '../archive/support.js';
import { contentsOf, serve } from './support.js';

const judging = (count: number, aspect: string, label, textOf = (at: number) => `${aspect} ${label} ${at}`) =>
  Array.from({ length: count }, (_, at) =>
    post(at % 10, label, 'acme', {
      text: textOf(at),
      aspects: [{ aspect, label }],
      drivers: [{ term: aspect, start: 0, end: 1, share: label === 'positive' ? 1 : -1 }],
    }),
  );

it('lists what is praised most beside its blame, without strays or one text sent many times', async () => {
  const { keep, json, ask } = await serve();
  await keep([
    ...judging(27, 'staff', 'positive'),
    ...judging(60, 'staff', 'negative'),
    ...judging(5, 'wifi', 'positive'),
    ...judging(2, 'booze', 'positive'),
    ...judging(200, 'coffin', 'negative', () => 'the last nail in the coffin'),
    ...judging(90, 'kebab', 'positive', (at) => `@user${at} vote for kebabs https://t.co/${at}`),
  ]);
  const summary = await json('/api/summary?topic=acme&window=all');
  const staff = { aspect: 'staff', positive: 27, negative: 60 };
  expect(summary.aspects).toEqual({ praised: [staff, { aspect: 'wifi', positive: 5, negative: 0 }], blamed: [staff] });
  expect(summary.drivers.negative).toEqual([
    { term: 'staff', count: 60 },
    { term: 'coffin', count: 200 },
  ]);
  expect((await json('/api/topics?window=all')).topics[0]).toMatchObject({ praised: 'staff', blamed: 'staff' });

  const contents = contentsOf((await ask('/api/report?window=all')).text);
  const { aspects, drivers } = summary;
  expect(reportAnswers(contents).summary(new URLSearchParams('topic=acme'))).toMatchObject({
    aspects,
    drivers,
  });
});
