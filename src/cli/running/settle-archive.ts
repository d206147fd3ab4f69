import { constants, cp } from 'node:fs/promises';
import type { Logger } from 'pino';
import { adoption } from '../../archive/adoption.js';
import { Archive } from '../../archive/archive.js';
import { isBehind } from '../../archive/backfill.js';
import { RECIPE } from '../../archive/provenance.js';
import { REVIEWS_LAID } from '../../archive/review-keeper.js';
import { held, writeFault } from '../../archive/store/faults.js';
import { lockFolder } from '../../archive/store/lock.js';
import { TemporaryFolderError, temporaryFolder, temporaryFolderFault } from '../../formats/files/temporary-folder.js';
import { MODEL, MODEL_ID } from '../../workspace/model.js';
import { openEmbeddedWorkspace } from '../../workspace/open-workspace.js';
import { ReviewBook } from '../../workspace/review-book.js';
import { recipeFor } from '../../workspace/workspace-analyzer.js';
import { createLogger } from '../terminal/logger.js';
import { readGiven, Steering } from './steering.js';
import { StoredArchive } from './stored-archive.js';

type Work<T> = (archive: Archive, book: ReviewBook) => Promise<T>;

async function withArchive<T>(folder: string, logger: Logger, work: Work<T>): Promise<T> {
  const archive = await Archive.open(folder);
  const workspace = await openEmbeddedWorkspace(folder, logger);
  archive.reviews = new ReviewBook(workspace);
  return work(archive, archive.reviews).finally(() => Promise.all([archive.close(), workspace.close()]));
}

/** A look with other topics leaves an archive `foreign`, and an import or a stopped run leaves it `behind`. */
function likenessOf(archive: Archive, book: ReviewBook): 'like' | 'behind' | 'foreign' {
  const [model, { topics }] = [book.workspace.get(MODEL, MODEL_ID), book.workspace];
  if (!model) return 'like';
  const results = { topics, recipe: recipeFor(model, topics) };
  const changes = adoption(archive, results);
  if (changes.has(RECIPE)) return 'foreign';
  const unlaid = book.posts(archive.state.get(REVIEWS_LAID));
  return unlaid.length > 0 || changes.size > 0 || isBehind(archive, results) ? 'behind' : 'like';
}

/** Undefined while a process writes the archive. */
async function copyOf(folder: string): Promise<string | undefined> {
  // A folder that cannot be locked is read-only, and so holds still.
  const unlock = await lockFolder(folder).catch(() => () => {});
  if (!unlock) return undefined;
  const copy = temporaryFolder();
  await cp(folder, copy, { recursive: true, dereference: true, mode: constants.COPYFILE_FICLONE })
    .catch((error: unknown) => {
      throw writeFault(copy, error).code === 'full' ? new TemporaryFolderError(temporaryFolderFault(error)) : error;
    })
    .finally(unlock);
  return copy;
}

async function settle(archive: Archive, { workspace }: ReviewBook, logger: Logger): Promise<void> {
  const stored = new StoredArchive(archive, { maxBytes: Number.POSITIVE_INFINITY }, logger);
  const given = await readGiven({ aspects: true, drivers: 'all' });
  const steering = await Steering.open(workspace, given, { archive, looks: true });
  await steering.start(logger);
  await stored.keepReviews(steering.analyzer.reviews);
  await stored.watch(steering.analyzer);
  await stored.backfilling;
}

/**
 * For a command that reads an archive once, and changes nothing. Where that is unlike its workspace, and no process
 * that writes it is mending this, the work is done on a temporary copy that has been brought up to date.
 */
export async function withSettledArchive<T>(folder: string, work: (archive: Archive) => Promise<T>): Promise<T> {
  const logger = await createLogger('warn');
  return withArchive(folder, logger, async (own, book) => {
    const likeness = likenessOf(own, book);
    const copy = likeness !== 'like' && (await copyOf(folder));
    if (!copy && likeness === 'foreign') throw held(folder, ' with other topics or another model: try again shortly');
    if (!copy) return work(own);
    return withArchive(copy, logger, (archive, copied) => settle(archive, copied, logger).then(() => work(archive)));
  });
}
