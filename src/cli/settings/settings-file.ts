import { dirname, resolve } from 'node:path';
import { InputError, UsageError } from '../../errors.js';
import { readSmallFile } from '../../formats/files/small-file.js';
import { plainYaml, YamlValue } from '../../topics/yaml-value.js';
import { ALL_SETTINGS } from './index.js';
import { flagName, type Given, type Option } from './option.js';

const SECRET_FILE: Option<string> = { help: '', placeholder: 'PATH', parse: String };

function textOf(value: YamlValue, option: Option<unknown>): string {
  if (value.isText) return value.text();
  if (Array.isArray(value.plain())) return Array.from(value.items(), (item) => item.text()).join('\n');
  if (!option.repeatable) value.fail('expected one value or a list');
  return Array.from(value.entries(), ([name, item]) => `${name}=${item.text()}`).join('\n');
}

/** One file serves every command, so it may hold any setting. Its paths are relative to its own folder. */
export function readSettingsFile(path: string): Map<string, Given> {
  const known = new Map<string, [string, Option<unknown>]>();
  for (const [name, option] of Object.entries<Option<unknown>>(ALL_SETTINGS)) {
    known.set(name.toLowerCase(), [name, option]);
    if (option.secret) known.set(`${name.toLowerCase()}file`, [`${name}File`, SECRET_FILE]);
  }
  const given = new Map<string, Given>();
  try {
    const entries = YamlValue.parse(plainYaml(readSmallFile(path, `the settings file ${path}`)), path).entries();
    const topics = entries.find(([key]) => key === 'topics')?.[1];
    if (topics && !topics.isText)
      topics.fail('a list of topics belongs in a file of its own, given with --topics or as "topics: FILE"');
    for (const [key, value] of entries) {
      const [name, option] =
        known.get(key.replace(/[-_]/g, '').toLowerCase()) ??
        value.fail(`there is no setting "${key}"; moodwire run --help lists them`);
      if (given.has(name)) value.fail(`"${key}" is given twice`);
      const text = textOf(value, option);
      const isPath = /^(PATH|FILE)$/.test(option.placeholder ?? '') || (name === 'model' && /[./]/.test(text));
      given.set(name, {
        text: isPath ? resolve(dirname(path), text) : text,
        origin: `${path}:${value.line}: ${flagName(name)}`,
      });
    }
  } catch (error) {
    throw error instanceof InputError ? new UsageError(error.message) : error;
  }
  return given;
}
