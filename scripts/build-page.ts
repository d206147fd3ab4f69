import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const BUNDLED_PACKAGES = ['preact', 'uplot', 'papaparse'];

const licenceOf = (name: string): string =>
  `${name}\n${readFileSync(join(ROOT, 'node_modules', name, 'LICENSE'), 'utf8')}`;

/** Bundles the dashboard's page, and the page of `report --html`, into dist/page. */
export async function buildPage(): Promise<void> {
  await build({
    absWorkingDir: ROOT,
    entryPoints: {
      live: 'src/dashboard/live.ts',
      report: 'src/dashboard/report.ts',
      'sign-in': 'src/dashboard/sign-in.ts',
      style: 'src/dashboard/styles/index.css',
    },
    outdir: 'dist/page',
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2023',
    // A browser drops carriage returns before it checks an inline script against its hash.
    footer: { js: `/*\n${BUNDLED_PACKAGES.map(licenceOf).join('\n').replaceAll('\r', '')}*/` },
    logLevel: 'warning',
  });
}
