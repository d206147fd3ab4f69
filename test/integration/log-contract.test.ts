import { describe, expect, it, vi } from 'vitest';
import { findRdkafka } from '../../src/log/rdkafka/library.js';
import { eventually } from '../support/cli.js';
import { DRIVERS, hasKafka, openLog } from '../support/kafka.js';
import { logContract } from '../support/log-contract.js';

describe.runIf(hasKafka).each(DRIVERS)('the log port on %s', (driver) => logContract(() => openLog(driver)));

it.runIf(hasKafka)('a closed log does not connect again, which would keep the process alive', async () => {
  const log = await openLog('kafkajs');
  const underWay = log.admin.partitionCount('none').catch(() => undefined);
  await log.close();
  await underWay;
  await expect(log.admin.partitionCount('none')).rejects.toThrow('the log is closed');
});

it.runIf(hasKafka && DRIVERS.includes('rdkafka'))('a closing writer is not polled, which could crash', async () => {
  const poll = vi.spyOn(findRdkafka()?.Producer.prototype, 'poll');
  const log = await openLog('rdkafka');
  const writer = await log.openWriter();
  await eventually(() => expect(poll).toHaveBeenCalled());
  poll.mockClear();
  const closing = writer.close();
  // Blocks this thread until a poll would be due.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  await closing;
  await log.close();
  expect(poll).not.toHaveBeenCalled();
});
