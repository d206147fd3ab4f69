import { expect, it } from 'vitest';
import { Moodwire, scratchFile } from '../support/cli.js';

const posts = scratchFile('posts.txt', 'I love it\n');
const large = scratchFile('large.txt', 'I love it\n'.repeat(1_000_000));
const latin = scratchFile('titles.txt', Buffer.from('café\n', 'latin1'));
const topics = scratchFile('brands.yaml', 'topics: [acme]\n');

it.each([
  [['score', 'I love it'], 1, 'echo "TEXT" | moodwire score -'],
  [['score', posts, 'typo.csv'], 1, 'cannot read typo.csv: no such file\n'],
  [['run', 'demo'], 1, 'give --source demo'],
  [['report', posts, '--html', 'out.html'], 1, 'write > out.html'],
  [['report', posts, topics], 2, '--topics for a topics file'],
  [['check', topics], 2, '--topics for a topics file'],
  [['check', '--topics', 'typo.yaml'], 1, 'the topics file typo.yaml: no such file\n'],
  [['check', '--sasl-username', 'ann'], 2, 'SASL needs --sasl-mechanism'],
  [['check', '--horizon', '1h'], 2, 'the window 24h is longer than the horizon'],
  [['score', large, '--model', posts], 1, 'it was not made by `moodwire train`'],
  [['ingest', 'myspace'], 2, 'kafka, demo, not "myspace"'],
  [['check', '--tls-ca', posts], 1, 'is not PEM'],
  [['check', '--source', 'mastodon'], 2, 'give --mastodon-url'],
  [['check', '--target-model', posts], 1, 'it was not made by `moodwire train`'],
  [['check', '--x-token=hunter2'], 2, 'set MOODWIRE_X_TOKEN, or give --x-token-file'],
  [['check', '--x-token-file', 'hunter2'], 1, 'the file named by --x-token-file: no such file'],
  [['run', '--source', 'mastodon', '--port', '0'], 2, 'give --mastodon-url'],
  [['aspects', posts, '--titles', latin], 1, 'not UTF-8 text; save the file as UTF-8\n'],
  [['ingest', 'kafka'], 2, 'needs --source-topic'],
  [['train', posts, '--from-scratch', '--out', `${posts}.bin`], 2, 'only with --targets'],
  [['train', '-', '--positive-words', posts, '--out', posts], 2, 'is also an input'],
])('names the fix for mistake %#, and prints nothing else', async (words, status, message) => {
  const result = await new Moodwire(words).exited;
  expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(message) });
  expect(result.stderr).toMatch(/^moodwire: .*\n$/);
  expect(result.stderr).not.toContain('hunter2');
});

it('check warns of a misspelt variable', async () => {
  const env = { MOODWIRE_BROKER: 'a', MOODWIRE_PORT: '1' };
  expect(await new Moodwire(['check'], { env }).exited).toMatchObject({
    status: 0,
    stderr: 'moodwire: MOODWIRE_BROKER is set, but is no setting\n',
  });
});
