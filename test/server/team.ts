import type { ServerOptions } from '../../src/server/site.js';
import { put } from '../../src/workspace/change.js';
import { TOPIC } from '../../src/workspace/setup.js';
import { openWorkspace } from '../workspace/support.js';
import { serve } from './support.js';

export const TOKEN = 'correct-horse-battery';

/** Asks with a bearer, or with a cookie where `who` is one. */
export const client =
  (url: string, who?: string) =>
  async (line: string, body?: object, headers: Record<string, string> = {}) => {
    const [path, method = 'GET'] = line.split(' ').reverse();
    const own = who && (who.includes('=') ? { cookie: who } : { authorization: `Bearer ${who}` });
    const response = await fetch(url + path, {
      method,
      redirect: 'manual',
      headers: {
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
        ...own,
        ...headers,
      },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.startsWith('application/json');
    return { status: response.status, headers: response.headers, text, json: isJson ? JSON.parse(text) : undefined };
  };

export const cookieOf = ({ headers }: { headers: Headers }) => headers.getSetCookie()[0].split(';')[0];

const TOPICS = {
  acme: { name: 'Acme', query: '(acme OR @acme) -cartoon', group: 'air', own_accounts: ['acme'] },
  bolt: { name: 'Bolt', query: 'bolt', group: 'air' },
  zeta: { name: 'Zeta', query: 'zeta' },
};

/** A server with a token and three topics. Those on one `folder` share their workspace. */
export async function team({ folder, ...options }: Partial<ServerOptions> & { folder?: string } = {}) {
  const workspace = await openWorkspace(folder);
  if (workspace.revision === 0)
    await workspace.change('a test', () => Object.entries(TOPICS).map(([id, topic]) => put(TOPIC, id, topic)));
  const server = await serve({ workspace, token: TOKEN, edit: true, ...options });
  const as = (who?: string) => client(server.url, who);
  const admin = as(TOKEN);
  const invite = async (role: string, grant = {}) => {
    const { json } = await admin('POST /api/workspace/keys', { name: `a ${role}`, role, ...grant });
    return Object.assign(as(json.key), { key: json.key, id: json.id });
  };
  return { ...server, workspace, as, admin, invite };
}
