import type { IncomingMessage, ServerResponse } from 'node:http';
import { unescape as decoded } from 'node:querystring';
import { type Caller, isAtLeast } from './access/caller.js';
import { isFromElsewhere } from './access/hosts.js';
import { type Access, LOCKED_NOTICE } from './access.js';
import { HttpError, send, sendJson } from './http.js';
import { refusalOf } from './refusal.js';
import { ROUTES } from './routes.js';
import type { Route, Site } from './site.js';

const READING = ['GET', 'HEAD'];

type SiteOf = (caller: Caller) => Site;

const isWrite = (route: Route, { method = '' }: IncomingMessage): boolean =>
  !READING.includes(method) && !route.isReadOnly;

/** Throws unless the caller may make this request of the route. */
function admit(access: Access, route: Route, caller: Caller, request: IncomingMessage): void {
  if (access.isLocked) throw new HttpError(403, LOCKED_NOTICE);
  if (caller.role === null)
    throw new HttpError(401, 'Send the token or a key as "Authorization: Bearer TOKEN".', {
      'www-authenticate': 'Bearer',
    });
  const { role = isWrite(route, request) ? 'editor' : 'viewer' } = route;
  if (!isAtLeast(caller, role)) throw new HttpError(403, `Only an ${role} may do this.`);
  if (route.needsAllTopics && caller.sight) throw new HttpError(403, 'Only someone with all topics may do this.');
  if (isWrite(route, request)) access.writes.take(caller.name);
}

async function route(
  access: Access,
  siteOf: SiteOf,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const [, path, search] = /^([^?]*)(.*)$/s.exec(request.url ?? '') ?? [];
  const [, folder, last] = /^(.*\/)([^/]+)$/s.exec(path) ?? [];
  const key = [path, `${folder}{id}`].find((each) => Object.hasOwn(ROUTES, each));
  const found = key === undefined ? undefined : ROUTES[key];
  // Off loopback, scrapers and probes call us by names that nobody can list in advance.
  if (found?.kind !== 'probe' || access.isLoopback) access.checkHost(request);
  if (!found) throw new HttpError(404, 'There is no such page.');
  const { methods = READING } = found;
  if (!methods.includes(request.method ?? ''))
    throw new HttpError(405, `Use ${methods[0]}.`, { allow: methods.join(', ') });
  if (isWrite(found, request) && isFromElsewhere(request))
    throw new HttpError(403, 'Changes are not taken from other sites.');
  const caller = await access.callerOf(request, response);
  if (found.kind === 'data') admit(access, found, caller, request);
  const query = new URLSearchParams(search);
  await found.handle(siteOf(caller), { request, response, query, caller, id: decoded(last ?? '') });
}

export async function respond(
  access: Access,
  siteOf: SiteOf,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  try {
    await route(access, siteOf, request, response);
  } catch (error) {
    if (response.destroyed) return;
    // Cutting the connection is the only way left to say that an export is not whole.
    if (response.headersSent) return void response.destroy();
    const { status, message, headers } = refusalOf(error);
    response.setHeaders(new Map(Object.entries(headers)));
    if (request.url?.startsWith('/api/')) sendJson(response, status, { error: message });
    else send(response, status, 'text/plain', `${message}\n`);
  }
}
