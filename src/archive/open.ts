import { mkdir, readdir } from 'node:fs/promises';
import { Archive } from './archive.js';
import { damaged, writeFault } from './store/faults.js';
import { lockFolder } from './store/lock.js';
import { EMPTY_MANIFEST, MANIFEST_FILE, readManifest, writeManifest } from './store/manifest.js';
import { ArchiveWriter, type WriterOptions } from './writer.js';

/** Makes the archive if there is none. Undefined while another process writes it. `open` is the archive, if it is open. */
export async function openWriter(
  folder: string,
  options: WriterOptions,
  open?: Archive,
): Promise<ArchiveWriter | undefined> {
  const explained = (error: unknown): never => {
    throw writeFault(folder, error);
  };
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch(explained);
  // An archive that cannot be read is left as it is, without even a lock in it.
  await readManifest(folder);
  const unlock = await lockFolder(folder).catch(explained);
  if (!unlock) return undefined;
  try {
    if (!(await readManifest(folder))) {
      const isBegun = (name: string): boolean => /^([\da-f]{12}\.\w+\.parquet|[1-9]\d*\.journal)$/.test(name);
      if ((await readdir(folder)).some(isBegun)) throw damaged(folder, `${MANIFEST_FILE} is missing`);
      await writeManifest(folder, EMPTY_MANIFEST).catch(explained);
    }
    await open?.refresh();
    return new ArchiveWriter(open ?? (await Archive.open(folder)), unlock, options);
  } catch (error) {
    unlock();
    throw error;
  }
}
