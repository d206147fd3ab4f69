import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI } from '../pipeline/contestants.js';
import { authorOf } from '../pipeline/posts.js';
import { atBothSizes, HEADING } from './cases.js';
import { toolCall } from './requests.js';
import { type Bench, type Table, timeProcess } from './timing.js';

/** Sends one call, and ends the server's input only once the answer has come. */
const ASKING =
  'mkfifo "$0.in" && "$@" < "$0.in" | { exec 3> "$0.in"; cat "$0" >&3; head -1 | grep posts_kept; } && rm "$0.in"';

/** The commands that work on an archive. */
export async function stored(bench: Bench): Promise<Table> {
  const { inputs } = bench;
  const data = (size: number): string[] => ['--data', join(inputs.folder, `archive-${size}`)];
  const [backup, call] = [join(inputs.folder, 'backup.yaml'), join(inputs.folder, 'call.jsonl')];
  writeFileSync(call, `${JSON.stringify(toolCall(0))}\n`);
  for (const size of bench.sizes) {
    const filling = ['run', await inputs.file('posts.jsonl', size), '--exit-at-end', '--port', '0'];
    await timeProcess(bench, [...CLI, ...filling, '--topics', inputs.topics.few, ...data(size)]);
  }
  let erased = 0;
  const commands: Record<string, () => string[]> = {
    'report --data': () => [...CLI, 'report'],
    'report --data --html': () => [...CLI, 'report', '--html'],
    'workspace export': () => [...CLI, 'workspace', 'export', backup],
    'workspace import': () => [...CLI, 'workspace', 'import', backup],
    'mcp, one call': () => ['sh', '-c', ASKING, call, ...CLI, 'mcp'],
    erase: () => [...CLI, 'erase', authorOf(erased++)],
  };
  const rows: string[][] = [];
  for (const [title, command] of Object.entries(commands))
    rows.push(
      ...(await atBothSizes(bench, title, 'posts.jsonl', (size) => timeProcess(bench, [...command(), ...data(size)]))),
    );
  return { title: 'Commands', heading: HEADING, rows };
}
