import { getHeapStatistics } from 'node:v8';

const MOST_BYTES = 64_000_000;
const HEAP_BYTES_A_BYTE = 30;

/** The most text that is parsed in one piece. A small heap lowers it. */
export const wholeFileBytes = (): number =>
  Math.min(MOST_BYTES, Math.floor(getHeapStatistics().heap_size_limit / HEAP_BYTES_A_BYTE / 1e6) * 1e6);

/** A table takes far less memory than JSON of its size. */
export const packedTableBytes = (): number => 4 * wholeFileBytes();

export const tooLargeToHold = (name: string, mostBytes: number): string =>
  `${name} is over ${mostBytes / 1e6} MB, the most that is read in one piece; split it, or save it as CSV or JSON Lines`;
