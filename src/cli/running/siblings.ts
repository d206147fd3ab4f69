import { fork } from 'node:child_process';
import { once } from 'node:events';
import { InputError } from '../../errors.js';

interface Siblings {
  /** Rejects if one of them fails. Never resolves. */
  fault: Promise<never>;
  /** Resolves when all have exited. */
  exited: Promise<unknown>;
  stop(): Promise<void>;
}

/**
 * Runs this command again in `count` more processes, on the ports after `port`. They are ordinary members of the
 * group; threads would not do, as node-rdkafka crashes in them.
 */
export function startSiblings(count: number, port: number, flags: string[]): Siblings {
  const children = Array.from({ length: count }, (_, index) => {
    const overrides = ['--processes', '1', '--no-archive', '--port', String(port === 0 ? 0 : port + index + 1)];
    return fork(process.argv[1], [...process.argv.slice(2), ...overrides, ...flags], {
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
  });
  const exits = children.map((child) => once(child, 'exit'));
  const failures = exits.map(async (exit) => {
    const [status, signal] = await exit;
    if (status !== 0) throw new InputError(`one of the processes ended with ${signal ?? `status ${status}`}`);
  });
  const fault = Promise.all(failures).then(() => new Promise<never>(() => {}));
  fault.catch(() => undefined);
  return {
    fault,
    exited: Promise.allSettled(exits),
    async stop(): Promise<void> {
      for (const child of children) child.kill();
      await Promise.all(exits);
    },
  };
}
