import { InputError } from '../errors.js';
import type { OutgoingRecord } from '../log/log.js';
import type { Change, Edit } from './change.js';

export const WORKSPACE_VERSION = 1;
/** In any script, a part stays under the megabyte that a broker takes by default. */
const PART_CHARACTERS = 120_000;

export const damaged = (place: string, cause: string): InputError =>
  new InputError(
    `${place} is damaged, and was left as it is: ${cause}. Restore it from a backup, or put it aside and run \`moodwire workspace import\``,
  );

export function checkVersion(version: number, place: string): void {
  if (version <= WORKSPACE_VERSION) return;
  throw new InputError(`${place} holds format ${version}, and this moodwire reads ${WORKSPACE_VERSION}: upgrade it`);
}

export const isEdit = (edit: Partial<Edit> | null): edit is Edit =>
  typeof edit?.kind === 'string' &&
  typeof edit.id === 'string' &&
  edit.value !== undefined &&
  (edit.source === 'file' || edit.source === 'page');

const isChange = ({ id, by, at, base, reads, edits }: Change): boolean =>
  [id, by, at, ...reads].every((text) => typeof text === 'string') && Number.isInteger(base) && edits.every(isEdit);

/** A change is one record, or if it is large, several that each hold a part of its JSON. */
export function recordsOf(change: Change): OutgoingRecord[] {
  const [v, text] = [WORKSPACE_VERSION, JSON.stringify(change)];
  const parts = Math.ceil(text.length / PART_CHARACTERS);
  return Array.from({ length: parts }, (_, part) => {
    const slice = text.slice(part * PART_CHARACTERS, (part + 1) * PART_CHARACTERS);
    const value = parts === 1 ? { v, ...change } : { v, id: change.id, part, parts, text: slice };
    return { key: `${change.id}/${part}`, value: JSON.stringify(value) };
  });
}

/** Puts changes together again. One whose writer was killed before its last part never takes effect. */
export class ChangeReader {
  private readonly begun = new Map<string, Map<number, string>>();

  constructor(private readonly place: string) {}

  /** Gives the change that this record completes. */
  read(value: Buffer | null, offset: number): Change | undefined {
    try {
      const { v, part, parts, text, ...whole } = JSON.parse(String(value));
      if (Number.isInteger(v)) checkVersion(v, this.place);
      const change = parts === undefined ? whole : this.join(whole.id, part, parts, text);
      if (v === WORKSPACE_VERSION && (change === undefined || isChange(change))) return change;
    } catch (error) {
      if (error instanceof InputError) throw error;
    }
    throw damaged(this.place, `moodwire did not write the record at offset ${offset}`);
  }

  private join(id: string, part: number, parts: number, text: string): Change | undefined {
    const texts = (this.begun.get(id) ?? new Map<number, string>()).set(part, text);
    this.begun.set(id, texts);
    if (texts.size < parts) return undefined;
    this.begun.delete(id);
    return JSON.parse(Array.from({ length: parts }, (_, each) => texts.get(each)).join(''));
  }
}
