import { UsageError } from '../../errors.js';
import { type Options, text, toggle } from './option.js';

const UNIT_BYTES: Record<string, number> = { m: 1e6, g: 1e9, t: 1e12, mi: 2 ** 20, gi: 2 ** 30, ti: 2 ** 40 };

function bytes(value: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?([mgt]i?)b?$/i.exec(value) ?? [];
  const parsed = Number(amount) * UNIT_BYTES[unit.toLowerCase()];
  if (parsed >= UNIT_BYTES.m) return parsed;
  throw new UsageError('expected a size of 1MB or more, such as 500MB or 10GB');
}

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
  edit: {
    help: 'let people change topics and all else in the workspace, as `run` does unless this is set to false',
    parse: toggle,
  },
  reviews: {
    help: "let people correct posts' labels, as `run` does unless this is set to false",
    parse: toggle,
  },
} satisfies Options;
