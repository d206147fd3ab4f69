#!/usr/bin/env node
import { CommanderError, Option as Flag, Command as Program } from 'commander';
import { InputError, UsageError } from '../errors.js';
import { packageFacts } from '../package-path.js';
import type { Command } from './command.js';
import { COMMANDS } from './commands/index.js';
import { SETTING_GROUPS } from './settings/index.js';
import { checkOperands } from './settings/operands.js';
import { flagName, type Option, type Options, variableName } from './settings/option.js';
import { resolveValues } from './settings/resolve-values.js';
import { printable } from './terminal/terminal.js';

const FIRST_STEPS = `
Examples:
  moodwire run                                 a demo feed, with its dashboard
  echo "Not bad at all :)" | moodwire score -
  moodwire report tweets.csv --topics brands.yaml`;

function flagsFor(name: string, option: Option<unknown>): Flag[] {
  const flag = flagName(name);
  if (option.secret)
    return [
      new Flag(`--${flag}-file <PATH>`, `a file with ${option.help}; or set ${variableName(name)}`),
      // Known only to be refused, as an unknown flag would be printed with its value.
      new Flag(`--${flag} <SECRET>`).hideHelp(),
    ];
  if (!option.placeholder) {
    if (option.fallback !== 'true') return [new Flag(`--${flag}`, option.help)];
    return [new Flag(`--${flag}`).hideHelp(), new Flag(`--no-${flag}`, `do not ${option.help}`)];
  }
  const help = option.fallback ? `${option.help} (default: ${option.fallback})` : option.help;
  const valued = new Flag(`--${flag} <${option.placeholder}>`, help);
  return [option.repeatable ? valued.argParser((item, earlier: string[] = []) => [...earlier, item]) : valued];
}

function headingOf(name: string, option: Option<unknown>): string {
  const group = Object.entries<Options>(SETTING_GROUPS).find(([, options]) => options[name]?.parse === option.parse);
  return `${group?.[0] ?? 'Options'}:`;
}

function attach(program: Program, command: Command): void {
  if (command.operands?.includes('FILE'))
    program.argument(command.operands, 'JSON, JSON Lines, CSV, TSV, xlsx, Parquet or text; - is standard input');
  else if (command.operands) program.arguments(command.operands);
  else program.allowExcessArguments();
  for (const [name, option] of Object.entries({ ...command.flags, ...command.settings })) {
    for (const flag of flagsFor(name, option)) program.addOption(flag.helpGroup(headingOf(name, option)));
  }
  program
    .option('--config <FILE>', 'a YAML file of settings')
    .addHelpText('after', `\nExamples:\n${command.examples.map((example) => `  ${example}`).join('\n')}`)
    .action(async () => {
      const values = await resolveValues(command, program.opts(), process.env);
      checkOperands(program.name(), command, program.args, values.format !== undefined);
      await command.run(program.args, values);
    });
}

async function main(words: string[]): Promise<void> {
  const { version, description } = packageFacts();
  const program = new Program('moodwire')
    .description(description)
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (message, write) => write(message.replace(/^error:/, 'moodwire:')) })
    .showHelpAfterError('The command comes first, then its flags. `moodwire --help` lists the commands.')
    .addHelpText('after', FIRST_STEPS);
  const chosen = words[0] === 'help' ? words[1] : words[0];
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const subprogram = program
      .command(name)
      .description(summary)
      .showHelpAfterError(`See \`moodwire ${name} --help\`.`);
    // Only the chosen command is loaded, which keeps start-up short.
    if (name === chosen) attach(subprogram, (await load()).default);
  }
  await program.parseAsync(words, { from: 'user' });
}

function exitStatusFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const isExplained = error instanceof InputError || (error instanceof Error && 'syscall' in error);
  console.error(isExplained ? `moodwire: ${printable(error.message)}` : error);
  return error instanceof UsageError ? 2 : 1;
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has seen enough.
  process.exit(error.code === 'EPIPE' ? 0 : exitStatusFor(error));
});

// Standard error holds only remarks. The work and its output go on when nobody reads them.
process.stderr.on('error', () => {});

main(process.argv.slice(2)).catch((error: unknown) => {
  const status = exitStatusFor(error);
  // A failed command may leave connections open; exit once its output is flushed.
  process.stdout.write('', () => process.exit(status));
});
