import { join } from 'node:path';
import type { Logger } from 'pino';
import { checkLength } from '../log/file-length.js';
import { FileLog } from '../log/file-log.js';
import type { Connection } from '../log/follow.js';
import { MemoryLog } from '../log/memory/memory-log.js';
import { topicNames } from '../log/names.js';
import { Workspace } from './workspace.js';

export const WORKSPACE_FILE = 'workspace.log';

/** The workspace in an archive's folder, or with no folder, one that ends with the process. */
export async function openEmbeddedWorkspace(folder: string | undefined, logger: Logger): Promise<Workspace> {
  if (folder) {
    const path = join(folder, WORKSPACE_FILE);
    await checkLength(path);
    return Workspace.open({ log: new FileLog(), topic: path, logger });
  }
  const [log, topic] = [new MemoryLog(Number.POSITIVE_INFINITY), 'the workspace'];
  await log.admin.createTopics([{ name: topic, partitions: 1, config: {} }]);
  return Workspace.open({ log, topic, logger });
}

/** A deployment's workspace, whose Kafka topic need not be there yet. */
export async function openKafkaWorkspace({ log, logger }: Connection, prefix: string): Promise<Workspace> {
  const topic = topicNames(prefix).workspace;
  const exists = async (): Promise<boolean> => (await log.admin.partitionCount(topic)) !== undefined;
  return Workspace.open({ log, topic, logger, exists });
}
