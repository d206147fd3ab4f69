import { chmodSync, copyFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build, type Plugin } from 'esbuild';
import { buildPage } from './build-page.js';

const { resolve } = createRequire(import.meta.url);

/** As a dependency, `natural` would bring three database clients for the sake of one stemmer. */
const takeInStemmer: Plugin = {
  name: 'take in the stemmer',
  setup: ({ onResolve }) => onResolve({ filter: /^natural\// }, ({ path }) => ({ path: resolve(path) })),
};

/** A few bundled chunks load several times faster than a hundred modules, which a one-post `score` would feel. */
export async function bundle(): Promise<void> {
  await build({
    entryPoints: {
      cli: 'src/cli/main.ts',
      index: 'src/index.ts',
      'score-worker': 'src/batch/score-worker.ts',
      'classifier-worker': 'src/analysis/transformer/classifier-worker.ts',
    },
    outdir: 'dist',
    bundle: true,
    splitting: true,
    packages: 'external',
    plugins: [takeInStemmer],
    platform: 'node',
    format: 'esm',
    target: 'node20',
  });
  copyFileSync(resolve('natural/LICENSE.txt'), 'dist/stemmer-license.txt');
  chmodSync('dist/cli.js', 0o755);
  await buildPage();
}
