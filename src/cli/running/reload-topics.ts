import { unwatchFile, watchFile } from 'node:fs';
import type { Logger } from 'pino';
import { messageOf } from '../../errors.js';
import type { TopicsSpec } from '../../topics/spec.js';
import { loadTopicsSpec } from '../../topics/topics-file.js';
import { WorkspaceOutage } from '../../workspace/workspace-log.js';

/** Polling also sees a file that is swapped through a link, as Kubernetes does with a ConfigMap. */
const POLL_MS = 1000;
const RETRY_MS = 5000;

/** Reloads the topics file when it changes, and on SIGHUP. Returns a function that ends this. */
export function reloadTopics(path: string, logger: Logger, apply: (spec: TopicsSpec) => Promise<void>): () => void {
  let retry: NodeJS.Timeout | undefined;
  const reload = async (): Promise<void> => {
    clearTimeout(retry);
    try {
      const spec = loadTopicsSpec(path);
      await apply(spec);
      logger.info(`reloaded ${path}: ${spec.topics.length} topics`);
    } catch (error) {
      logger.error(`keeping the earlier topics: ${messageOf(error)}`);
      if (error instanceof WorkspaceOutage) retry = setTimeout(reload, RETRY_MS).unref();
    }
  };
  watchFile(path, { interval: POLL_MS, persistent: false }, reload);
  // On a terminal, SIGHUP means that the terminal has closed.
  if (!process.stdout.isTTY) process.on('SIGHUP', reload);
  return () => {
    clearTimeout(retry);
    unwatchFile(path, reload);
    process.off('SIGHUP', reload);
  };
}
