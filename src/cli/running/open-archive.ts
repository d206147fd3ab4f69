import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { Archive } from '../../archive/archive.js';
import { defaultFolder } from '../../archive/folders.js';
import { openWriter } from '../../archive/open.js';
import { ArchiveError, held } from '../../archive/store/faults.js';
import type { ArchiveWriter } from '../../archive/writer.js';
import { temporaryFolder } from '../../formats/files/temporary-folder.js';
import { type archiveSettings, limitsOf } from '../settings/archive.js';
import type { Values } from '../settings/option.js';

const MAKING = { tries: 20, restMs: 100 };

type ArchiveValues = Pick<Values<typeof archiveSettings>, 'data' | 'archiveSize' | 'keep'> & {
  prefix: string;
  brokers?: string[];
  mastodonUrl?: string;
  mastodonStream?: string;
};

export interface OpenArchive {
  archive?: Archive;
  /** Undefined while another process writes. */
  writer?: ArchiveWriter;
  isTemporary?: boolean;
  /** Why there is no archive. */
  fault?: ArchiveError;
}

/** The process that has the lock may still be making it. */
async function openShared(folder: string): Promise<Archive> {
  for (let tries = 1; ; tries++) {
    try {
      return await Archive.open(folder);
    } catch (error) {
      if ((error as ArchiveError).code !== 'missing' || tries === MAKING.tries) throw error;
      await sleep(MAKING.restMs);
    }
  }
}

/** Of the processes of one deployment that name a folder, one writes and the others read. */
export async function openDeploymentArchive(values: ArchiveValues, logger: Logger): Promise<OpenArchive> {
  const folder = values.data ?? defaultFolder(values.prefix, values.brokers ?? []);
  const writer = await openWriter(folder, { ...limitsOf(values), logger });
  return { archive: writer?.archive ?? (await openShared(folder)), writer };
}

/** Without `source`, it is a run on files. */
async function openEmbeddedArchive(
  values: ArchiveValues,
  source: string | undefined,
  logger: Logger,
): Promise<OpenArchive> {
  const options = { ...limitsOf(values), logger };
  const marks = source === 'mastodon' ? [`${values.mastodonUrl} ${values.mastodonStream}`] : [];
  const folder =
    values.data ?? (source && source !== 'demo' ? defaultFolder(`${values.prefix}-${source}`, marks) : undefined);
  const writer = folder ? await openWriter(folder, options) : undefined;
  if (writer) {
    logger.info({ data: folder }, `the archive is in ${folder}`);
    return { archive: writer.archive, writer };
  }
  if (values.data) throw held(values.data, ': stop it, or give another --data');
  if (folder)
    logger.warn(
      `another process is writing ${folder}, so this run's archive is temporary; --data gives it one to keep`,
    );
  const temporary = await openWriter(temporaryFolder(), options);
  return { archive: temporary?.archive, writer: temporary, isTemporary: true };
}

/** On Kafka, scoring and alerts go on whatever becomes of the archive. */
export async function openRunArchive(
  values: ArchiveValues & { archive: boolean },
  source: string | undefined,
  logger: Logger,
): Promise<OpenArchive> {
  if (!values.archive) return {};
  if (!values.brokers) return openEmbeddedArchive(values, source, logger);
  return openDeploymentArchive(values, logger).catch((fault: unknown) => {
    if (!(fault instanceof ArchiveError)) throw fault;
    logger.error(`running with no archive: ${fault.message}`);
    return { fault };
  });
}
