import { createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isHttps } from '../http.js';

/** A cookie that every server with the same secret can read, and nobody else can make. */
export class SignedCookie<Value> {
  private readonly name: string;

  constructor(
    private readonly purpose: string,
    private readonly secret: string,
  ) {
    // Cookies ignore ports, so two deployments on one machine need different names.
    this.name = `moodwire-${this.signatureOf('name').slice(0, 8)}`;
  }

  /** The Set-Cookie header that removes it. */
  get removal(): string {
    return `${this.name}=; Max-Age=0; HttpOnly; SameSite=Lax`;
  }

  /** The Set-Cookie header. */
  holding(value: Value, lastsMs: number, request: IncomingMessage): string {
    const text = Buffer.from(JSON.stringify([Date.now() + lastsMs, value])).toString('base64url');
    const attributes = `Max-Age=${lastsMs / 1000}; HttpOnly; SameSite=Lax${isHttps(request) ? '; Secure' : ''}`;
    return `${this.name}=${text}.${this.signatureOf(text)}; ${attributes}`;
  }

  /** Undefined if it is absent, altered or too old. */
  in({ headers }: IncomingMessage): Value | undefined {
    const cookie = headers.cookie?.split(/; */).find((each) => each.startsWith(`${this.name}=`));
    const [, text, signature] = /^[^=]+=([\w-]+)\.([\da-f]{64})$/.exec(cookie ?? '') ?? [];
    if (!text || !timingSafeEqual(Buffer.from(signature), Buffer.from(this.signatureOf(text)))) return undefined;
    const [endMs, value] = JSON.parse(Buffer.from(text, 'base64url').toString());
    return Date.now() < endMs ? value : undefined;
  }

  private signatureOf(text: string): string {
    return createHmac('sha256', this.secret).update(`moodwire ${this.purpose} ${text}`).digest('hex');
  }
}
