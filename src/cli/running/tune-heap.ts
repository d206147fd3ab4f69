import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';

const YOUNG_BYTES = 16 << 20;
/** V8 starts to collect once less than the young space is left of this. */
const LEAST_GARBAGE_BYTES = 28 << 20;
/** With more, collecting often costs more than the memory is worth. */
const FEW_TOPICS = 1000;
const EVERY_MS = 100;

/**
 * On a machine with memory to spare, V8 doubles its young space to 32 MB, and lets the rest grow to four times what is
 * alive before it collects. A running process can set only factors, so this keeps them in step with the sizes.
 */
export function tuneHeap(topicCount = 0): void {
  const garbageShare = topicCount > FEW_TOPICS ? 1 : 0.6;
  const tune = (): void => {
    const spaces = getHeapSpaceStatistics();
    const young = spaces.find(({ space_name }) => space_name === 'new_space');
    const oldBytes = spaces.reduce((sum, space) => sum + (space === young ? 0 : space.space_used_size), 0);
    const garbageBytes = Math.max(LEAST_GARBAGE_BYTES, garbageShare * oldBytes);
    setFlagsFromString(`--heap-growing-percent=${Math.round((100 * garbageBytes) / oldBytes)}`);
    setFlagsFromString(`--semi-space-growth-factor=${(young?.space_size ?? 0) < YOUNG_BYTES * 0.75 ? 2 : 1}`);
  };
  setInterval(tune, EVERY_MS).unref();
}
