import { hash } from 'node:crypto';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

const digestOf = (text: string): string => hash('sha256', text).slice(0, 8);

/** Where the system has programs keep a user's data. */
function userDataFolder(): string {
  const { XDG_DATA_HOME, LOCALAPPDATA } = process.env;
  if (XDG_DATA_HOME && isAbsolute(XDG_DATA_HOME)) return XDG_DATA_HOME;
  if (process.platform === 'win32') return LOCALAPPDATA ?? join(homedir(), 'AppData', 'Local');
  return process.platform === 'darwin'
    ? join(homedir(), 'Library', 'Application Support')
    : join(homedir(), '.local', 'share');
}

/** `marks` tell deployments of one name apart, as their brokers do. */
export function defaultFolder(name: string, marks: readonly string[]): string {
  return join(userDataFolder(), 'moodwire', marks.length > 0 ? `${name}-${digestOf(marks.toSorted().join())}` : name);
}
