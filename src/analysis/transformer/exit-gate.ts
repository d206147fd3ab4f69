// A process that exits while a thread is inside ONNX Runtime aborts. So its exit waits for the work in hand, and lets no more begin.
import { lazy } from '../../text/libraries.js';

const [IS_CLOSED, INSIDE] = [0, 1];
/** For a thread that has died inside. */
const LONGEST_WAIT_MS = 10_000;

/** For the main thread, to give to the others. */
export const exitGate = lazy((): Int32Array => {
  const gate = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
  process.once('exit', () => {
    Atomics.store(gate, IS_CLOSED, 1);
    for (let inside = Atomics.load(gate, INSIDE); inside > 0; inside = Atomics.load(gate, INSIDE))
      if (Atomics.wait(gate, INSIDE, inside, LONGEST_WAIT_MS) === 'timed-out') break;
  });
  return gate;
});

/** Once the process is exiting, this never settles. */
export async function through<T>(gate: Int32Array, work: () => Promise<T>): Promise<T> {
  Atomics.add(gate, INSIDE, 1);
  try {
    if (!Atomics.load(gate, IS_CLOSED)) return await work();
  } finally {
    Atomics.sub(gate, INSIDE, 1);
    Atomics.notify(gate, INSIDE);
  }
  return new Promise(() => {});
}
