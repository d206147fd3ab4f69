import { quoted } from '../parts/outcomes.js';
import type { Collector } from './collectors.js';
import type { Columns } from './find-columns.js';
import type { Role } from './roles.js';

/** The parts of a post as a user knows them, and the roles that each is made from. */
const PARTS: Record<string, Role[]> = {
  text: ['title', 'text'],
  id: ['id', 'uri'],
  date: ['date', 'time', 'zone'],
  author: ['author'],
  language: ['lang'],
  repost: ['repost', 'repostOf', 'kind'],
  reply: ['reply', 'replyTo'],
  quote: ['quoteOf'],
  link: ['url'],
  followers: ['followers'],
  engagement: ['engagement', 'likes', 'reposts', 'replies', 'quotes'],
};
const MISSED_ALOUD = ['text', 'id', 'date', 'author', 'language'];

export const TEXT_ALONE = `text alone; not found: ${MISSED_ALOUD.slice(1).join(', ')}`;

/** Says which columns were taken for what, and which parts were not found. */
export function describeColumns(columns: Columns<string | number>, collector?: Collector, hasLabels = false): string {
  const parts = Object.entries<Role[]>(hasLabels ? { ...PARTS, label: ['label'], topic: ['topic'] } : PARTS);
  const taken: string[] = [];
  const missing: string[] = [];
  for (const [part, roles] of parts) {
    const keys = roles.flatMap((role) => columns[role] ?? []);
    const names = keys.map((key) => (typeof key === 'number' ? `column ${key + 1}` : quoted(key)));
    if (names.length > 0) taken.push(`${part} from ${names.join(' + ')}`);
    else if (MISSED_ALOUD.includes(part)) missing.push(part);
  }
  const notFound = missing.length > 0 ? `; not found: ${missing.join(', ')}` : '';
  return `${collector ? `${collector.name} columns: ` : ''}${taken.join(', ')}${notFound}`;
}
