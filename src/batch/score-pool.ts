import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Post } from '../formats/post.js';
import { packagePath } from '../package-path.js';
import { flatten } from './score-lines.js';

/** Past this, reading the file is what takes the time. */
const MOST_WORKERS = 4;
const BATCHES_PER_WORKER = 4;

interface Helper {
  worker: Worker;
  isReady: boolean;
  awaited: ((lines: Uint8Array) => void)[];
}

/** Threads that score beside the main one, which reads the input and scores whatever they have no room for. */
export class ScorePool {
  private readonly helpers: Helper[];

  constructor(values: object) {
    this.helpers = Array.from({ length: Math.min(MOST_WORKERS, availableParallelism() - 1) }, () => {
      const worker = new Worker(packagePath('dist/score-worker.js'), { workerData: values });
      const helper: Helper = { worker, isReady: false, awaited: [] };
      // One that cannot start gets no work, and the main thread says what is wrong with the model or the topics.
      worker.on('error', (error) => {
        if (helper.isReady) throw error;
      });
      worker.on('message', (lines: Uint8Array) => {
        helper.isReady = true;
        helper.awaited.shift()?.(lines);
      });
      return helper;
    });
  }

  /** Undefined if every thread is busy. */
  offer(posts: readonly Post[]): Promise<Uint8Array> | undefined {
    const helper = this.helpers.find(({ isReady, awaited }) => isReady && awaited.length < BATCHES_PER_WORKER);
    helper?.worker.postMessage(flatten(posts));
    return helper && new Promise((resolve) => helper.awaited.push(resolve));
  }

  async close(): Promise<void> {
    await Promise.all(this.helpers.map(({ worker }) => worker.terminate()));
  }
}
