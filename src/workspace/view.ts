import { YamlValue } from '../topics/yaml-value.js';
import { oneLine } from '../wording.js';
import type { Kind } from './change.js';

const MOST_CHARACTERS = { name: 100, address: 4000 };
/** The parts of an address that name a topic. */
const TOPIC_KEYS = ['topic', 'compare'];

/** A view that the team has saved. `address` is what follows `#` in the page's own. As stored, it has topics' ids. */
export interface SavedView {
  name: string;
  address: string;
}

export const VIEW: Kind<SavedView> = {
  name: 'view',
  check(value) {
    const item = YamlValue.of(value, 'a view');
    const given = item.fields('name', 'address');
    const [name, address] = [oneLine(given.name?.text() ?? ''), given.address?.plain()];
    if (!name || typeof address !== 'string') return item.fail('a view needs "name" and "address"');
    if (name.length > MOST_CHARACTERS.name || address.length > MOST_CHARACTERS.address)
      item.fail(`a view's name takes ${MOST_CHARACTERS.name} characters, and its address ${MOST_CHARACTERS.address}`);
    return { name, address };
  },
};

export function topicsOfView({ address }: SavedView): string[] {
  const parts = new URLSearchParams(address);
  return TOPIC_KEYS.flatMap((key) => parts.getAll(key));
}

/** With each of its topics called otherwise. */
export function renamedIn(address: string, rename: (topic: string) => string): string {
  const parts = [...new URLSearchParams(address.replace(/^#/, ''))];
  return String(
    new URLSearchParams(
      parts.map(([key, value]) => [key, TOPIC_KEYS.includes(key) ? rename(value) : value] as [string, string]),
    ),
  );
}
