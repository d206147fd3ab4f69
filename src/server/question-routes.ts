import type { ServerResponse } from 'node:http';
import { finished, pipeline } from 'node:stream/promises';
import { alertListOf } from './api/alerts.js';
import { EXPORT_TYPES, type ExportFormat, exportPosts } from './api/export-posts.js';
import { checkParameters, choiceOf } from './api/parameters.js';
import { PERIOD } from './api/periods.js';
import { ask, QUESTIONS, type Question } from './api/questions.js';
import { alertsOf, inScope, type Scope } from './api/scope.js';
import { COMMON_HEADERS, type Exchange, HttpError, jsonLine, send, sendJson } from './http.js';
import { LANES } from './lanes.js';
import { reportHtml } from './report/page.js';
import type { Site } from './site.js';

function nameFile(response: ServerResponse, name: string): void {
  response.setHeader('content-disposition', `attachment; filename="moodwire-${name}"`);
}

function untilClosed(response: ServerResponse): AbortSignal {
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

export async function sendAnswer<Name extends Question>(name: Name, site: Site, exchange: Exchange): Promise<void> {
  const { present } = site;
  const { response, query } = exchange;
  const { takes, repeats, files = {}, isSearch } = QUESTIONS[name];
  checkParameters(query, [...takes, 'format'], repeats);
  const formats = Object.keys(name === 'posts' ? EXPORT_TYPES : files) as ExportFormat[];
  const format = choiceOf(query, 'format', ['json', ...formats]) ?? 'json';
  if (name === 'posts' && format !== 'json') return sendPosts(site, exchange, format);
  if (name === 'alerts' && !site.options.archive) {
    const scope = { topics: present.topics(), span: undefined, alerts: () => alertsOf(undefined, present) };
    return sendJson(response, 200, await alertListOf(scope, query));
  }
  const lane = isSearch && (query.has('q') || query.has('copies_of')) ? LANES.searches : LANES.questions;
  const answer = (left?: AbortSignal): Promise<string> =>
    lane.take(async () => ask(await site.archive(), name, query, present, left).then(files[format] ?? jsonLine), left);
  // Catching up with the archive takes turns too, so a search does it only once it is admitted.
  const text = await (isSearch
    ? answer(untilClosed(response))
    : site.archive().then(() => site.shared(`${name}?${query}`, answer)));
  if (format !== 'json') nameFile(response, `${name}.${format}`);
  send(response, 200, format === 'json' ? 'application/json' : EXPORT_TYPES[format], text);
}

export async function sendReport(site: Site, { response, query }: Exchange): Promise<void> {
  checkParameters(query, [...PERIOD, 'topic', 'against', 'q', 'sort'], ['topic']);
  await LANES.downloads.take(async () => {
    const html = await reportHtml(await site.archive(), query, { present: site.present });
    nameFile(response, 'report.html');
    send(response, 200, 'text/html', html);
    await finished(response);
  }, untilClosed(response));
}
