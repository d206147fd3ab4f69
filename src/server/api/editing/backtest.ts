import { setImmediate as nextTurn } from 'node:timers/promises';
import type { PostText } from '../../../analysis/batch-analyzer.js';
import { recordOf } from '../../../archive/queries/records.js';
import { isFiltered } from '../../../archive/queries/selection.js';
import { type Snapshot, within } from '../../../archive/snapshot.js';
import type { Segment, Span } from '../../../archive/store/manifest.js';
import { type Sql, sql, textSet } from '../../../archive/store/sql.js';
import { type Played, backtest as play } from '../../../batch/backtest-run.js';
import { MINUTE_MS, minuteOf } from '../../../duration.js';
import { InputError } from '../../../errors.js';
import { isoMinute } from '../../../panes/iso-minute.js';
import type { ScoredRecord } from '../../../task/scored-record.js';
import { coveredTopics, isFeedRule, parseAlertRules } from '../../../topics/alert-rules.js';
import { compileTopics } from '../../../topics/compile-topics.js';
import { EMPTY_SPEC } from '../../../topics/spec.js';
import { ALL_POSTS } from '../../../topics/topic.js';
import type { Answers } from '../answers.js';
import { parsed } from '../parameters.js';
import { timesOf } from '../periods.js';
import { question } from '../question.js';
import { topicsOf } from '../scope.js';
import { sortedRecords } from '../sorted-records.js';
import { latestPart } from './latest-part.js';

const MOST_POSTS = 60_000;
const COUNTING = { horizonMs: 48 * 60 * MINUTE_MS, graceMs: 0, summaryBytes: 32 * 2 ** 20 };

function playing(record: ScoredRecord): Played {
  const post = { ...record, createdAtMs: Date.parse(record.created_at) };
  return { atMs: post.createdAtMs, decoded: () => ({ kind: 'post', post }) };
}

const BLANK = { text: '', label: 'neutral', score: 0, model: '' } as const;

const blankIn = (minute: number): Played =>
  playing({ ...BLANK, id: `blank ${minute}`, created_at: isoMinute(minute), topics: [] });

/** The topics' posts, oldest first. Baselines skip the minutes in which the whole feed was silent, so each other minute has a post too. */
async function* played(snapshot: Snapshot, span: Span, topics: readonly string[]): AsyncGenerator<Played> {
  const isWanted = topics.includes(ALL_POSTS)
    ? sql`true`
    : sql`list_has_any([v.topic FOR v IN topics], ARRAY${textSet(topics)})`;
  const segments = snapshot.segmentsIn(span);
  const rows = (among: readonly Segment[] = segments): Sql =>
    sql`(FROM ${snapshot.posts(among, topics)} WHERE ${within(span)} AND ${isWanted})`;
  const minutes = await snapshot.minutesWithPosts(span);
  let next = 0;
  for await (const lot of sortedRecords(snapshot, { segments, rows }, { by: 'time', isDescending: false })) {
    await nextTurn(undefined, { signal: snapshot.signal });
    for (const post of lot.map(recordOf).map(playing)) {
      const own = minuteOf(post.atMs);
      for (; minutes[next] <= own; next++) if (minutes[next] < own) yield blankIn(minutes[next]);
      yield post;
    }
  }
  yield* minutes.slice(next).map(blankIn);
}

function listIn(json: string): unknown[] | undefined {
  try {
    return [JSON.parse(json)].find(Array.isArray);
  } catch {
    return undefined;
  }
}

/** The archive's posts, with the results that they have, go through the stream's own counting and rules. */
export const backtest = question<Answers['backtest']>()({
  about: 'The alerts that some rules would have fired. Of a period with very many posts, it plays the end.',
  takes: {
    rules: parsed(
      'The alerts of a topics file, as JSON. The built-in rules hold beside them.',
      'a list in JSON',
      listIn,
    ),
  },
  hasManyTopics: true,
  isSlow: true,
  async answer(scope, asked) {
    const { snapshot } = scope;
    if (isFiltered(asked.filter)) throw new InputError('Alert rules judge whole topics, so this takes no filters.');
    const alerts = parseAlertRules(asked.rules, scope.topics).flatMap((rule) => {
      const topics = coveredTopics(rule, scope.topics).filter((topic) => asked.topics?.includes(topic) ?? true);
      return isFeedRule(rule) ? [] : { ...rule, topics };
    });
    const ids = topicsOf(
      scope,
      alerts.flatMap(({ topics }) => topics),
    );
    const span = await latestPart(snapshot, asked.period, ids, MOST_POSTS);
    const analyzer = {
      topics: { ...compileTopics(EMPTY_SPEC), ids, alerts },
      analyzeBatch: (posts: readonly PostText[]) => posts as ScoredRecord[],
    };
    const corpus = { endMs: span.to * MINUTE_MS, entries: () => played(snapshot, span, ids) };
    const fired = await play(corpus, { ...COUNTING, analyzer }, () => undefined);
    return { ...timesOf(scope, span), alerts: fired.alerts.reverse() };
  },
});
