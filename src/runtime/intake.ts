import type { Batch, LogRecord } from '../log/log.js';
import type { Input } from '../task/input.js';
import type { Task } from '../task/task.js';

/** A step takes about this long at most, so that a slow model's results are committed as they come. */
const STEP_MS = 500;
const LEAST_STEP_RECORDS = 8;
/** Few enough that their objects die young. */
const MOST_STEP_RECORDS = 256;
const MOST_WAITING_RECORDS = 500;

export interface IntakeHooks {
  decode(records: readonly LogRecord[]): Input[];
  onCounted(inputs: readonly Input[]): void;
  onFailure(error: unknown): void;
}

/** Passes one partition's fetched records through its task in order, a step at a time. */
export class Intake {
  private state: 'idle' | 'working' | 'closed' = 'idle';
  private records: readonly LogRecord[] = [];
  private taken = 0;
  private nextOffset = 0;
  private stepRecords = LEAST_STEP_RECORDS;

  constructor(
    private readonly task: Task,
    private readonly hooks: IntakeHooks,
  ) {}

  /** The model is behind, so no more should be fetched for now. */
  get isBackedUp(): boolean {
    return this.records.length - this.taken > MOST_WAITING_RECORDS;
  }

  /** It holds no fetched record. */
  get isIdle(): boolean {
    return this.state === 'idle';
  }

  accept({ records, nextOffset }: Batch): void {
    if (this.state === 'closed') return;
    this.records = this.taken < this.records.length ? this.records.slice(this.taken).concat(records) : records;
    this.taken = 0;
    this.nextOffset = nextOffset;
    if (this.state === 'idle') this.work().catch(this.hooks.onFailure);
  }

  /** What has not been counted by now is left for the partition's next owner. */
  close(): void {
    this.state = 'closed';
    this.records = [];
  }

  private async work(): Promise<void> {
    this.state = 'working';
    while (this.taken < this.records.length) {
      const startedAtMs = performance.now();
      const inputs = this.hooks.decode(this.records.slice(this.taken, this.taken + this.stepRecords));
      this.taken += inputs.length;
      await this.task.process(inputs);
      this.hooks.onCounted(inputs);
      const fitting = Math.floor((inputs.length * STEP_MS) / (performance.now() - startedAtMs));
      this.stepRecords = Math.max(LEAST_STEP_RECORDS, Math.min(fitting, 2 * this.stepRecords, MOST_STEP_RECORDS));
    }
    if (this.state !== 'working') return;
    // Transaction markers take up offsets too.
    this.task.offset = this.nextOffset;
    this.records = [];
    this.state = 'idle';
  }
}
