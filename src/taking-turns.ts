export type Turn = <T>(work: () => Promise<T>, signal?: AbortSignal) => Promise<T>;

/**
 * Runs so many pieces of work at once, and the rest in order. None begins before its call has returned. One whose
 * `signal` ends leaves the queue.
 */
export function takingTurns(places: number): Turn {
  const waiting = new Set<() => void>();
  let free = places;
  const place = (signal?: AbortSignal): Promise<void> =>
    new Promise((resolve, reject) => {
      waiting.add(resolve);
      signal?.addEventListener('abort', () => waiting.delete(resolve) && reject(signal.reason));
    });
  return async (work, signal) => {
    await (free > 0 ? free-- : place(signal));
    try {
      return await work();
    } finally {
      const [next] = waiting;
      if (waiting.delete(next)) next();
      else free++;
    }
  };
}
