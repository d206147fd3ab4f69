import type { IncomingMessage, ServerResponse } from 'node:http';
import { InputError } from '../errors.js';
import type { Caller } from './access/caller.js';

const MAX_BODY_BYTES = 32_768;

export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  query: URLSearchParams;
  caller: Caller;
  /** What stands for `{id}` in the route's path. */
  id?: string;
}

export class HttpError extends Error {
  override name = 'HttpError';

  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  'img-src data:',
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

export const COMMON_HEADERS = {
  'content-security-policy': CONTENT_SECURITY_POLICY,
  'x-content-type-options': 'nosniff',
  'cross-origin-resource-policy': 'same-origin',
  // With no referrer at all, a browser would not say that our own form's post comes from us.
  'referrer-policy': 'same-origin',
  'cache-control': 'no-store',
};

export function send(response: ServerResponse, status: number, type: string, body: string | Buffer): void {
  response.writeHead(status, {
    ...COMMON_HEADERS,
    'content-type': `${type}; charset=utf-8`,
    'content-length': Buffer.byteLength(body),
  });
  response.end(body);
}

export const jsonLine = (value: unknown): string => `${JSON.stringify(value)}\n`;

export function sendJson(response: ServerResponse, status: number, value: unknown): void {
  send(response, status, 'application/json', jsonLine(value));
}

export const isHttps = ({ headers }: IncomingMessage): boolean => headers['x-forwarded-proto'] === 'https';

/** This server's address, as the request names it. */
export const ownUrlOf = (request: IncomingMessage): string =>
  `${isHttps(request) ? 'https' : 'http'}://${request.headers.host}/`;

export async function readBody(request: IncomingMessage, mostBytes = MAX_BODY_BYTES): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > mostBytes) throw new HttpError(413, `The body is over ${mostBytes} bytes.`, { connection: 'close' });
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

export async function readJson(request: IncomingMessage, mostBytes?: number): Promise<Record<string, unknown>> {
  // Another site's page cannot send this type without asking first, and is never told yes.
  if (!request.headers['content-type']?.startsWith('application/json'))
    throw new HttpError(415, 'Send the body as application/json.');
  const body = await readBody(request, mostBytes);
  try {
    return { ...JSON.parse(body) };
  } catch {
    throw new InputError('The body is not a JSON object.');
  }
}
