import { once } from 'node:events';
import { availableParallelism, totalmem } from 'node:os';
import { Worker } from 'node:worker_threads';
import { InputError } from '../../errors.js';
import { packagePath } from '../../package-path.js';
import type { Judgement, Passage } from './classifier.js';
import { exitGate } from './exit-gate.js';
import { prepareRuntime } from './onnx.js';

/** Small enough for one partition's backlog not to keep another's few posts waiting. */
const PASSAGES_PER_TURN = 32;

/** About what a thread costs to start. Another starts each time that turns have waited this long in all. */
const WAIT_PER_THREAD_MS = 500;
const THREAD_BYTES = 400 * 2 ** 20;
const MOST_DEFAULT_THREADS = 8;

/** One for each core, within a quarter of the memory that the machine or its container has. */
export function defaultThreads(): number {
  const affordable = Math.floor(Math.min(totalmem(), process.constrainedMemory() || totalmem()) / 4 / THREAD_BYTES);
  return Math.max(1, Math.min(availableParallelism(), affordable, MOST_DEFAULT_THREADS));
}

export interface ClassifierSource {
  kind: 'deep' | 'folder';
  folder: string;
}

/** The runtime blocks the thread that calls it, so classifiers run on threads of their own. Callers take turns. */
export class ClassifierPool {
  private readonly idle: Worker[] = [];
  private readonly waiting: ((worker: Worker) => void)[] = [];
  private started = 1;
  private waitedMs = 0;
  private isResting = false;

  private constructor(
    private readonly source: ClassifierSource,
    private readonly mostThreads: number,
  ) {}

  /** Starts one thread, so that a bad model fails here. The others start when there is a backlog. */
  static async open(source: ClassifierSource, mostThreads: number): Promise<ClassifierPool> {
    prepareRuntime();
    const pool = new ClassifierPool(source, mostThreads);
    pool.release(await pool.start());
    return pool;
  }

  async judge(passages: readonly Passage[]): Promise<Judgement[]> {
    const turns: Judgement[][] = [];
    let next = 0;
    const takeTurns = async (): Promise<void> => {
      while (next * PASSAGES_PER_TURN < passages.length) {
        const turn = next++;
        turns[turn] = await this.run(passages.slice(turn * PASSAGES_PER_TURN, (turn + 1) * PASSAGES_PER_TURN));
      }
    };
    await Promise.all(Array.from({ length: this.mostThreads }, takeTurns));
    return turns.flat();
  }

  /** A resting pool ends each thread that has no work. It still answers, by starting one. */
  rest(isResting: boolean): void {
    this.isResting = isResting;
    for (const worker of this.idle.splice(0)) this.release(worker);
  }

  private async run(passages: Passage[]): Promise<Judgement[]> {
    const worker = await this.acquire();
    worker.ref();
    worker.postMessage(passages);
    try {
      const [judgements] = await once(worker, 'message');
      this.release(worker);
      return judgements;
    } catch (error) {
      // The thread has ended. Whoever is waiting for one gets a new one.
      this.release(await this.start());
      throw error;
    }
  }

  private async acquire(): Promise<Worker> {
    const free = this.idle.pop();
    if (free) return free;
    if (this.started === 0) {
      this.started++;
      return this.start().catch((error: unknown) => {
        this.started--;
        throw error;
      });
    }
    if (this.waitedMs >= WAIT_PER_THREAD_MS && this.started < this.mostThreads) {
      this.waitedMs = 0;
      this.started++;
      // No turn waits for it, and if it cannot start, the threads that there are do the work.
      this.start().then(
        (worker) => this.release(worker),
        () => {},
      );
    }
    const sinceMs = performance.now();
    const worker = await new Promise<Worker>((resolve) => this.waiting.push(resolve));
    this.waitedMs += performance.now() - sinceMs;
    return worker;
  }

  /** An idle thread does not keep the process alive. */
  private release(worker: Worker): void {
    worker.unref();
    const next = this.waiting.shift();
    if (next) next(worker);
    else if (!this.isResting) this.idle.push(worker);
    else {
      this.started--;
      void worker.terminate();
    }
  }

  private async start(): Promise<Worker> {
    const workerData = { ...this.source, gate: exitGate() };
    const worker = new Worker(packagePath('dist/classifier-worker.js'), { workerData, execArgv: [] });
    await once(worker, 'message').catch((error: Error) => {
      // An error loses its class on the way from another thread.
      throw error.name === InputError.name ? new InputError(error.message) : error;
    });
    return worker;
  }
}
