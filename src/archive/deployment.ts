// What the archive and the dashboard do with a deployment's Kafka topics, outside its group.
import { InputError, messageOf } from '../errors.js';
import type { Connection } from '../log/follow.js';
import type { Log, OutgoingRecord } from '../log/log.js';
import { outputsByKey } from '../log/partitioner.js';
import { pause } from '../log/pause.js';
import { ArchiveError } from './store/faults.js';

const RETRY_MS = 1000;

/** Again and again until the signal. It waits out outages, and ends at a refused login or a missing right. */
export async function repeat({ logger }: Connection, signal: AbortSignal, work: () => Promise<void>): Promise<void> {
  for (; !signal.aborted; await pause(RETRY_MS, signal)) {
    await work().catch((error: unknown) => {
      if (error instanceof InputError && !(error instanceof ArchiveError)) throw error;
      logger.debug(`trying again: ${messageOf(error)}`);
    });
  }
}

export async function sendByKey(log: Log, topic: string, records: OutgoingRecord[]): Promise<void> {
  const partitions = await log.admin.partitionCount(topic);
  if (!partitions) throw new InputError('it does not exist');
  const writer = await log.openWriter();
  await writer.write(outputsByKey(topic, partitions, records)).finally(() => writer.close());
}
