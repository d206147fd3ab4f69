import type { Logger } from 'pino';
import type { BatchAnalyzer } from '../../analysis/batch-analyzer.js';
import { openAnalyzer } from '../../analysis/open-analyzer.js';
import { Archive } from '../../archive/archive.js';
import { type Delivery, Reviewer } from '../../archive/reviewer.js';
import { UsageError } from '../../errors.js';
import { topicNames } from '../../log/names.js';
import type { Publication } from '../../rollup/rollup.js';
import type { ProcessorStatus } from '../../runtime/monitor.js';
import { type RunningServer, startServer } from '../../server/server.js';
import type { ServerOptions } from '../../server/site.js';
import { Subscriber } from '../../server/subscriber.js';
import { defineCommand } from '../command.js';
import { connectKafka } from '../connect-kafka.js';
import { Archivist } from '../running/archivist.js';
import { openDeploymentArchive } from '../running/open-archive.js';
import { reloadTopics } from '../running/reload-topics.js';
import { sendDigests } from '../running/send-digests.js';
import { throughLog } from '../running/send-review.js';
import { limitShutdown, stopSignal, untilAborted } from '../running/stop-signal.js';
import { StoredArchive } from '../running/stored-archive.js';
import { archiveSettings } from '../settings/archive.js';
import { kafkaSettings } from '../settings/kafka.js';
import { aspectSettings, modelSettings } from '../settings/model.js';
import type { Values } from '../settings/option.js';
import { logSettings } from '../settings/processing.js';
import { serverSettings } from '../settings/server.js';
import { checkWebhooks, webhookSettings } from '../settings/webhooks.js';
import { createLogger } from '../terminal/logger.js';

const STORED: ProcessorStatus = { isReady: true, isPublisher: false, lag: new Map(), clockMs: null };

const { archive: _, ...keptSettings } = archiveSettings;
const settings = {
  ...serverSettings,
  ...keptSettings,
  ...modelSettings,
  ...aspectSettings,
  ...kafkaSettings,
  ...webhookSettings,
  ...logSettings,
};

interface Context {
  values: Values<typeof settings>;
  analyzer: BatchAnalyzer;
  logger: Logger;
  stop: AbortSignal;
}

async function serve(
  { values, analyzer, logger }: Context,
  own: Pick<ServerOptions, 'status' | 'archive' | 'keeping'>,
  deliver: Delivery,
): Promise<RunningServer> {
  const reviewer = values.reviews && own.archive ? new Reviewer(own.archive, deliver) : undefined;
  const explain: ServerOptions['explain'] = (text) => analyzer.explain({ text });
  const server = await startServer({ ...values, ...own, reviewer, isDemo: false, explain });
  logger.info({ url: server.url }, `the dashboard is at ${server.url}`);
  if (server.warning) logger.warn(server.warning);
  return server;
}

async function showArchive(context: Context, folder: string): Promise<void> {
  const { values, analyzer, logger, stop } = context;
  const stored = new StoredArchive(await Archive.open(folder), values.archiveSize, logger);
  await stored.watch(analyzer);
  const own = { status: () => STORED, archive: stored.archive, keeping: () => stored.status() };
  const server = await serve(context, own, stored.deliver);
  await untilAborted(stop);
  await server.close();
  await stored.close();
}

async function showDeployment(context: Context): Promise<void> {
  const { values, analyzer, logger, stop } = context;
  const [log, names] = [await connectKafka(values, logger), topicNames(values.prefix)];
  stop.addEventListener('abort', () => limitShutdown((message) => logger.warn(message)));
  const subscriber = new Subscriber({ log, logger }, names, stop);
  const archivist = new Archivist(
    await openDeploymentArchive(values, logger),
    values.archiveSize,
    logger,
    analyzer.topics && analyzer,
  );
  const following = archivist.follow({ log, logger }, names);
  const status = (): ProcessorStatus => {
    const own = subscriber.status();
    return archivist.isCaughtUp || !own.isReady
      ? own
      : { ...own, isReady: false, waitingFor: 'the history to be read' };
  };
  const own = { status, archive: archivist.archive, keeping: () => archivist.status() };
  const server = await serve(context, own, throughLog(log, names.posts));
  void sendDigests(archivist, { ...values, dashboardUrl: values.dashboardUrl ?? server.url }, logger, stop);
  const endReloading =
    values.topics &&
    reloadTopics(values.topics, logger, (topics) => {
      analyzer.watch(topics);
      void archivist.watch();
    });
  const feeding = subscriber.feed({
    ...server,
    alerted(record) {
      server.alerted(record);
      archivist.alerted(record);
    },
    monitor: {
      ...server.monitor,
      published(records: Pick<Publication, 'polarity' | 'timeline'>) {
        server.monitor.published(records);
        if (subscriber.status().isReady) archivist.published(records.polarity);
      },
    },
  });
  await Promise.race([feeding, following]);
  if (endReloading) endReloading();
  await server.close();
  await archivist.close(stop);
  await log.close();
}

export default defineCommand({
  settings,
  flags: {},
  examples: [
    'moodwire dashboard --data archive                   an archive, with no broker',
    'moodwire dashboard --brokers localhost:9092',
    'moodwire dashboard --brokers kafka:9092 --topics brands.yaml --host 0.0.0.0 --token-file token.txt',
  ],
  async run(_, values) {
    if (!values.brokers && !values.data)
      throw new UsageError('give --brokers, or --data with the folder of an archive');
    if (values.brokers) checkWebhooks(values);
    const logger = await createLogger(values.logLevel);
    const context = { values, logger, analyzer: await openAnalyzer({ ...values, drivers: 'all' }), stop: stopSignal() };
    await (values.data && !values.brokers ? showArchive(context, values.data) : showDeployment(context));
  },
});
