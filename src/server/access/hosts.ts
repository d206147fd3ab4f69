// What keeps other sites' pages out.
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { hostname } from 'node:os';
import { HttpError } from '../http.js';

/** The name in a Host header or a URL, without its port or brackets. Empty if there is none. */
function hostName(authority: string): string {
  const url = authority.includes('://') ? authority : `http://${authority}`;
  return URL.canParse(url) ? new URL(url).hostname.replace(/^\[|\]$|\.$/g, '') : '';
}

/** A stranger's page can point its own name at this machine. An address cannot be repointed, so any is fine. */
export function hostCheck(allowed: readonly string[]): (request: IncomingMessage) => void {
  const names = new Set(['localhost', hostname(), ...allowed].map(hostName).filter(Boolean));
  return ({ headers }) => {
    const name = hostName(headers.host ?? '');
    if (!isIP(name) && !names.has(name))
      throw new HttpError(403, 'This host name is not allowed. Add it to --allowed-hosts.');
  };
}

/** A browser says where a request comes from. Behind a proxy only its own verdict can be trusted, as the host may differ. */
export function isFromElsewhere({ headers }: IncomingMessage): boolean {
  const { origin, host, 'sec-fetch-site': site, 'x-forwarded-host': forwarded } = headers;
  if (site !== undefined) return site !== 'same-origin';
  return origin !== undefined && !(URL.canParse(origin) && [host, forwarded].includes(new URL(origin).host));
}
