import type { EntryFacts, EntryValues } from '../../server/api/workspace-answers.js';
import { toast } from '../controls/toast.js';
import type { Refusal, Source, Write } from '../source.js';
import { write } from '../write.js';
import { titleOf } from './entries.js';

/** With no body, it retires the entry. It is refused if the entry is no longer as it was seen. */
export const changeTo = (list: keyof EntryValues, { id, revision }: EntryFacts, body?: object): Write => ({
  method: body ? 'PATCH' : 'DELETE',
  path: `workspace/${list}/${encodeURIComponent(id)}`,
  body,
  ifMatch: String(revision),
});

export async function undo(source: Source, revision: number): Promise<void> {
  const retry = (): unknown => undo(source, revision);
  if (await write(source, { path: 'workspace/undo', body: { revision } }, { retry })) toast.set({ text: 'Undone.' });
}

interface Sequel {
  /** The reader may not undo it. */
  isFinal?: boolean;
  onDone?(): void;
  explains?(refusal: Refusal): boolean;
}

/** Changes one entry, says what was `done` to it, and offers to undo that. */
export async function send(source: Source, request: Write, done: string, sequel: Sequel = {}): Promise<void> {
  const retry = (): unknown => send(source, request, done, sequel);
  const entry = await write<EntryFacts>(source, request, { retry, explains: sequel.explains });
  if (!entry) return;
  toast.set({
    text: `${done} “${titleOf(entry)}”.`,
    ...(!sequel.isFinal && { undo: () => undo(source, entry.revision) }),
  });
  sequel.onDone?.();
}
