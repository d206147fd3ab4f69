import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, it } from 'vitest';
import { Moodwire, moodwire, scratchFile } from '../support/cli.js';

// A compiler that fails, so that an install which wanted one could not pass.
const env = { ...process.env, CC: 'false', CXX: 'false', NODE_PATH: '', NODE_ENV: '' };
const run = async (cwd: string, program: string, ...words: string[]) =>
  (await promisify(execFile)(program, words, { cwd, env })).stdout;

describe('the package, installed outside the checkout', () => {
  const copy = join(dirname(scratchFile('marker', '')), 'moodwire');

  // A copy, because packing builds, and other tests are running from this checkout's dist/.
  beforeAll(async () => {
    const files = (await run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')).split('\0');
    for (const file of files.filter((name) => name && existsSync(name))) cpSync(file, join(copy, file));
    await run(copy, 'git', 'init', '-q');
    await run(copy, 'git', 'add', '.');
    await run(copy, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Copy');
    symlinkSync(resolve('node_modules'), join(copy, 'node_modules'));
  });

  it.each([
    [
      "npm pack's file",
      async () => join(copy, String((await run(copy, 'npm', 'pack', '--silent')).trim().split('\n').at(-1))),
    ],
    ['a git URL', async () => `git+file://${copy}`],
  ])('works from %s', async (_, specifier) => {
    const project = join(dirname(scratchFile('marker', '')), 'project');
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{"type":"module"}');
    await run(project, 'npm', 'install', '--prefer-offline', await specifier());
    expect(existsSync(join(project, 'node_modules/node-rdkafka'))).toBe(false);
    for (const path of ['docs/kafka.md', 'deploy/Dockerfile', 'examples'])
      expect(existsSync(join(project, 'node_modules/moodwire', path)), path).toBe(true);

    const cli = join(project, 'node_modules/.bin/moodwire');
    const post = scratchFile('post.txt', 'The battery is wonderful');
    expect(JSON.parse(await run(project, cli, 'score', post))).toMatchObject({ label: 'positive', model: 'learned' });
    expect(await run(project, cli, 'report', post, '--html', '--model', 'classic')).toContain('<!doctype html>');

    const program =
      "import { createScorer } from 'moodwire';\nconsole.log(createScorer().score('awful').label.toUpperCase());\n";
    writeFileSync(join(project, 'use.ts'), program);
    await run(project, resolve('node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', 'use.ts');
    expect(await run(project, process.execPath, 'use.js')).toBe('NEGATIVE\n');

    const url = await (await new Moodwire(['run', '--port', 0], { cli, env }).ready()).url();
    const script = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text())?.[1];
    expect((await fetch(new URL(String(script), url))).status).toBe(200);

    const data = join(project, 'archive');
    await moodwire(['run', post, '--data', data, '--exit-at-end', '--port', 0], { cli, env });
    const { topics } = JSON.parse(await run(project, cli, 'report', '--data', data, '--json'));
    expect(topics).toMatchObject([{ topic: 'all', positive: 1 }]);

    const deep = ['score', scratchFile('post.txt', 'Das war wirklich ein wunderbarer Abend'), '--model', 'deep'];
    const { status, stderr } = await new Moodwire(deep, { cli, env }).exited;
    expect(status).toBe(1);
    const advice = /^moodwire: this model needs ONNX Runtime; .*with: (.+)\n$/.exec(stderr)?.[1];
    await run(project, 'sh', '-c', `${advice} --prefer-offline`);
    expect(JSON.parse(await run(project, cli, ...deep))).toMatchObject({
      label: 'positive',
      model: 'deep',
      lang: 'de',
    });

    // As on a platform that has no binary, and where npm was not allowed to build.
    rmSync(join(project, 'node_modules/onnxruntime-node/bin'), { recursive: true });
    mkdirSync(join(project, 'node_modules/node-rdkafka'));
    writeFileSync(join(project, 'node_modules/node-rdkafka/index.js'), "require('./build/Release/addon.node');");
    for (const [words, message] of [
      [deep, /^moodwire: ONNX Runtime does not load on .*Apple silicon\n$/m],
      [
        ['check', '--brokers', '127.0.0.1:1', '--driver', 'rdkafka'],
        /^moodwire: node-rdkafka .* not built.*npm rebuild/m,
      ],
    ])
      expect(await new Moodwire(words, { cli, env }).exited).toMatchObject({
        status: 1,
        stderr: expect.stringMatching(message),
      });
  });
});
