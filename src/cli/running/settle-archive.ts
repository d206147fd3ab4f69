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

/**
 * For a command that reads an archive once. A look with other topics, or an import, may have left it unlike its
 * workspace, so it is first brought up to date, unless a process that writes it does that.
 */
export async function settleArchive(folder: string): Promise<void> {
  const [archive, logger] = [await Archive.open(folder), await createLogger('warn')];
  const workspace = await openEmbeddedWorkspace(folder, logger);
  const stored = new StoredArchive(archive, { maxBytes: Number.POSITIVE_INFINITY }, logger);
  const model = workspace.get(MODEL, MODEL_ID);
  if (model) {
    await stored.keepReviews(new ReviewBook(workspace));
    const results = { topics: workspace.topics, recipe: recipeFor(model, workspace.topics) };
    if (adoption(archive, results).size > 0 || isBehind(archive, results)) {
      const given = await readGiven({ aspects: true, drivers: 'all' });
      const steering = await Steering.open(workspace, given, { archive, looks: true });
      await steering.start(logger);
      await stored.watch(steering.analyzer);
      await stored.backfilling;
    }
  }
  await stored.close();
  await workspace.close();
}
