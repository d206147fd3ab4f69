import type { Archive } from '../archive/archive.js';
import { DAY_MS } from '../duration.js';
import { isoTime } from '../formats/iso-time.js';
import { isMostlyUnscored, NO_NET, postsIn } from '../panes/counts.js';
import { dashboardLinks, type Notice } from '../runtime/webhooks/notice.js';
import { plural, points, shortTime, whole } from '../wording.js';
import type { Finding, TopicRow, Words } from './api/answers.js';
import { isAlike } from './api/comparing.js';
import { ask } from './api/questions.js';
import { rowsOf } from './api/topic-rows.js';

const DIGEST_MS = { daily: DAY_MS, weekly: 7 * DAY_MS };
type DigestKind = keyof typeof DIGEST_MS;

/** The epoch was a Thursday. */
const FIRST_MONDAY_MS = 4 * DAY_MS;
const NOT_COMPARED = 'Another model or definition made some results, so there is no comparison.';
const TOPICS_SHOWN = 10;
const TERMS_SHOWN = 3;

/** The end of the latest whole period: each day, or each Monday, so long after midnight UTC. */
export function latestDigestEndMs(kind: DigestKind, atMs: number, nowMs: number): number {
  const firstMs = FIRST_MONDAY_MS + atMs;
  return firstMs + Math.floor((nowMs - firstMs) / DIGEST_MS[kind]) * DIGEST_MS[kind];
}

type Named = { term: string };

const listed = (title: string, terms: Named[] = []): string =>
  terms.length > 0 ? `${title}: ${terms.map(({ term }) => term).join(', ')}.` : '';

function lineOf(row: TopicRow, words: Words | undefined, rising: Named[], alerts: number): string {
  const { topic, posts, net, previous } = row;
  if (posts === null) return `${topic}: no data.`;
  const postsBefore = previous && postsIn(previous);
  const volume = plural(posts, 'post') + (postsBefore === null ? '' : ` (${whole(postsBefore)} before)`);
  const netBefore = typeof previous?.net === 'number' ? ` (${points(previous.net)} before)` : '';
  return [
    `${topic}: ${volume}${net === null ? '' : `, net ${points(net)}${netBefore}`}.`,
    isMostlyUnscored(row) ? NO_NET : '',
    row.coverage === 'full' ? '' : 'Part of the period has no data.',
    isAlike(row) ? '' : NOT_COMPARED,
    row.blamed ? `Blamed: ${row.blamed}.` : '',
    row.praised ? `Praised: ${row.praised}.` : '',
    listed('In negative posts', words?.negative.terms),
    listed('In positive posts', words?.positive.terms),
    listed('Rising', rising),
    alerts > 0 ? `${plural(alerts, 'alert')}.` : '',
  ]
    .filter(Boolean)
    .join(' ');
}

/** No service takes a link inside a line, so each sentence has the number of the one that opens its posts. */
function openingOf(
  findings: Finding[],
  period: Record<string, string>,
  dashboardUrl?: string,
): Pick<Notice, 'lines' | 'links'> {
  const urls = findings.map(
    ({ topic, filter }) => dashboardLinks(dashboardUrl, { view: 'posts', topic, ...period, ...filter })[0]?.url,
  );
  const distinct = [...new Set(urls.filter(Boolean))];
  return {
    lines: findings.map(({ text }, at) => (urls[at] ? `${text} [${distinct.indexOf(urls[at]) + 1}]` : text)),
    links: distinct.map((url, at) => ({ label: `Posts [${at + 1}]`, url })),
  };
}

/** The busiest topics in the period that ends then, each against the period before. */
export async function digestNotice(
  archive: Archive,
  kind: DigestKind,
  endMs: number,
  dashboardUrl?: string,
): Promise<Notice> {
  const period = { from: isoTime(endMs - DIGEST_MS[kind]), to: isoTime(endMs) };
  const query = (more: Record<string, string>): URLSearchParams => new URLSearchParams({ ...period, ...more });
  const overview = await ask(archive, 'topics', query({ sort: '-posts', limit: String(TOPICS_SHOWN) }));
  const { topics, total } = overview;
  const fired = archive.alerts().filter(({ fired_at }) => fired_at > period.from && fired_at <= period.to);
  const rows = topics.length > 0 ? topics : rowsOf(overview);
  const [from, to] = [period.from, period.to].map(shortTime);
  const opening = openingOf((await ask(archive, 'findings', query({}))).findings, period, dashboardUrl);
  const lines = [`The ${kind} digest, ${from} to ${to} UTC: ${plural(fired.length, 'alert')}.`, ...opening.lines];
  for (const row of rows) {
    const ofTopic = query({ topic: row.topic, limit: String(TERMS_SHOWN) });
    const trends = row.posts ? await ask(archive, 'trends', ofTopic) : undefined;
    const words = row.posts ? await ask(archive, 'words', ofTopic) : undefined;
    const rising = trends?.comparable ? trends.terms : [];
    lines.push(lineOf(row, words, rising, fired.filter(({ topic }) => topic === row.topic).length));
  }
  if (total > topics.length) lines.push(`And ${plural(total - topics.length, 'quieter topic')}.`);
  const figures = rows.map(({ topic, coverage, posts, net, change }) => ({ topic, coverage, posts, net, change }));
  const links = dashboardLinks(dashboardUrl, period);
  const digest = { kind, start: period.from, end: period.to, topics: figures, url: links[0]?.url };
  return { name: `the ${kind} digest`, lines, ids: [], links: [...links, ...opening.links], facts: { digest } };
}
