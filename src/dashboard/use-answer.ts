import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../errors.js';
import { useKeptFocus } from './focus.js';
import { SharedValue, useCountedIn, useValue } from './shared-value.js';
import { type PageAnswers, type Parameters, Refusal, toQuery, useFeed } from './source.js';

const LATE_MS = 5000;
const RETRY_MS = 2000;
/** Where another process keeps the archive, a change takes up to this long to show. */
const WRITE_SHOWS_MS = 3000;
/** A server that took a second to answer is left alone for this many. */
const REST_PER_WORK = 3;
const UNREACHABLE = 'The server does not answer. This fills in by itself when it does.';

/** For answers that cost the server much and change slowly. */
export const SLOW_RENEWAL_MS = 15_000;

/** How many parts of the page have no answer yet to what they now ask. */
export const loadingParts = new SharedValue(0);
/** How many have waited too long, or could not reach the server. */
export const lateParts = new SharedValue(0);
/** How many ask for a topic that the server does not know. */
export const unknownParts = new SharedValue(0);
/** When the reader last changed something. */
export const lastWriteMs = new SharedValue(0);

export interface Outcome<Answer> {
  answer?: Answer | undefined;
  error?: string;
  /** The server knows no such topic. */
  isUnknown?: boolean;
  /** The answer is to what was asked before. */
  isEarlier?: boolean;
}

interface Result<Answer> extends Outcome<Answer> {
  query?: string;
  /** Of the figures when it was asked. Absent when the server could not be reached. */
  revision?: number;
  tookMs?: number;
}

/** Figures that could not be renewed stay only under the controls that they belong to. */
function afterFailure<Answer>(last: Result<Answer>, query: string, error: unknown, revision: number): Result<Answer> {
  if (error instanceof Refusal && error.status <= 500)
    return { query, revision, error: messageOf(error), isUnknown: error.status === 404 };
  return last.query === query && last.answer ? { query, answer: last.answer } : { query, error: UNREACHABLE };
}

/** The answer to a query, renewed when the figures change, and at most once in `everyMs`. */
export function useAnswer<Name extends keyof PageAnswers>(
  name: Name,
  parameters: Parameters | undefined,
  everyMs = 0,
): Outcome<PageAnswers[Name]> {
  const { source, status, isConnected } = useFeed();
  const query = parameters && toQuery(parameters).toString();
  const [result, setResult] = useState<Result<PageAnswers[Name]>>({});
  const [round, setRound] = useState(0);
  const [isSlow, setSlow] = useState(false);
  const writtenMs = useValue(lastWriteMs);

  // The revision is no dependency: a new one must not cut off a request that is out.
  useEffect(() => {
    if (query === undefined) return;
    const aborter = new AbortController();
    const [startMs, { revision }] = [Date.now(), status];
    const timer = setTimeout(() => setSlow(true), LATE_MS);
    const settle = (next: (last: typeof result) => typeof result): void => {
      if (aborter.signal.aborted) return;
      clearTimeout(timer);
      setSlow(false);
      setResult(next);
    };
    source.ask(name, new URLSearchParams(query), aborter.signal).then(
      (answer) => settle(() => ({ answer, query, revision, tookMs: Date.now() - startMs })),
      (error) => settle((last) => afterFailure(last, query, error, revision)),
    );
    return () => {
      aborter.abort();
      clearTimeout(timer);
    };
  }, [source, name, query, round, isConnected, writtenMs]);

  const isLoading = query !== undefined && result.query !== query;
  const isSettled = query !== undefined && !isLoading;
  const isOutdated = isSettled && isConnected && result.revision !== status.revision;
  useEffect(() => {
    if (!isOutdated) return;
    const leastMs = Date.now() - writtenMs < WRITE_SHOWS_MS ? 0 : everyMs;
    const restMs = result.tookMs === undefined ? RETRY_MS : Math.max(leastMs, REST_PER_WORK * result.tookMs);
    const timer = setTimeout(() => setRound((last) => last + 1), restMs);
    return () => clearTimeout(timer);
  }, [result, isOutdated, everyMs]);

  useCountedIn(loadingParts, isLoading);
  useCountedIn(lateParts, query !== undefined && (isSlow || (isSettled && result.revision === undefined)));
  useCountedIn(unknownParts, isSettled && result.isUnknown === true);
  useKeptFocus();
  if (isSettled) return result;
  return isLoading && isConnected && !isSlow ? { answer: result.answer, isEarlier: true } : {};
}
