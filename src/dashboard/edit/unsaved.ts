// Unsaved work outlasts a look at another page, a reload and a closed tab.
import { withStorage } from '../storage.js';

/** Two dashboards may lie under one host. */
const PREFIX = `moodwire-draft ${location.pathname} `;

export interface Work {
  base: object | undefined;
  changes: object;
  reach?: string | undefined;
}

/** Each tab goes by its own, and this holds where storage is blocked. */
const inTab = new Map<string, Work>();

/** JSON would drop the changes that are undefined, which remove a key. */
const withBlanks = (work: Work, blank: null | undefined): Work => ({
  ...work,
  changes: Object.fromEntries(Object.entries(work.changes).map(([key, value]) => [key, value ?? blank])),
});

export function unsavedWork(key: string): Work | undefined {
  const stored = (storage: Storage): Work | undefined => {
    const text = storage.getItem(PREFIX + key);
    return text ? withBlanks(JSON.parse(text), undefined) : undefined;
  };
  const work = inTab.get(key) ?? withStorage(stored);
  if (work) inTab.set(key, work);
  return work;
}

export function keepWork(key: string, work: Work): void {
  inTab.set(key, work);
  withStorage((storage) => storage.setItem(PREFIX + key, JSON.stringify(withBlanks(work, null))));
}

export function dropWork(key: string): void {
  inTab.delete(key);
  withStorage((storage) => storage.removeItem(PREFIX + key));
}

/** The next person at this browser may have other topics. */
export function dropAllWork(): void {
  for (const key of withStorage(Object.keys) ?? []) if (key.startsWith(PREFIX)) dropWork(key.slice(PREFIX.length));
}
