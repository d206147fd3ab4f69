import type { Logger } from 'pino';
import { Archive } from '../../archive/archive.js';
import { UsageError } from '../../errors.js';
import { openDeployment } from '../../log/deployment.js';
import { topicNames } from '../../log/names.js';
import type { Publication } from '../../rollup/rollup.js';
import type { ProcessorStatus } from '../../runtime/monitor.js';
import { type RunningServer, startServer } from '../../server/server.js';
import type { ServerOptions } from '../../server/site.js';
import { Subscriber } from '../../server/subscriber.js';
import { openEmbeddedWorkspace, openKafkaWorkspace } from '../../workspace/open-workspace.js';
import { defineCommand } from '../command.js';
import { connectKafka } from '../connect-kafka.js';
import { type ArchiveServing, Archivist } from '../running/archivist.js';
import { openDeploymentArchive } from '../running/open-archive.js';
import { sendDigests } from '../running/send-digests.js';
import { type GivenSetup, readGiven, Steering } from '../running/steering.js';
import { limitShutdown, stopSignal, untilAborted } from '../running/stop-signal.js';
import { StoredArchive } from '../running/stored-archive.js';
import { archiveSettings, limitsOf } from '../settings/archive.js';
import { kafkaSettings } from '../settings/kafka.js';
import { aspectSettings, steeringSettings } from '../settings/model.js';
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
  ...steeringSettings,
  ...aspectSettings,
  ...kafkaSettings,
  ...webhookSettings,
  ...logSettings,
};

interface Context {
  values: Values<typeof settings>;
  given: GivenSetup;
  logger: Logger;
  stop: AbortSignal;
}

async function serve(
  { values, logger }: Context,
  steering: Steering,
  own: ArchiveServing & Pick<ServerOptions, 'status' | 'watchedTopics'>,
): Promise<RunningServer> {
  const reviewer = (values.reviews ?? values.edit) ? own.reviewer : undefined;
  const server = await startServer({ ...values, ...own, ...steering.serving, reviewer, isDemo: false });
  logger.info({ url: server.url }, `the dashboard is at ${server.url}`);
  if (server.warning) logger.warn(server.warning);
  return server;
}

async function showArchive(context: Context, folder: string): Promise<void> {
  const { values, given, logger, stop } = context;
  const stored = new StoredArchive(await Archive.open(folder), limitsOf(values), logger);
  // A review needs its topic's id to last.
  const looks = !values.edit && !values.reviews;
  const steering = await Steering.open(await openEmbeddedWorkspace(folder, logger), given, {
    archive: stored.archive,
    looks,
  });
  const { analyzer } = steering;
  await steering.start(logger);
  const reviewer = await stored.keepReviews(analyzer.reviews);
  analyzer.onChange(() => void stored.watch(analyzer));
  await stored.watch(analyzer);
  const own = { status: () => STORED, archive: stored.archive, keeping: () => stored.status(), reviewer };
  const expiring = stored.expire(stop);
  const server = await serve(context, steering, { ...own, erase: (author) => stored.erase(author) });
  await Promise.race([untilAborted(stop), steering.workspace.fault]);
  await server.close();
  await expiring;
  await stored.close();
  await steering.close();
}

async function showDeployment(context: Context): Promise<void> {
  const { values, given, logger, stop } = context;
  const [log, names] = [await connectKafka(values, logger), topicNames(values.prefix)];
  stop.addEventListener('abort', () => limitShutdown((message) => logger.warn(message)));
  const subscriber = new Subscriber({ log, logger }, names, stop);
  const opened = await openDeploymentArchive(values, logger);
  if (values.edit) await openDeployment({ log, logger }, values.prefix, values.partitions);
  const workspace = await openKafkaWorkspace({ log, logger }, values.prefix);
  const steering = await Steering.open(workspace, given, { archive: opened.archive, looks: !values.edit });
  await steering.start(logger);
  const archivist = new Archivist(opened, limitsOf(values), logger, steering.analyzer);
  steering.analyzer.onChange(() => void archivist.watch());
  const following = archivist.follow({ log, logger }, names);
  const status = (): ProcessorStatus => {
    const own = subscriber.status();
    return archivist.isCaughtUp || !own.isReady
      ? own
      : { ...own, isReady: false, waitingFor: 'the history to be read' };
  };
  const watchedTopics = (): string[] | undefined => steering.analyzer.topics?.names;
  const server = await serve(context, steering, { ...archivist.serving, status, watchedTopics });
  void sendDigests(archivist, { ...values, dashboardUrl: values.dashboardUrl ?? server.url }, logger, stop);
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
        // Before the first post, windows end at the wall clock, which says nothing of the feed.
        if (subscriber.status().isReady && archivist.archive?.history.span) archivist.published(records.polarity);
      },
    },
  });
  await Promise.race([feeding, following, workspace.fault]);
  await server.close();
  await archivist.close(stop);
  await steering.close();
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
    const context = { values, logger, given: await readGiven({ ...values, drivers: 'all' }), stop: stopSignal() };
    await (values.data && !values.brokers ? showArchive(context, values.data) : showDeployment(context));
  },
});
