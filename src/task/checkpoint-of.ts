import type { Checkpoint } from '../panes/checkpoint.js';
import { type PaneRecord, stateRecord } from '../panes/pane-records.js';
import type { Task } from './task.js';

/** What only the task's driver knows. */
type Situation = Pick<
  Checkpoint,
  'partitions' | 'forwardsRead' | 'followsHorizon' | 'countedAtMs' | 'quietSinceMs' | 'writtenAtMs'
>;

export function checkpointOf({ offset = 0, counter, lifetime }: Task, situation: Situation): PaneRecord {
  const { forgottenMinute } = counter.ledger;
  const { forwards, ...outcomes } = lifetime;
  const checkpoint: Checkpoint = {
    offset,
    ...counter.clock.stored(),
    forwards,
    outcomes,
    hasLedger: true,
    forgottenMinute: Number.isFinite(forgottenMinute) ? forgottenMinute : null,
    ...situation,
  };
  return stateRecord('checkpoint', checkpoint);
}

export function resumeFrom(task: Task, checkpoint: Checkpoint): void {
  task.offset = checkpoint.offset;
  task.lifetime = { ...checkpoint.outcomes, forwards: checkpoint.forwards };
  task.counter.clock.restore(checkpoint);
  task.counter.ledger.forgottenMinute = checkpoint.forgottenMinute ?? Number.NEGATIVE_INFINITY;
}
