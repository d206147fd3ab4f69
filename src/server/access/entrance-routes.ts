// Signing in and out. The paths are all at the top, so that a cookie holds for the whole site behind any proxy.
import type { ServerResponse } from 'node:http';
import { PERSON } from '../../workspace/people.js';
import { LOCKED_NOTICE } from '../access.js';
import { COMMON_HEADERS, type Exchange, HttpError, readBody, send } from '../http.js';
import { DASHBOARD_PAGE, signInPage } from '../pages.js';
import type { Route, Site } from '../site.js';
import { looksLikeKey } from './keys.js';
import type { SingleSignOn } from './single-sign-on.js';

function redirect(response: ServerResponse, location: string, ...cookies: string[]): void {
  response.writeHead(303, { ...COMMON_HEADERS, 'set-cookie': cookies, location }).end();
}

function askToSignIn({ access }: Site, { response }: Exchange, status: number, problem?: string): void {
  send(
    response,
    status,
    'text/html',
    signInPage({ isOpen: !access.hasToken, hasProvider: !!access.provider, problem }),
  );
}

/** The token or key comes from the sign-in form, or from the URL: a personal link, or a wall display's. */
async function frontDoor(site: Site, exchange: Exchange): Promise<void> {
  const [{ access }, { request, response, query, caller }] = [site, exchange];
  if (access.isLocked) throw new HttpError(403, LOCKED_NOTICE);
  const form = request.method === 'POST' ? new URLSearchParams(await readBody(request)) : query;
  const secret = form.get('token')?.trim();
  const isKey = looksLikeKey(secret ?? '');
  if (isKey) await access.catchUp();
  const identity = secret ? access.identityOf(secret) : undefined;
  query.delete('token');
  if (identity) redirect(response, `./${query.size ? `?${query}` : ''}`, access.sessions.start(identity, request));
  else if (isKey) askToSignIn(site, exchange, 401, 'That key has been revoked, or is not whole.');
  else if (caller.role) send(response, 200, 'text/html', DASHBOARD_PAGE);
  else askToSignIn(site, exchange, 401, secret === undefined ? undefined : 'That is not the token.');
}

async function signOut({ access }: Site, { request, response, caller }: Exchange): Promise<void> {
  const session = access.sessions.of(request);
  if (session && caller.role) {
    access.writes.take(caller.name);
    await access.sessions.end(session, caller.name);
  }
  redirect(response, './', access.sessions.removal);
}

/** Whatever goes wrong is told on the sign-in page. */
const withProvider = (handle: (provider: SingleSignOn, site: Site, exchange: Exchange) => Promise<void>): Route => ({
  kind: 'entrance',
  methods: ['GET'],
  async handle(site, exchange) {
    if (!site.access.provider) throw new HttpError(404, 'This server has no single sign-on.');
    await handle(site.access.provider, site, exchange).catch((error: unknown) => {
      if (!(error instanceof HttpError)) throw error;
      // As after Back, through the provider's pages.
      if (exchange.caller.role) redirect(exchange.response, './');
      else askToSignIn(site, exchange, error.status, error.message);
    });
  },
});

const leave = withProvider(async (provider, _, { request, response, query }) => {
  const { location, cookie } = await provider.begin(request, String(new URLSearchParams(query.get('view') ?? '')));
  redirect(response, location, cookie);
});

const comeBack = withProvider(async (provider, { access, options }, { request, response, query }) => {
  const { email, view, cookie } = await provider.finish(request, query);
  await access.catchUp();
  const person = options.workspace.entries(PERSON).find(({ value }) => value.email === email);
  if (!person) throw new HttpError(403, `${email} has no role here. Ask an admin to add you.`);
  redirect(
    response,
    `./${view && `#${view}`}`,
    access.sessions.start({ kind: 'person', id: person.id }, request),
    cookie,
  );
});

export const ENTRANCE_ROUTES: Record<string, Route> = {
  '/': { kind: 'entrance', methods: ['GET', 'HEAD', 'POST'], handle: frontDoor },
  '/sign-out': { kind: 'entrance', methods: ['POST'], handle: signOut },
  '/sign-in': leave,
  '/signed-in': comeBack,
};
