import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The path of a shipped file. This module sits one folder below the package root, in src/ and in dist/ alike. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(`../${relative}`, import.meta.url));
}

export const packageFacts = (): { version: string; description: string } =>
  JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
