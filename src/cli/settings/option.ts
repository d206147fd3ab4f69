import { durationMs } from '../../duration.js';
import { UsageError } from '../../errors.js';

/** One flag or setting. The same description drives parsing, `--help` and the settings reference. */
export interface Option<T> {
  help: string;
  /** Shown after the flag. A switch has none. */
  placeholder?: string;
  /** The default, as a user would type it. */
  fallback?: string;
  /** Never a flag, where other users of the machine could read it. `<name>-file` gives it from a file. */
  secret?: boolean;
  /** The flag may be given many times, and YAML may give a list or a mapping; `parse` gets one item a line. */
  repeatable?: boolean;
  /** Given as a flag, it sets this other setting aside, which a variable or the file may hold for other commands. */
  insteadOf?: string;
  parse(text: string): T;
}

export type Options = Record<string, Option<unknown>>;

export type Values<O extends Options> = {
  [K in keyof O]: ReturnType<O[K]['parse']> | (O[K] extends { fallback: string } ? never : undefined);
};

/** A setting as it was typed, and where. */
export interface Given {
  text: string;
  origin: string;
}

export const flagName = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

export const variableName = (name: string): string => `MOODWIRE_${flagName(name).replaceAll('-', '_').toUpperCase()}`;

export const text = (value: string): string => value;

export const list = (value: string): string[] => value.split(/[\s,]+/).filter(Boolean);

export function toggle(value: string): boolean {
  if (/^(true|yes|on|1)$/i.test(value)) return true;
  if (/^(false|no|off|0)$/i.test(value)) return false;
  throw new UsageError('expected true or false');
}

export function integer(min: number, max = Number.MAX_SAFE_INTEGER): (value: string) => number {
  return (value) => {
    const parsed = /^\d[\d_]*$/.test(value) ? Number(value.replaceAll('_', '')) : Number.NaN;
    if (parsed >= min && parsed <= max) return parsed;
    throw new UsageError(`expected a whole number from ${min}${max < Number.MAX_SAFE_INTEGER ? ` to ${max}` : ''}`);
  };
}

export function positiveNumber(value: string): number {
  const parsed = Number(value);
  if (Number.isFinite(parsed) && parsed > 0) return parsed;
  throw new UsageError('expected a number above 0');
}

export function oneOf<const T extends string>(...choices: T[]): (value: string) => T {
  return (value) => {
    const choice = choices.find((candidate) => candidate === value.toLowerCase());
    if (choice) return choice;
    throw new UsageError(`expected one of ${choices.join(', ')}`);
  };
}

export function pairs(value: string): Record<string, string> {
  const entries = value.split('\n').map((line) => {
    const equals = line.indexOf('=');
    if (equals < 1) throw new UsageError('expected NAME=VALUE');
    return [line.slice(0, equals).trim(), line.slice(equals + 1).trim()];
  });
  return Object.fromEntries(entries);
}

/** Parses a URL with one of these schemes, and keeps it as typed. */
export function url(...schemes: string[]): (value: string) => string {
  return (value) => {
    if (URL.canParse(value) && schemes.includes(new URL(value).protocol.slice(0, -1))) return value;
    throw new UsageError(`expected a URL that starts with ${schemes.map((scheme) => `${scheme}://`).join(' or ')}`);
  };
}

/** Whether what is sent to this URL is hidden from the network. */
export const isPrivate = ({ protocol, hostname }: URL): boolean =>
  ['https:', 'wss:'].includes(protocol) || /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);

type WithDefault<T> = Option<T> & { fallback: string };

export function countOption(help: string, fallback: number, [min, max]: [number, number?]): WithDefault<number> {
  return { placeholder: 'N', help, fallback: String(fallback), parse: integer(min, max) };
}

export function durationOption(help: string, fallback: string): WithDefault<number> {
  return { placeholder: 'TIME', help, fallback, parse: durationMs };
}
