import { InputError, UsageError } from '../../errors.js';
import { readSmallFile } from '../../formats/files/small-file.js';
import { openDeployment } from '../../log/deployment.js';
import type { Connection } from '../../log/follow.js';
import { topicNames } from '../../log/names.js';
import { backupOf, readBackup, restoring, topicsFileOf } from '../../workspace/backup.js';
import { OPERATOR } from '../../workspace/change.js';
import { openEmbeddedWorkspace, openKafkaWorkspace } from '../../workspace/open-workspace.js';
import { ReviewBook } from '../../workspace/review-book.js';
import type { Workspace } from '../../workspace/workspace.js';
import { defineCommand } from '../command.js';
import { connectKafka } from '../connect-kafka.js';
import { writeOutput } from '../output-file.js';
import { sendReviews } from '../running/send-reviews.js';
import { toggle, type Values } from '../settings/option.js';
import { placeSettings as settings } from '../settings/place.js';
import { createLogger } from '../terminal/logger.js';
import { print, remark } from '../terminal/terminal.js';

async function withWorkspace(
  values: Values<typeof settings>,
  creates: boolean,
  work: (workspace: Workspace, kafka?: Connection) => Promise<void>,
): Promise<void> {
  const logger = await createLogger('warn');
  const log = values.brokers && (await connectKafka(values, logger));
  if (log && creates) await openDeployment({ log, logger }, values.prefix, values.partitions);
  const workspace = await (log
    ? openKafkaWorkspace({ log, logger }, values.prefix)
    : openEmbeddedWorkspace(values.data, logger));
  await work(workspace, log && { log, logger });
  await workspace.close();
  await log?.close();
}

export default defineCommand({
  operands: '<export|import> [PATH]',
  settings,
  flags: {
    topicsOnly: { help: 'export only what a topics file holds', parse: toggle },
    replace: { help: 'have an import undo all that was decided since the export', parse: toggle },
  },
  examples: [
    'moodwire workspace export --data archive > backup.yaml',
    'moodwire workspace import backup.yaml --brokers kafka:9092',
  ],
  async run([what, path], values) {
    if (what !== 'export' && what !== 'import') throw new UsageError('say what to do: export or import');
    if (!values.brokers && !values.data)
      throw new UsageError('give --brokers, or --data with the folder of an archive');
    if (what === 'export') {
      return withWorkspace(values, false, async (workspace) => {
        if (workspace.revision === 0)
          throw new InputError(
            `there is nothing in ${workspace.place.topic}: \`run\` or \`dashboard --edit\` begins it`,
          );
        const text = values.topicsOnly ? topicsFileOf(workspace) : backupOf(workspace);
        if (path && path !== '-') writeOutput(path, text);
        else await print(text);
      });
    }
    if (!path) throw new UsageError('name the file to import');
    const backup = readBackup(readSmallFile(path, path), path);
    await withWorkspace(values, true, async (workspace, kafka) => {
      const made = await workspace.change(OPERATOR, () => restoring(workspace, backup, Boolean(values.replace)));
      remark(`${path} has ${backup.length} entries; ${made?.entries.length ?? 0} of the workspace's changed`);
      if (kafka) await sendReviews(kafka, topicNames(values.prefix), new ReviewBook(workspace));
    });
  },
});
