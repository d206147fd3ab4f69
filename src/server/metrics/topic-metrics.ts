import { Registry } from 'prom-client';
import { postsIn } from '../../panes/counts.js';
import { LABELS } from '../../scoring/verdict.js';
import { ALL_POSTS } from '../../topics/topic.js';
import type { Present } from '../present.js';
import { gaugeIn } from './process-metrics.js';

const FIGURES = {
  net: 'Positive minus negative posts, as a share of the scored ones. Absent where none are scored, or most are not.',
  net_low: 'The lower end of the 95% interval of net sentiment.',
  net_high: 'The upper end of the 95% interval of net sentiment.',
  mean: 'The mean score. Absent where net is.',
  authors: 'An estimate of distinct authors. Absent where posts name none.',
} as const;

/** Those with an alert, then the busiest. Ties go by name, so that every replica picks the same. */
function exportedTopics(present: Present, limit: number): readonly string[] {
  const topics = present.topics();
  if (topics.length <= limit) return topics;
  const alerted = new Set([...present.firing.values()].map(({ topic }) => topic));
  const windows = [...present.polarity.values()];
  const mostPosts = (topic: string): number =>
    Math.max(0, ...windows.flatMap((records) => records.get(topic) ?? []).map(postsIn));
  return topics
    .map((topic) => ({ topic, alerts: Number(alerted.has(topic)), posts: mostPosts(topic) }))
    .sort((a, b) => b.alerts - a.alerts || b.posts - a.posts || (a.topic < b.topic ? -1 : 1))
    .slice(0, limit)
    .map(({ topic }) => topic);
}

/** The whole deployment's figures. A replica that is not ready may hold part of a sum, or a stale one, so it gives none. */
export function topicMetrics(present: Present, limit: number, isReady: boolean): Promise<string> {
  const registry = new Registry();
  const gauge = gaugeIn.bind(null, registry);
  const topics = new Set(isReady ? [ALL_POSTS, ...exportedTopics(present, limit)] : []);
  const records = [...present.polarity.values()].flatMap((byTopic) =>
    [...topics].flatMap((topic) => byTopic.get(topic) ?? []),
  );

  const posts = gauge('topic_posts', 'Posts in the rolling window.', 'topic', 'window', 'label');
  for (const { topic, window, ...counts } of records)
    for (const label of LABELS) posts.set({ topic, window, label }, counts[label]);
  for (const figure of Object.keys(FIGURES) as (keyof typeof FIGURES)[]) {
    const values = gauge(`topic_${figure}`, FIGURES[figure], 'topic', 'window');
    for (const { topic, window, [figure]: value } of records) if (value !== null) values.set({ topic, window }, value);
  }
  const mixed = gauge('topic_mixed', '1 while two definitions or models made the window, else 0.', 'topic', 'window');
  for (const { topic, window, mixed_before } of records) mixed.set({ topic, window }, mixed_before ? 1 : 0);
  const [groups, member] = [
    present.groups(),
    gauge('topic_group', "1, with the topic's group, if any.", 'topic', 'group'),
  ];
  for (const topic of topics) if (topic !== ALL_POSTS) member.set({ topic, group: groups.get(topic) ?? '' }, 1);
  const firing = gauge('alert_firing', '1 while the alert fires, else absent.', 'topic', 'rule', 'kind');
  for (const { topic, rule, kind } of present.firing.values())
    if (topics.has(topic)) firing.set({ topic, rule, kind }, 1);
  const omitted = gauge('topics_omitted', 'Watched topics left out of these metrics by --metric-topics.');
  if (isReady) omitted.set(Math.max(0, present.topics().length - limit));
  return registry.metrics();
}
