import type { Logger } from 'pino';
import { withDeadline } from '../../deadline.js';
import { pause } from '../../log/pause.js';
import { packageFacts } from '../../package-path.js';
import { bodyOf } from './bodies.js';
import { DEFAULT_NAME, type Destination } from './destination.js';
import type { Notice } from './notice.js';

export interface WebhookTiming {
  timeLimitMs: number;
  /** It doubles with each attempt. */
  firstWaitMs: number;
  longestWaitMs: number;
}

const TIMING: WebhookTiming = { timeLimitMs: 10_000, firstWaitMs: 1000, longestWaitMs: 120_000 };

interface Failure {
  cause: string;
  isPassing: boolean;
  retryAfterMs?: number;
}

function retryAfterMs(header: string | null): number | undefined {
  const waitMs = /^\d+(\.\d+)?$/.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - Date.now();
  return Number.isNaN(waitMs) ? undefined : waitMs;
}

/** Discord may block a client that does not name itself in its form. */
function userAgent(service: Destination['service']): string {
  const { version } = packageFacts();
  return service === 'discord' ? `DiscordBot (pkg:npm/moodwire, ${version})` : `moodwire/${version}`;
}

async function post(
  { url, service }: Destination,
  body: string,
  signal: AbortSignal,
  timeLimitMs: number,
): Promise<Failure | undefined> {
  const attempt = withDeadline(signal, timeLimitMs);
  try {
    const target = new URL(url);
    const headers: Record<string, string> = { 'content-type': 'application/json', 'user-agent': userAgent(service) };
    if (target.username || target.password) {
      headers.authorization = `Basic ${Buffer.from(decodeURIComponent(`${target.username}:${target.password}`)).toString('base64')}`;
      target.username = '';
      target.password = '';
    }
    const response = await fetch(target, { method: 'POST', headers, body, redirect: 'manual', signal: attempt });
    await response.body?.cancel().catch(() => undefined);
    const { ok, status } = response;
    if (ok) return undefined;
    return {
      cause: status < 400 ? `HTTP ${status}, and redirects are not followed` : `HTTP ${status}`,
      isPassing: status >= 500 || status === 429 || status === 408,
      retryAfterMs: retryAfterMs(response.headers.get('retry-after')),
    };
  } catch (error) {
    // Only the code: an error's message may quote the URL, which is a secret.
    const code = (error as { cause?: { code?: string } }).cause?.code ?? 'the request failed';
    return { cause: attempt.aborted ? `no answer in ${timeLimitMs} ms` : code, isPassing: true };
  }
}

/** Never throws: false means given up, or stopped by the signal. A function gives the notice anew for each attempt. */
export async function sendNotice(
  destination: Destination,
  notice: Notice | (() => Promise<Notice>),
  isWorthRetrying: () => Promise<boolean>,
  signal: AbortSignal,
  log: Pick<Logger, 'warn' | 'error'>,
  timing: WebhookTiming = TIMING,
): Promise<boolean> {
  const webhook = destination.name === DEFAULT_NAME ? 'the webhook' : `the webhook ${destination.name}`;
  for (let attempt = 1; !signal.aborted; attempt++) {
    const current = typeof notice === 'function' ? await notice() : notice;
    const failure = await post(destination, bodyOf(current, destination), signal, timing.timeLimitMs);
    if (!failure) return true;
    if (signal.aborted) break;
    if (!failure.isPassing || !(await isWorthRetrying())) {
      log.error(`${webhook} did not take ${current.name}: ${failure.cause}`);
      break;
    }
    const backOffMs = timing.firstWaitMs * 2 ** (attempt - 1);
    const waitMs = Math.min(timing.longestWaitMs, Math.max(backOffMs, failure.retryAfterMs ?? 0));
    log.warn(`${webhook} failed (${failure.cause}); trying again in ${Math.ceil(waitMs / 1000)} s`);
    await pause(waitMs, signal);
  }
  return false;
}
