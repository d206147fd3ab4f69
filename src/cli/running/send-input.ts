import { type FileSpan, withFileSpans } from '../../archive/file-spans.js';
import { InputError } from '../../errors.js';
import { displayName, isPipe } from '../../formats/files/open-bytes.js';
import type { ReadOptions, Row } from '../../formats/read-files.js';
import type { Deployment } from '../../log/deployment.js';
import { bursts } from '../../sources/bursts.js';
import type { Pace } from '../../sources/corpus.js';
import { sendRows } from '../../sources/send.js';
import { readInput } from '../read-input.js';

type SendValues = ReadOptions &
  Pace & {
    exitAtEnd?: boolean;
    /** Told what the files cover before their first post is sent, unless they are a live feed or are given other dates. */
    onSpans?(spans: FileSpan[]): void;
  };

export const isReadOnce = (path: string): boolean => path === '-' || isPipe(path);

/** A pipe is a live feed, unless it is to be paced or retimed, which needs all of it. */
export const isLiveInput = (paths: readonly string[], { rate, speed, retime }: Pace): boolean =>
  paths.some(isPipe) && !rate && !speed && !retime;

/**
 * Sends files to `posts`. A stop ends that at once, unless a pipe is among them, which cannot be read
 * again: then the stop ends the reading, and all that was read is still sent, until `abandon`.
 */
export async function sendInput(
  deployment: Deployment,
  paths: readonly string[],
  values: SendValues,
  { stop, abandon }: { stop: AbortSignal; abandon: AbortSignal },
  onSent: (records: number) => void,
): Promise<number> {
  const isLive = isLiveInput(paths, values);
  const onSpans = isLive || values.retime ? undefined : values.onSpans;
  const split = (all: AsyncIterable<Row[]>): Parameters<typeof sendRows>[1] =>
    isLive ? bursts(all, Boolean(values.exitAtEnd)) : [onSpans ? withFileSpans(all, onSpans) : all];
  if (!isLive && paths.some(isPipe)) deployment.logger.info('reading the pipe to its end, to pace or retime it');
  if (!paths.some(isReadOnce)) return sendRows(deployment, split(readInput(paths, values)), values, stop, onSent);
  const pace = { rate: values.rate, speed: values.speed, retime: values.retime };
  const pipes = paths.filter(isReadOnce).map(displayName);
  const interrupted = new AbortController();
  async function* rows(): AsyncGenerator<Row[]> {
    try {
      for await (const batch of readInput(paths, { ...values, endSignal: stop })) {
        yield batch;
        if (stop.aborted && !pipes.includes(batch[0].file)) break;
      }
    } catch (error) {
      // The stop may have cut a format short, or have come before the first post.
      if (!stop.aborted || !(error instanceof InputError)) throw error;
      deployment.logger.warn(`stopped while reading: ${error.message}`);
    }
    // Sending begins only now. Whoever stops a paced replay that is under way does not want the rest in one burst.
    if (stop.aborted) pace.rate = pace.speed = undefined;
    else if (pace.rate || pace.speed) stop.addEventListener('abort', () => interrupted.abort());
  }
  return sendRows(deployment, split(rows()), pace, AbortSignal.any([abandon, interrupted.signal]), onSent);
}
