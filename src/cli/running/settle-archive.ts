import type { Logger } from 'pino';
import { adoption } from '../../archive/adoption.js';
import { Archive } from '../../archive/archive.js';
import { isBehind } from '../../archive/backfill.js';
import { MODEL, MODEL_ID } from '../../workspace/model.js';
import { openEmbeddedWorkspace } from '../../workspace/open-workspace.js';
import { ReviewBook } from '../../workspace/review-book.js';
import { recipeFor } from '../../workspace/workspace-analyzer.js';
import { createLogger } from '../terminal/logger.js';
import { readGiven, Steering } from './steering.js';
import { StoredArchive } from './stored-archive.js';

/** A look with other topics, or an import, may have left an archive unlike its workspace. */
async function settle(stored: StoredArchive, book: ReviewBook, logger: Logger): Promise<void> {
  const [{ archive }, { workspace }] = [stored, book];
  const model = workspace.get(MODEL, MODEL_ID);
  if (!model) return;
  await stored.keepReviews(book);
  const results = { topics: workspace.topics, recipe: recipeFor(model, workspace.topics) };
  if (adoption(archive, results).size === 0 && !isBehind(archive, results)) return;
  const given = await readGiven({ aspects: true, drivers: 'all' });
  const steering = await Steering.open(workspace, given, { archive, looks: true });
  await steering.start(logger);
  await stored.watch(steering.analyzer);
  await stored.backfilling;
}

/** For a command that reads an archive once. It is first brought up to date, unless a process that writes it does that. */
export async function withSettledArchive<T>(folder: string, work: (archive: Archive) => Promise<T>): Promise<T> {
  const [archive, logger] = [await Archive.open(folder), await createLogger('warn')];
  const workspace = await openEmbeddedWorkspace(folder, logger);
  const stored = new StoredArchive(archive, { maxBytes: Number.POSITIVE_INFINITY }, logger);
  archive.reviews = new ReviewBook(workspace);
  try {
    await settle(stored, archive.reviews, logger);
    return await work(archive);
  } finally {
    await stored.close();
    await workspace.close();
  }
}
