import { once } from 'node:events';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { Archive } from '../../archive/archive.js';
import { InputError, messageOf, UsageError } from '../../errors.js';
import type { Times } from '../../server/api/answers.js';
import { checkQuery } from '../../server/api/question.js';
import { ask, QUESTIONS } from '../../server/api/questions.js';
import { LANES } from '../../server/lanes.js';
import { type Answerer, toolServer } from '../../server/mcp/tools.js';
import { openEmbeddedWorkspace } from '../../workspace/open-workspace.js';
import { ReviewBook } from '../../workspace/review-book.js';
import { defineCommand } from '../command.js';
import { archiveSettings } from '../settings/archive.js';
import { url } from '../settings/option.js';
import { serverSettings } from '../settings/server.js';
import { webhookSettings } from '../settings/webhooks.js';
import { createLogger } from '../terminal/logger.js';

/** Where `moodwire dashboard` serves the same archive, unless it is told otherwise. */
const USUAL_DASHBOARD = 'http://127.0.0.1:8080/';

/** The notes, and who made each review, are in the workspace. */
async function openWithWorkspace(folder: string): Promise<Archive> {
  const archive = await Archive.open(folder);
  archive.reviews = new ReviewBook(await openEmbeddedWorkspace(folder, await createLogger('warn')));
  return archive;
}

const fromArchive =
  (archive: Archive): Answerer['ask'] =>
  (name, query, signal) => {
    checkQuery(QUESTIONS[name], query);
    return LANES.questions.take(
      () => archive.refresh().then(() => ask(archive, name, query, undefined, signal)),
      signal,
    );
  };

/** That server decides what the token or key may see. */
const fromServer =
  (address: string, token?: string): Answerer['ask'] =>
  async (name, query, signal) => {
    const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
    const response = await fetch(new URL(`api/${name}?${query}`, address), {
      headers,
      signal,
      redirect: 'error',
    }).catch((error) => {
      throw new InputError(`${address} does not answer: ${messageOf(error.cause ?? error)}`);
    });
    if (response.status === 401) throw new InputError(`${address} needs its token, or a key, in MOODWIRE_TOKEN.`);
    const answer = (await response.json().catch(() => ({ error: `${address} is no moodwire server.` }))) as Times & {
      error?: string;
    };
    if (!response.ok || answer.error) throw new InputError(answer.error);
    return answer;
  };

export default defineCommand({
  settings: {
    data: archiveSettings.data,
    token: serverSettings.token,
    dashboardUrl: webhookSettings.dashboardUrl,
  },
  flags: {
    url: {
      placeholder: 'URL',
      help: 'ask the server at this address, in place of an archive',
      parse: url('https', 'http'),
    },
  },
  examples: ['moodwire mcp --data archive', 'moodwire mcp --url https://mood.example.com --token-file key.txt'],
  async run(_, { data, url, token, dashboardUrl }) {
    const address = url?.replace(/\/?$/, '/');
    const archive = data && !address ? await openWithWorkspace(data) : undefined;
    const asking = archive ? fromArchive(archive) : address && fromServer(address, token);
    if (!asking)
      throw new UsageError('give --data with the folder of an archive, or --url with the address of a server');
    const served = serveStdio(() =>
      toolServer({ dashboardUrl: dashboardUrl ?? address ?? USUAL_DASHBOARD, ask: asking }),
    );
    await once(process.stdin, 'end');
    await served.close();
    await archive?.close();
    await archive?.reviews?.workspace.close();
  },
});
