import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { SETTING_GROUPS } from '../src/cli/settings/index.js';
import { flagName, type Option } from '../src/cli/settings/option.js';

const INTRODUCTION = `# Settings

<!-- Written by \`npm run docs\` from src/cli/settings. -->

A setting comes from a flag, then a variable, then the YAML file that \`--config\` or \`MOODWIRE_CONFIG\` names:
\`--group-timeout 6s\`, \`MOODWIRE_GROUP_TIMEOUT=6s\` or \`group-timeout: 6s\`. One file serves every command, and its paths
are relative to its own folder. \`moodwire check\` validates it all, and \`moodwire COMMAND --help\` lists what a command
takes, with the flags that are its alone.

\`\`\`yaml
brokers: [kafka-1:9093, kafka-2:9093]
topics: brands.yaml
tls: true
sasl-mechanism: scram-sha-512
sasl-username: moodwire
sasl-password-file: /run/secrets/kafka
\`\`\`

A secret has no flag, as other users of a machine can read command lines. Give it in its variable, or name a file that
holds it: \`--sasl-password-file\`, \`MOODWIRE_SASL_PASSWORD_FILE\` or \`sasl-password-file\`. The file is one line of
UTF-8, and blanks around it are left out. A switch that is on by default is turned off with \`--no-NAME\`.
Times are written \`100ms\`, \`30s\`, \`5m\`, \`48h\` or \`7d\`.
`;

function row([name, { placeholder, secret, fallback, help }]: [string, Option<unknown>]): string {
  const cells = [
    `\`${flagName(name)}\``,
    secret ? 'secret' : (placeholder ?? 'switch'),
    fallback ? `\`${fallback}\`` : '',
    help,
  ];
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |\n`;
}

export function settingsReference(): string {
  const groups = Object.entries(SETTING_GROUPS).map(
    ([heading, options]) =>
      `\n## ${heading}\n\n| Setting | Value | Default | Meaning |\n| --- | --- | --- | --- |\n${Object.entries<Option<unknown>>(options).map(row).join('')}`,
  );
  return INTRODUCTION + groups.join('');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync('docs/settings.md', settingsReference());
