import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { isFromElsewhere } from '../access/hosts.js';
import { checkQuery } from '../api/question.js';
import { QUESTIONS } from '../api/questions.js';
import { COMMON_HEADERS, type Exchange, HttpError, ownUrlOf, readBody } from '../http.js';
import { answerText, untilClosed } from '../question-routes.js';
import { refusalOf } from '../refusal.js';
import type { Site } from '../site.js';
import { type Answerer, toolServer } from './tools.js';

/** Each request is served by itself, from the site of its own caller. */
export async function serveMcp(site: Site, { request, response }: Exchange): Promise<void> {
  if (isFromElsewhere(request)) throw new HttpError(403, 'Tools are not called from other sites.');
  const ownUrl = ownUrlOf(request);
  const left = untilClosed(response);
  const answerer: Answerer = {
    dashboardUrl: site.options.dashboardUrl ?? ownUrl,
    async ask(name, query) {
      try {
        checkQuery(QUESTIONS[name], query);
        return JSON.parse(await answerText(site, name, query, left));
      } catch (error) {
        throw left.aborted ? error : refusalOf(error);
      }
    },
  };
  const handler = createMcpHandler(() => toolServer(answerer), { maxSubscriptions: 0 });
  const sent = {
    method: 'POST',
    headers: request.headers as Record<string, string>,
    body: await readBody(request),
    signal: left,
  };
  const answer = await handler.fetch(new Request(`${ownUrl}mcp`, sent));
  response.writeHead(answer.status, { ...Object.fromEntries(answer.headers), ...COMMON_HEADERS });
  await pipeline(Readable.from(answer.body ?? []), response).finally(() => handler.close());
}
