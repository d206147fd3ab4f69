import { chmodSync, copyFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build } from 'rolldown';
import { buildPage } from './build-page.js';

const { resolve } = createRequire(import.meta.url);
/** Every package but `natural`, which as a dependency would bring three database clients for the sake of one stemmer. */
const EXTERNAL = /^(?!natural\/)[\w@][^\\]*$/;

export async function bundle(): Promise<void> {
  await build({
    input: {
      cli: './src/cli/main.ts',
      index: './src/index.ts',
      'score-worker': './src/batch/score-worker.ts',
      'classifier-worker': './src/analysis/transformer/classifier-worker.ts',
    },
    platform: 'node',
    external: EXTERNAL,
    transform: { target: 'node20' },
    output: {
      dir: 'dist',
      // All that `score` imports is one chunk, which loads several times faster than its modules would.
      codeSplitting: { groups: [{ name: 'core', test: /commands[\\/]score\.ts$/ }] },
    },
  });
  copyFileSync(resolve('natural/LICENSE.txt'), 'dist/stemmer-license.txt');
  chmodSync('dist/cli.js', 0o755);
  await buildPage();
}
