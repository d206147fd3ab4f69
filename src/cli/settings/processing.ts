import { durationMs, MINUTE_MS } from '../../duration.js';
import { UsageError } from '../../errors.js';
import type { WindowSpec } from '../../rollup/rolling-window.js';
import type { Streaming } from '../../runtime/processor.js';
import { countOption, durationOption, integer, list, type Options, oneOf, type Values } from './option.js';

function windows(value: string): WindowSpec[] {
  const specs = [...new Set(list(value))].map((name) => ({ name, minutes: durationMs(name) / MINUTE_MS }));
  if (specs.length > 0 && specs.every(({ minutes }) => Number.isInteger(minutes) && minutes > 0)) return specs;
  throw new UsageError('expected whole minutes, hours or days, such as 5m,1h,24h');
}

/** What is counted, in the stream and in the commands that run a file through it. */
export const countingSettings = {
  horizon: durationOption('how late a post may be and still count', '48h'),
  grace: durationOption('how long alert rules wait for late posts', '10s'),
  summaryMegabytes: countOption(
    'memory for the drivers, authors and examples of records and alerts; 0 turns them off',
    32,
    [0, 100_000],
  ),
} satisfies Options;

export const streamSettings = {
  windows: { placeholder: 'LIST', help: 'the rolling windows', fallback: '5m,1h,24h', parse: windows },
  ledgerMegabytes: countOption(
    'the most memory, over all partitions, for the ids of posts inside the horizon; 384 holds 10 million',
    384,
    [1, 100_000],
  ),
  ledger: {
    placeholder: 'N',
    help: 'have each partition remember its last N ids, whatever the horizon and --ledger-megabytes',
    parse: integer(1, 50_000_000),
  },
  rolloutTime: durationOption(
    "how long a process that cannot load the workspace's new model waits to be replaced, before it stops",
    '1m',
  ),
  processes: countOption('run this many processes, on ports that count up from --port', 1, [1, 256]),
  commitInterval: durationOption('how often each partition commits; in a backlog, up to a second apart', '100ms'),
} satisfies Options;

export const logSettings = {
  logLevel: {
    placeholder: 'NAME',
    help: 'debug, info, warn, error or silent',
    fallback: 'info',
    parse: oneOf('debug', 'info', 'warn', 'error', 'silent'),
  },
} satisfies Options;

type Counting = Pick<Streaming, 'horizonMs' | 'graceMs' | 'summaryBytes'>;

export function countingOf(values: Values<typeof countingSettings>): Counting {
  return { horizonMs: values.horizon, graceMs: values.grace, summaryBytes: values.summaryMegabytes * 2 ** 20 };
}

export function streamingOf(values: Values<typeof countingSettings> & Values<typeof streamSettings>): Streaming {
  const tooLong = values.windows.find(({ minutes }) => minutes * MINUTE_MS > values.horizon);
  if (tooLong) throw new UsageError(`the window ${tooLong.name} is longer than the horizon: raise --horizon`);
  return {
    ...countingOf(values),
    windows: values.windows,
    ledgerBytes: values.ledgerMegabytes * 2 ** 20,
    ledgerIds: values.ledger,
    commitIntervalMs: values.commitInterval,
  };
}
