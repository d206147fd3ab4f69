import { basename } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { CALM_MINUTES } from '../alerts/rules.js';
import type { BatchAnalyzer } from '../analysis/batch-analyzer.js';
import { openAnalyzer } from '../analysis/open-analyzer.js';
import { knowing, TOPICS } from '../archive/known-topics.js';
import { openWriter } from '../archive/open.js';
import type { ArchiveWriter } from '../archive/writer.js';
import type { LatestPosts } from '../batch/latest-posts.js';
import { TimelineRun } from '../batch/timeline-run.js';
import { MINUTE_MS } from '../duration.js';
import { displayName } from '../formats/files/open-bytes.js';
import { temporaryFolder } from '../formats/files/temporary-folder.js';
import type { Decoded } from '../formats/post.js';
import type { ReadOptions } from '../formats/read-files.js';
import type { Publication } from '../rollup/rollup.js';
import { reportHtml } from '../server/report/page.js';
import { DEFAULT_ALERT_RULES } from '../topics/alert-rules.js';
import { withLatestPosts } from './read-latest.js';
import type { modelSettings } from './settings/model.js';
import type { Values } from './settings/option.js';

const COUNTING = { graceMs: 0, summaryBytes: 32 * 2 ** 20, writesScored: true, skipsTimeline: true };
const BATCH_POSTS = 1000;
const BATCH_CHARACTERS = 200_000;

/** In date order no post is late, so a minute is kept only while an alert rule can look back to it. */
function horizonMsOf({ topics }: BatchAnalyzer): number {
  const windows = (topics?.alerts ?? DEFAULT_ALERT_RULES).map((rule) =>
    'windowMinutes' in rule ? rule.windowMinutes : 0,
  );
  return (Math.max(0, ...windows) + CALM_MINUTES) * MINUTE_MS;
}

/** Scores the posts in date order, so that the alert rules see them as they came. */
async function fill(writer: ArchiveWriter, latest: LatestPosts, analyzer: BatchAnalyzer): Promise<void> {
  const run = new TimelineRun({ ...COUNTING, horizonMs: horizonMsOf(analyzer), analyzer }, Date.now());
  // A topic that no post matches is listed too.
  writer.setState(TOPICS, JSON.stringify(knowing(analyzer.topics)));
  const keep = async (publications: Publication[]): Promise<void> => {
    writer.add(run.file.task.drain().scored);
    for (const { alerts } of publications) for (const alert of alerts) writer.putAlert(alert);
    // The archive commits on other threads meanwhile, if the event loop gets a turn.
    await (writer.isFull ? writer.flush() : nextTurn());
  };
  let rows: Decoded[] = [];
  let characters = 0;
  for (const post of latest.byDate()) {
    rows.push({ kind: 'post', post: { ...post, createdAtMs: post.createdAtMs ?? latest.newestMs } });
    characters += post.text.length;
    if (rows.length < BATCH_POSTS && characters < BATCH_CHARACTERS) continue;
    await keep(await run.feed(rows));
    rows = [];
    characters = 0;
  }
  await keep(await run.feed(rows));
  await keep(await run.end());
  await writer.flush();
}

/** Puts files into a temporary archive, and gives the dashboard's views of it as one self-contained page. */
export async function htmlReport(
  paths: readonly string[],
  values: ReadOptions & Values<typeof modelSettings>,
): Promise<string> {
  const analyzer = await openAnalyzer({ aspects: true, ...values, aspectsWithoutTopics: true });
  const logger = { info() {}, warn() {}, error() {} };
  // Nobody else writes a new temporary folder.
  const writer = (await openWriter(temporaryFolder(), { maxBytes: Number.POSITIVE_INFINITY, logger })) as ArchiveWriter;
  try {
    await withLatestPosts(
      paths,
      values,
      (latest) => fill(writer, latest, analyzer),
      (spans) => writer.extent.limitTo(spans),
    );
    const title = paths.map((path) => basename(displayName(path))).join(', ');
    return await reportHtml(writer.archive, new URLSearchParams({ window: 'all' }), { title });
  } finally {
    await writer.close(0);
    await writer.archive.close();
  }
}
