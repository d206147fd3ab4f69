import { expect, it } from 'vitest';
import { loadAnalyzer } from '../../src/analysis/open-analyzer.js';
import { withTopicIds, withTopicNames } from '../../src/task/topic-names.js';
import { compileTopics } from '../../src/topics/compile-topics.js';
import { Feed } from '../alerts/feed.js';
import { fileOf, specIn } from './support.js';

const topicsOf = (queries: Record<string, string>) => compileTopics(specIn(fileOf(queries)));

it('puts names on a result, and takes them off again, also where they are swapped', () => {
  const topics = topicsOf({ 'b=a': 'acme', 'a=b': 'zenith', c: 'today' });
  const [analysis] = loadAnalyzer('classic', { topics }).analyzeBatch([{ text: 'I love acme and zenith today' }]);
  const result = { ...analysis, aspects: [{ aspect: 'seat', topics: ['a', 'c'] }] } as typeof analysis;
  const record = withTopicNames(result, topics);
  expect(record.topics.map(({ topic, id }) => [topic, id])).toEqual([
    ['b', 'a'],
    ['a', 'b'],
    ['c', undefined],
  ]);
  expect(record.aspects?.[0].topics).toEqual(['b', 'c']);
  expect(withTopicIds(record)).toEqual(result);
});

it("keeps a renamed topic's windows and firing alert, and empties its old name", () => {
  const feed = new Feed();
  const watch = (name: string) => feed.rollup.watch(['acme'], undefined, topicsOf({ [`${name}=acme`]: 'acme' }));
  watch('Acme');
  feed.run(60).run(10, { net: -0.4 });
  watch('Acme Air');
  const hours = feed.rollup.publish(feed.nowMs, false).polarity.filter(({ window }) => window === '60m');
  const [all, renamed, left] = ['all', 'Acme Air', 'Acme'].map((name) => hours.find(({ topic }) => topic === name));
  expect([left?.negative, renamed?.negative, renamed?.topic_id]).toEqual([0, all?.negative, 'acme']);
  feed.run(40);
  expect(feed.alerts.map(({ id, topic, message }) => [id, topic, message.split(':')[0]])).toEqual([
    [feed.alerts[0].id, 'Acme', 'Acme'],
    [feed.alerts[0].id, 'Acme Air', 'Acme Air'],
  ]);
});

it.each([
  ['the same', ['drop firing']],
  ['another', []],
])('judges %s query or model by the earlier baseline: %j', (basis, story) => {
  const feed = new Feed();
  feed.rollup.watch(['acme'], undefined, undefined, () => 'the same');
  feed.run(60);
  feed.restartRollup().watch(['acme'], undefined, undefined, () => basis);
  expect(feed.run(20, { net: -0.4 }).story).toEqual(story);
});
