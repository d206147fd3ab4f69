import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import erase from '../../src/cli/commands/erase.js';
import run from '../../src/cli/commands/run.js';
import workspace from '../../src/cli/commands/workspace.js';
import { resolveValues } from '../../src/cli/settings/resolve-values.js';
import { scratchFile } from '../support/cli.js';

const fromFile = (yaml: string, flags = {}, environment = {}) =>
  resolveValues(run as never, { config: scratchFile('moodwire.yaml', yaml), ...flags }, environment);

it('takes a flag over a variable over the file over the default', async () => {
  const values = await fromFile(
    'port: 1\nprefix: file\nhorizon: 3d',
    { port: '3' },
    { MOODWIRE_PORT: '2', MOODWIRE_PREFIX: 'variable' },
  );
  expect(values).toMatchObject({ port: 3, prefix: 'variable', horizon: 259_200_000, partitions: 6 });
});

it('reads lists, mappings, any spelling of a key, and paths relative to the file', async () => {
  const config = scratchFile(
    'moodwire.yaml',
    '\uFEFFbrokers: [a, "b:1"]\r\nGroup_Timeout: 6s\r\ntopics: brands.yaml\r\naspects: no\r\nlibrdkafka:\r\n  client.rack: eu\r\n',
  );
  expect(await resolveValues(run as never, { config }, {})).toMatchObject({
    brokers: ['a:9092', 'b:1'],
    groupTimeout: 6000,
    topics: join(dirname(config), 'brands.yaml'),
    aspects: false,
    librdkafka: { 'client.rack': 'eu' },
  });
});

it.each([workspace, erase])(
  'works on the folder that --data names, though the settings name brokers',
  async (command) => {
    const config = scratchFile('moodwire.yaml', 'brokers: a\ndata: /own');
    const given = (flags: object) => resolveValues(command as never, { config, ...flags }, {});
    expect(await given({ data: 'other' })).toMatchObject({ data: 'other', brokers: undefined });
    expect(await given({})).toMatchObject({ brokers: ['a:9092'] });
    await expect(given({ data: 'other', brokers: 'b' })).rejects.toThrow('give --data or --brokers, not both');
  },
);

it('names the line of an unknown or a wrong setting', async () => {
  await expect(fromFile('port: 1\nbrokerz: a')).rejects.toThrow(/moodwire.yaml:2.*no setting "brokerz"/);
  await expect(fromFile('port: 1\nhorizon: soon')).rejects.toThrow(/moodwire.yaml:2: horizon: expected a duration/);
});

it('reads a secret from a file, and never repeats one in an error', async () => {
  expect(await fromFile(`sasl-password-file: ${scratchFile('password', 'p4ss\r\n')}`)).toMatchObject({
    saslPassword: 'p4ss',
  });
  await expect(fromFile('', {}, { MOODWIRE_WEBHOOK: 'hunter2' })).rejects.toThrow(/^MOODWIRE_WEBHOOK: (?!.*hunter2)/);
});

it.each(['port: 1\rprefix: a\r', '```yaml\nport:\u00A01\nprefix: “a”\n```\n'])('reads the settings %j', async (yaml) =>
  expect(await fromFile(yaml)).toMatchObject({ port: 1, prefix: 'a' }),
);

it.each([
  [Buffer.from('text-field: Beiträge', 'latin1'), /settings file .*save it as UTF-8/],
  ['port:1\nprefix: a', /:1: .*a space after the colon/],
  ['port: 1\nPort: 2', /:2: "Port" is given twice/],
  ['version: 1\ntopics:\n  - name: acme', /:2: a list of topics belongs in a file of its own/],
  ['brokers: 9092', /expected HOST:PORT/],
  ['brokers: a:99999', /expected HOST:PORT/],
])('refuses the settings %#', (yaml, message) => expect(fromFile(yaml as string)).rejects.toThrow(message));

it('passes over an empty item in a list of labels', async () =>
  expect((await fromFile('', { labels: '1=pos, 0=neg,' })).labels).toEqual({ 0: 'negative', 1: 'positive' }));

const secretIn = async (content: string | Buffer) =>
  (await fromFile('', { saslPasswordFile: scratchFile('password', content) })).saslPassword;

it('leaves out the blanks around a secret', async () =>
  expect(await secretIn('\uFEFF\np4ss wörd \r\n  \n')).toBe('p4ss wörd'));

it.each([
  ['\n', '--sasl-password-file: the file is empty'],
  ['user\np4ss', 'only the secret, on one line'],
  [Buffer.from('wörd', 'latin1'), 'save it as UTF-8'],
])('refuses the secret file %#', (content, message) => expect(secretIn(content)).rejects.toThrow(message));
