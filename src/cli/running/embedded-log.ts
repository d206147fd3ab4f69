import { RUN_PREFIX, runEntries } from '../../archive/store/run-state.js';
import type { ArchiveWriter } from '../../archive/writer.js';
import { KeptLog } from '../../log/memory/kept-log.js';
import { MemoryLog } from '../../log/memory/memory-log.js';
import type { TopicNames } from '../../log/names.js';

/** The log of a live run, which goes on where the last one that wrote this archive ended. */
export async function resumedLog(writer: ArchiveWriter, names: TopicNames): Promise<MemoryLog> {
  const state: [string, string][] = [];
  const { store, inTurn } = writer.archive;
  await inTurn(async () => {
    for await (const [key, value] of runEntries(store.folder, store.contents.manifest.run, store.runChanges))
      state.push([key.slice(RUN_PREFIX.length), value]);
  });
  const kept = new KeptLog(
    {
      state,
      add: (records) => writer.add(records),
      setState: (key, value) => writer.setState(RUN_PREFIX + key, value),
      room: () => writer.room(),
    },
    names,
  );
  state.length = 0;
  return new MemoryLog(undefined, kept);
}

/** The log of a run that starts afresh, and leaves the archive only its posts. */
export function freshLog(writer: ArchiveWriter, names: TopicNames): MemoryLog {
  return new MemoryLog(undefined, {
    room: () => writer.room(),
    restore: () => ({ chunks: [], end: 0 }),
    note: (topic, records) => topic === names.scored && writer.add(records),
    noteConsumed: () => undefined,
    noteDropped: () => undefined,
  });
}
