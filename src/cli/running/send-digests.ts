import type { Logger } from 'pino';
import { HOUR_MS } from '../../duration.js';
import { messageOf } from '../../errors.js';
import { pause } from '../../log/pause.js';
import { sendNotice } from '../../runtime/webhooks/send.js';
import { digestNotice, latestDigestEndMs } from '../../server/digest.js';
import { digestWebhooks, type WebhookValues } from '../settings/webhooks.js';
import type { Archivist } from './archivist.js';

/** The archive's note of the end of the last period that was sent. */
const SENT_KEY = 'digest';
const LOOK_EVERY_MS = 10_000;
/** Lets the period's last posts and alerts come in. */
const SETTLE_MS = 120_000;
const RETRIED_FOR_MS = HOUR_MS;

type Keeper = Pick<Archivist, 'writer' | 'isCaughtUp'>;

/** Sends the latest period's digest, unless that is done. The very first call only notes where to start. */
export async function sendDueDigest(
  { writer, isCaughtUp }: Keeper,
  values: WebhookValues,
  nowMs: number,
  logger: Logger,
  signal: AbortSignal,
): Promise<void> {
  if (!writer || !isCaughtUp || !values.digest) return;
  const endMs = latestDigestEndMs(values.digest, values.digestAt, nowMs - SETTLE_MS);
  const sent = writer.archive.state.get(SENT_KEY);
  if (Number(sent) >= endMs) return;
  if (sent !== undefined) {
    const digest = await digestNotice(writer.archive, values.digest, endMs, values.dashboardUrl);
    const deadlineMs = Date.now() + RETRIED_FOR_MS;
    const isWorthRetrying = async (): Promise<boolean> => Date.now() < deadlineMs;
    await Promise.all(digestWebhooks(values).map((to) => sendNotice(to, digest, isWorthRetrying, signal, logger)));
  }
  if (signal.aborted) return;
  writer.setState(SENT_KEY, String(endMs));
  await writer.flush();
}

/** Runs until the signal. Only the process that writes an archive sends its digests. */
export async function sendDigests(
  keeper: Keeper,
  values: WebhookValues,
  logger: Logger,
  signal: AbortSignal,
): Promise<void> {
  for (; values.digest && !signal.aborted; await pause(LOOK_EVERY_MS, signal)) {
    await sendDueDigest(keeper, values, Date.now(), logger, signal).catch((error: unknown) => {
      if (!signal.aborted) logger.error(`the digest could not be made: ${messageOf(error)}`);
    });
  }
}
