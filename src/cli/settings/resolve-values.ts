import { messageOf, UsageError } from '../../errors.js';
import { readSmallFile } from '../../formats/files/small-file.js';
import type { Command } from '../command.js';
import { flagName, type Given, type Option, variableName } from './option.js';

export function parseGiven<T>(option: Option<T>, given: Given): T {
  try {
    return option.parse(given.text);
  } catch (error) {
    const shown = option.secret || option.repeatable ? '' : `, not "${given.text}"`;
    throw new UsageError(`${given.origin}: ${messageOf(error)}${shown}`);
  }
}

function parse(option: Option<unknown>, given: Given | undefined): unknown {
  if (given) return parseGiven(option, given);
  return option.fallback === undefined ? undefined : option.parse(option.fallback);
}

function readSecret({ text: path, origin }: Given, mayHaveLines = false): Given {
  // The path is never shown, because people give the secret itself in its place.
  const text = readSmallFile(path, `the file named by ${origin}`).trim();
  if (text === '' || (!mayHaveLines && /[\r\n]/.test(text)))
    throw new UsageError(`${origin}: the file ${text ? 'must hold only the secret, on one line' : 'is empty'}`);
  return { text, origin };
}

/** Gives each of a command's options its value: a flag wins over a variable, and a variable over the file. */
export async function resolveValues(
  command: Command,
  flags: Record<string, unknown>,
  environment: NodeJS.ProcessEnv,
): Promise<Record<string, unknown>> {
  const path = (flags.config as string | undefined) ?? environment.MOODWIRE_CONFIG;
  const file = path ? (await import('./settings-file.js')).readSettingsFile(path) : undefined;
  const fromFlag = (name: string): Given | undefined =>
    flags[name] === undefined ? undefined : { text: [flags[name]].flat().join('\n'), origin: `--${flagName(name)}` };
  const fromVariable = (name: string): Given | undefined => {
    const text = environment[variableName(name)];
    return text ? { text, origin: variableName(name) } : undefined;
  };
  const fromFile = (name: string): Given | undefined => file?.get(name);

  const values: Record<string, unknown> = {};
  for (const [name, option] of Object.entries(command.flags)) values[name] = parse(option, fromFlag(name));
  for (const [name, option] of Object.entries(command.settings)) {
    if (option.secret && fromFlag(name))
      throw new UsageError(
        `other users can read a command line: set ${variableName(name)}, or give --${flagName(name)}-file`,
      );
    let given: Given | undefined;
    for (const find of [fromFlag, fromVariable, fromFile]) {
      given ??= find(name);
      const secretFile = !given && option.secret ? find(`${name}File`) : undefined;
      if (secretFile) given = readSecret(secretFile, option.repeatable);
    }
    values[name] = parse(option, given);
  }
  for (const [name, { insteadOf }] of Object.entries(command.settings)) {
    if (!insteadOf || !fromFlag(name)) continue;
    if (fromFlag(insteadOf)) throw new UsageError(`give --${flagName(name)} or --${flagName(insteadOf)}, not both`);
    values[insteadOf] = undefined;
  }
  return values;
}
