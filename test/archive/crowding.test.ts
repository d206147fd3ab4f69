import { expect, it, vi } from 'vitest';
import { sql } from '../../src/archive/store/sql.js';
import { newArchive, post, recordOf } from './support.js';

it('asks once more when memory runs out, with no other statement beside it', async () => {
  const { archive, keep } = await newArchive();
  const failure = new Error('Out of Memory Error: failed to allocate data');
  const order: string[] = [];
  await archive.read(async (other) => {
    let tries = 0;
    await archive.read(async ({ session }) => {
      if (tries++ === 0) throw failure;
      const slow = other.session.rows(sql`SELECT sum(hash(range)) FROM range(20000000)`).then(() => order.push('slow'));
      await Promise.all([
        slow,
        session.rows(sql`SELECT 1`).then(() => order.push('alone')),
        keep([post(0, 'neutral')]),
      ]);
    });
  });
  expect(order).toEqual(['slow', 'alone']);
  await expect(archive.read(() => Promise.reject(failure))).rejects.toBe(failure);
});

it('counts the records that are overdue as its lag', async () => {
  const { writer } = await newArchive();
  writer.add([post(0, 'neutral'), post(1, 'neutral')].map(recordOf));
  expect(writer.lag).toBe(0);
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 5000);
  expect(writer.lag).toBe(2);
  clock.mockRestore();
  await writer.flush();
  expect(writer.lag).toBe(0);
});
