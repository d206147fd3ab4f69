import type { Limits } from '../../archive/retention.js';
import { durationMs } from '../../duration.js';
import { UsageError } from '../../errors.js';
import { type Options, text, toggle } from './option.js';

const UNIT_BYTES: Record<string, number> = { m: 1e6, g: 1e9, t: 1e12, mi: 2 ** 20, gi: 2 ** 30, ti: 2 ** 40 };

function bytes(value: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?([mgt]i?)b?$/i.exec(value) ?? [];
  const parsed = Number(amount) * UNIT_BYTES[unit.toLowerCase()];
  if (parsed >= UNIT_BYTES.m) return parsed;
  throw new UsageError('expected a size of 1MB or more, such as 500MB or 10GB');
}

/** `90m` for three months would drop nearly everything, for good. */
function age(value: string): number {
  const ms = durationMs(value);
  if (/[hd]$/.test(value) && ms >= durationMs('1h')) return ms;
  throw new UsageError('expected hours or days, such as 48h or 90d');
}

export const limitsOf = ({ archiveSize, keep }: { archiveSize: number; keep?: number | undefined }): Limits => ({
  maxBytes: archiveSize,
  keepMs: keep,
});

export const archiveSettings = {
  data: {
    placeholder: 'DIR',
    help: "the archive's folder; by default one for each deployment in the user's data folder",
    parse: text,
  },
  archive: { help: 'keep the posts, which the dashboard and the API need', fallback: 'true', parse: toggle },
  archiveSize: {
    placeholder: 'SIZE',
    help: 'the most disk that archived posts take; totals are kept beyond it',
    fallback: '10GB',
    parse: bytes,
  },
  keep: { placeholder: 'TIME', help: 'drop archived posts that are older, such as 90d; their totals stay', parse: age },
  edit: {
    help: 'let people change topics and all else in the workspace, as `run` does unless this is set to false',
    parse: toggle,
  },
  reviews: {
    help: "let people correct posts' labels, as `run` does unless this is set to false",
    parse: toggle,
  },
} satisfies Options;
