import { takingTurns } from '../taking-turns.js';
import { BLOCKAGES_EVERY_MS, type Blockage } from './blockages.js';
import type { Deployment } from './deployment.js';
import type { Writer } from './log.js';
import type { Channel } from './names.js';
import { pause } from './pause.js';

/** The key of the null record that frees a partition. No post has it, so it deletes nothing. */
export const UNBLOCK_KEY = 'moodwire:unblock';

export interface WriterRole {
  /** With the prefix, its transactional id. */
  name: string;
  /** Where it writes: one partition of a Kafka topic, or any. */
  places: Partial<Record<Channel, number | 'any'>>;
}

/**
 * A broker that is killed in mid-commit can record the commit and yet never mark it in a partition. Readers then wait
 * there until the same transactional id commits to that partition again, while its writer waits to read.
 */
async function unblock(
  { blockages, names, logger }: Deployment,
  { places }: WriterRole,
  write: Writer['write'],
  signal: AbortSignal,
): Promise<void> {
  const tried = new WeakSet<Blockage>();
  for (await pause(BLOCKAGES_EVERY_MS, signal); !signal.aborted; await pause(BLOCKAGES_EVERY_MS, signal)) {
    for (const blockage of await blockages.find()) {
      const { channel, partition, offset } = blockage;
      if (signal.aborted || tried.has(blockage) || (places[channel] !== 'any' && places[channel] !== partition))
        continue;
      tried.add(blockage);
      logger.warn(`a transaction at offset ${offset} blocks partition ${partition} of ${names[channel]}: freeing it`);
      const key = channel === 'posts' || channel === 'rejected' ? null : UNBLOCK_KEY;
      await write([{ topic: names[channel], partition, records: [{ key, value: null }] }]);
    }
  }
}

/** Fences the role's last writer and runs work with a new one. The work must return soon after its signal. */
export async function withWriter(
  deployment: Deployment,
  role: WriterRole,
  signal: AbortSignal,
  work: (write: Writer['write'], signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const writer = await deployment.log.openWriter(`${deployment.prefix}-${role.name}`);
  const inTurn = takingTurns(1);
  let failure: { error: unknown } | undefined;
  const ended = new AbortController();
  const write: Writer['write'] = (outputs, consumed) =>
    inTurn(async () => {
      // What a failed transaction left behind must not be committed by the next.
      if (failure) throw failure.error;
      await writer.write(outputs, consumed).catch((error: unknown) => {
        failure = { error };
        throw error;
      });
    });
  unblock(deployment, role, write, ended.signal).catch(() => ended.abort());
  try {
    await work(write, AbortSignal.any([signal, ended.signal]));
    if (failure) throw failure.error;
  } finally {
    ended.abort();
    await inTurn(() => writer.close());
  }
}
