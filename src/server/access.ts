import { createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { hostname } from 'node:os';
import { WriteLimit } from './access/write-limit.js';
import { HttpError } from './http.js';

const SESSION_SECONDS = 30 * 86_400;

export interface AccessOptions {
  /** The address that the server was asked to listen on. */
  host: string;
  token?: string | undefined;
  allowedHosts?: readonly string[] | undefined;
}

/** The name in a Host header or a URL, without its port or brackets. Empty if there is none. */
function hostName(authority: string): string {
  const url = authority.includes('://') ? authority : `http://${authority}`;
  return URL.canParse(url) ? new URL(url).hostname.replace(/^\[|\]$|\.$/g, '') : '';
}

const sessionFor = (token: string): string => createHmac('sha256', token).update('moodwire session').digest('hex');

/** A browser says where a request comes from. Behind a proxy only its own verdict can be trusted, as the host may differ. */
export function isFromElsewhere({ headers }: IncomingMessage): boolean {
  const { origin, host, 'sec-fetch-site': site, 'x-forwarded-host': forwarded } = headers;
  if (site !== undefined) return site !== 'same-origin';
  return origin !== undefined && !(URL.canParse(origin) && [host, forwarded].includes(new URL(origin).host));
}

/** Who may see the dashboard and the API. */
export class Access {
  readonly isLoopback: boolean;
  readonly writes = new WriteLimit();
  private readonly names: Set<string>;
  private readonly session: string | undefined;

  constructor(options: AccessOptions, boundAddress: string) {
    this.isLoopback = /^(::1$|(::ffff:)?127\.)/.test(boundAddress);
    this.names = new Set(['localhost', ...[options.host, hostname(), ...(options.allowedHosts ?? [])].map(hostName)]);
    this.names.delete('');
    this.session = options.token === undefined ? undefined : sessionFor(options.token);
  }

  /** Other machines can connect, and there is no token that would let anyone in. */
  get isLocked(): boolean {
    return !this.isLoopback && this.session === undefined;
  }

  get hasToken(): boolean {
    return this.session !== undefined;
  }

  /** The Set-Cookie header that signs a browser out. */
  get expiredCookie(): string {
    return `${this.cookieName}=; Max-Age=0; HttpOnly; SameSite=Lax`;
  }

  /** A stranger's page can point its own name at this machine. An address cannot be repointed, so any is fine. */
  checkHost(request: IncomingMessage): void {
    const name = hostName(request.headers.host ?? '');
    if (isIP(name) || this.names.has(name)) return;
    throw new HttpError(403, 'This host name is not allowed. Add it to --allowed-hosts.');
  }

  admits(request: IncomingMessage): boolean {
    if (this.session === undefined) return this.isLoopback;
    const [, bearer] = /^Bearer (.+)$/i.exec(request.headers.authorization ?? '') ?? [];
    if (bearer) return this.isSession(sessionFor(bearer));
    const cookies = request.headers.cookie?.split(/; */) ?? [];
    return cookies.some((cookie) => cookie.startsWith(`${this.cookieName}=`) && this.isSession(cookie.split('=')[1]));
  }

  /** The Set-Cookie header that signs a browser in, or undefined for a wrong token. */
  cookieFor(token: string, request: IncomingMessage): string | undefined {
    if (!this.isSession(sessionFor(token))) return undefined;
    const secure = request.headers['x-forwarded-proto'] === 'https' ? '; Secure' : '';
    return `${this.cookieName}=${this.session}; Max-Age=${SESSION_SECONDS}; HttpOnly; SameSite=Lax${secure}`;
  }

  /** Cookies ignore ports, so two deployments on one machine need different names. */
  private get cookieName(): string {
    return `moodwire-${sessionFor(this.session ?? '').slice(0, 8)}`;
  }

  private isSession(given: string): boolean {
    const [expected, actual] = [Buffer.from(this.session ?? ''), Buffer.from(given)];
    return expected.length > 0 && expected.length === actual.length && timingSafeEqual(expected, actual);
  }
}
