// Fails when a folder of src/ imports from a later one, when files import each other in a circle (types count), or when
// a pure folder does I/O or reads a clock.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';

const ORDER = [
  ...['errors', 'package-path', 'taking-turns', 'duration', 'deadline', 'wording'],
  ...['text', 'formats', 'topics', 'scoring', 'aspects', 'analysis'],
  ...['panes', 'terms', 'summaries', 'alerts', 'rollup', 'task'],
  ...['log', 'workspace', 'runtime', 'archive', 'insights', 'batch'],
  ...['sources', 'server', 'dashboard', 'training'],
  ...['cli', 'library', 'index'],
];
const PURE_FOLDERS = ['panes', 'terms', 'summaries', 'alerts', 'rollup', 'task', 'insights'];
const IMPURE = /from '(node:(fs|http|https|net|timers|worker_threads)[^']*|kafkajs)'|Date\.now\(|new Date\(\)/;

const folderOf = (path: string): string => path.split('/')[0].replace(/\.ts$/, '');
const rankOf = (path: string): number => ORDER.indexOf(folderOf(path));

function importsOf(path: string, source: string): string[] {
  return [...source.matchAll(/(?:from |import ?\(?)'(\.[^']+)\.js'/g)].map(([, target]) => {
    const stem = posix.join(posix.dirname(path), target);
    return existsSync(`src/${stem}.tsx`) ? `${stem}.tsx` : `${stem}.ts`;
  });
}

const faults: string[] = [];
const imports = new Map<string, string[]>();
for (const entry of readdirSync('src', { recursive: true, encoding: 'utf8' })) {
  if (!/\.tsx?$/.test(entry) || entry.endsWith('.d.ts')) continue;
  const path = entry.replaceAll(sep, '/');
  const source = readFileSync(`src/${path}`, 'utf8');
  const targets = importsOf(path, source);
  if (rankOf(path) < 0) faults.push(`src/${path} is in no known folder`);
  if (PURE_FOLDERS.includes(folderOf(path)) && IMPURE.test(source))
    faults.push(`src/${path} must stay free of I/O and clocks`);
  if (/^export let /m.test(source)) faults.push(`src/${path} exports a variable, which the bundle would freeze`);
  for (const target of targets) {
    if (rankOf(target) > rankOf(path)) faults.push(`src/${path} imports from a later folder: ${target}`);
  }
  // A circle through two folders has been reported as an import from the later one.
  imports.set(
    path,
    targets.filter((target) => rankOf(target) === rankOf(path)),
  );
}

const visited = new Set<string>();
function findCircles(path: string, trail: string[]): void {
  if (trail.includes(path)) faults.push(`a circle: ${[...trail.slice(trail.indexOf(path)), path].join(' > ')}`);
  if (visited.has(path)) return;
  visited.add(path);
  for (const target of new Set(imports.get(path))) findCircles(target, [...trail, path]);
}
for (const path of imports.keys()) findCircles(path, []);

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
