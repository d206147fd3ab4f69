import type { ServerResponse } from 'node:http';
import { finished, pipeline } from 'node:stream/promises';
import { isAtLeast } from './access/caller.js';
import { presentAlerts } from './api/alerts.js';
import { EXPORT_TYPES, type ExportFormat, exportPosts } from './api/export-posts.js';
import { FILTERS, hasFilters } from './api/filters.js';
import { AGAINST } from './api/periods.js';
import { checkQuery, selectionIn } from './api/question.js';
import { ask, QUESTIONS, type Question } from './api/questions.js';
import { inScope, type Scope } from './api/scope.js';
import { ARRANGING } from './api/topic-rows.js';
import { COMMON_HEADERS, type Exchange, HttpError, jsonLine, send } from './http.js';
import { LANES, type Lane } from './lanes.js';
import { reportHtml } from './report/page.js';
import type { Site } from './site.js';

function nameFile(response: ServerResponse, name: string): void {
  response.setHeader('content-disposition', `attachment; filename="moodwire-${name}"`);
}

const formatIn = (query: URLSearchParams): ExportFormat | 'json' =>
  (query.get('format')?.trim().toLowerCase() ?? 'json') as ExportFormat | 'json';

export function untilClosed(response: ServerResponse): AbortSignal {
  const closed = new AbortController();
  response.once('close', () => closed.abort());
  return closed.signal;
}

async function sendPosts(site: Site, { response, query }: Exchange, format: ExportFormat): Promise<void> {
  const work = async (scope: Scope): Promise<void> => {
    if (response.headersSent) throw new HttpError(503, 'The archive changed during the export.');
    const pieces = exportPosts(scope, query, format);
    try {
      const first = await pieces.next();
      const type = EXPORT_TYPES[format] + (format === 'parquet' ? '' : '; charset=utf-8');
      nameFile(response, `posts.${format}`);
      response.writeHead(200, { ...COMMON_HEADERS, 'content-type': type });
      if (!first.done) response.write(first.value);
      await pipeline(pieces, response);
    } finally {
      await pieces.return(undefined);
    }
  };
  const left = untilClosed(response);
  await LANES.downloads.take(async () => inScope(await site.archive(), work, site.present, left), left);
}

/** The answer as JSON, or as the file that `format` names. `left` tells that the asker has gone. */
export async function answerText<Name extends Question>(
  site: Site,
  name: Name,
  query: URLSearchParams,
  left: AbortSignal,
): Promise<string> {
  const { present } = site;
  const declaration = QUESTIONS[name];
  const selection = selectionIn(declaration, query);
  if (name === 'alerts' && !site.options.archive && !hasFilters(selection))
    return jsonLine(presentAlerts(present, site.caller.sight !== undefined, query));
  const written = declaration.files?.[formatIn(query)] ?? jsonLine;
  const answer = (lane: Lane, signal: AbortSignal): Promise<string> =>
    lane.take(async () => ask(await site.archive(), name, query, present, signal).then(written), signal);
  // A search is never shared. Catching up with the archive takes turns too, so it does that only once it is admitted.
  if (declaration.isSlow || selection.has('q') || selection.has('copies_of')) return answer(LANES.searches, left);
  if (name === 'posts' || name === 'posts/page') return answer(LANES.questions, left);
  await site.archive();
  return site.shared(`${name}?${query}`, (unwanted) => answer(LANES.questions, unwanted), left);
}

export async function sendAnswer(name: Question, site: Site, exchange: Exchange): Promise<void> {
  const { response, query } = exchange;
  checkQuery(QUESTIONS[name], query);
  if (query.has('hand') && !isAtLeast(site.caller, 'editor'))
    throw new HttpError(403, 'hand: only an editor may hold posts back from the others.');
  const format = formatIn(query);
  if (name === 'posts' && format !== 'json') return sendPosts(site, exchange, format);
  const text = await answerText(site, name, query, untilClosed(response));
  if (format !== 'json') nameFile(response, `${name}.${format}`);
  send(response, 200, format === 'json' ? 'application/json' : EXPORT_TYPES[format], text);
}

/** A report is asked for as the overview is, and holds one breakdown. */
export const REPORT = {
  hasManyTopics: true,
  takes: { against: AGAINST, ...ARRANGING, search: FILTERS.q, by: QUESTIONS.breakdown.takes.by },
};

export async function sendReport(site: Site, { response, query }: Exchange): Promise<void> {
  checkQuery(REPORT, query);
  await LANES.downloads.take(async () => {
    // Nothing is sent while it is built, which must not be taken for an idle connection.
    const idleMs = response.socket?.timeout ?? 0;
    response.setTimeout(0);
    const html = await reportHtml(await site.archive(), query, { present: site.present });
    response.setTimeout(idleMs);
    nameFile(response, 'report.html');
    send(response, 200, 'text/html', html);
    await finished(response);
  }, untilClosed(response));
}
