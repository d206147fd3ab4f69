import type { Logger } from 'pino';
import { openAnalyzer } from '../../analysis/open-analyzer.js';
import { type Delivery, Reviewer } from '../../archive/reviewer.js';
import { MINUTE_MS } from '../../duration.js';
import { UsageError } from '../../errors.js';
import { openDeployment } from '../../log/deployment.js';
import type { Group } from '../../log/group.js';
import type { Log } from '../../log/log.js';
import { MemoryLog } from '../../log/memory/memory-log.js';
import { topicNames } from '../../log/names.js';
import { packagePath } from '../../package-path.js';
import type { Monitor, ProcessorStatus } from '../../runtime/monitor.js';
import { Processor } from '../../runtime/processor.js';
import { Webhooks } from '../../runtime/webhooks/webhooks.js';
import { startServer } from '../../server/server.js';
import type { TopicsFile } from '../../topics/topics-file.js';
import { defineCommand } from '../command.js';
import { connectKafka } from '../connect-kafka.js';
import { AlertLog } from '../running/alert-log.js';
import { Archivist } from '../running/archivist.js';
import { freshLog, resumedLog } from '../running/embedded-log.js';
import { checkFeed, openDecoder, startFeed } from '../running/feed.js';
import { modelDigest } from '../running/model-digest.js';
import { openRunArchive } from '../running/open-archive.js';
import { reloadTopics } from '../running/reload-topics.js';
import { finishAlerts, processInput } from '../running/run-ending.js';
import { sendDigests } from '../running/send-digests.js';
import { isLiveInput } from '../running/send-input.js';
import { throughLog } from '../running/send-review.js';
import { startSiblings } from '../running/siblings.js';
import { limitShutdown, stopSignal, untilAborted } from '../running/stop-signal.js';
import { tuneHeap } from '../running/tune-heap.js';
import { ALL_SETTINGS } from '../settings/index.js';
import { toggle, type Values } from '../settings/option.js';
import { streamingOf } from '../settings/processing.js';
import { checkPace, paceFlags } from '../settings/source.js';
import { checkWebhooks } from '../settings/webhooks.js';
import { LiveTable } from '../terminal/live-table.js';
import { createLogger } from '../terminal/logger.js';

const flags = { exitAtEnd: { help: 'stop once all input is processed and published', parse: toggle }, ...paceFlags };

type RunValues = Values<typeof ALL_SETTINGS> & Values<typeof flags>;

/** The in-process log is small, and once it is full of waiting alerts, nothing can be published. */
const MOST_WAITING_ALERTS = 200;

const STARTING: ProcessorStatus = {
  isReady: false,
  waitingFor: 'the log',
  isPublisher: false,
  lag: new Map(),
  clockMs: null,
};

async function openLog(
  values: RunValues,
  source: string | undefined,
  archivist: Archivist,
  reviewer: Reviewer | undefined,
  logger: Logger,
): Promise<Log> {
  if (values.brokers) return connectKafka(values, logger);
  const { writer } = archivist;
  if (!writer || !reviewer) return new MemoryLog();
  if (source && source !== 'demo') writer.extent.listenFrom(Math.floor(Date.now() / MINUTE_MS));
  await archivist.watch();
  const names = topicNames(values.prefix);
  return source && !archivist.isTemporary ? resumedLog(writer, names) : freshLog(writer, names, reviewer);
}

async function run(files: string[], values: RunValues): Promise<void> {
  const source = values.source ?? (values.brokers || files.length > 0 ? undefined : 'demo');
  if (source && files.length > 0) throw new UsageError('give FILE or --source, not both');
  if (source && values.exitAtEnd)
    throw new UsageError(`--exit-at-end needs FILE or --brokers: the ${source} source has no end`);
  if (source === 'kafka' && !values.brokers) throw new UsageError('--source kafka needs --brokers');
  if (values.processes > 1 && (!values.brokers || files.length > 0))
    throw new UsageError('--processes needs --brokers and no FILE: send files with `replay`');
  checkPace(values);
  const stop = stopSignal();
  const streaming = streamingOf(values);
  // One embedded partition remembers as many ids as a deployment's partitions do together.
  if (!values.brokers && streaming.ledgerIds) streaming.ledgerIds *= values.partitions;
  const topicsPath = values.topics ?? (source === 'demo' ? packagePath('topics/demo.yaml') : undefined);
  const analyzer = await openAnalyzer({
    ...values,
    topics: topicsPath,
    drivers: values.archive || values.summaryMegabytes > 0 ? 'all' : 'matched',
  });
  tuneHeap(analyzer.topics?.names.length);
  checkWebhooks(values, analyzer.topics?.alerts);
  const table = !values.brokers || process.stdout.isTTY ? new LiveTable(streaming.windows[0].name) : undefined;
  const logger = await createLogger(values.logLevel, () => table?.clear());
  if (source) await checkFeed(source, values, logger);

  const archivist = new Archivist(await openRunArchive(values, source, logger), values.archiveSize, logger, analyzer);
  const deliver: Delivery = (post, reviews) => throughLog(deployment.log, deployment.names.posts)(post, reviews);
  const reviewer = archivist.archive && new Reviewer(archivist.archive, deliver);
  let status = (): ProcessorStatus => STARTING;
  const server = await startServer({
    ...values,
    isDemo: source === 'demo',
    watchedTopics: () => analyzer.topics?.names ?? [],
    status: () => status(),
    archive: archivist.archive,
    reviewer: values.reviews === false ? undefined : reviewer,
    keeping: () => archivist.status(),
    explain: (text) => analyzer.explain({ text }),
  });
  const monitor: Monitor = {
    ...server.monitor,
    published(publication): void {
      server.monitor.published(publication);
      archivist.published(publication.polarity);
      table?.update(publication.polarity);
    },
  };
  const log = await openLog(values, source, archivist, reviewer, logger);
  const deployment = await openDeployment({ log, logger }, values.prefix, values.brokers ? values.partitions : 1);
  if (values.brokers) void archivist.follow(deployment, deployment.names);
  else archivist.removeAccounts(deployment, deployment.names);
  logger.info({ url: server.url }, `dashboard and metrics at ${server.url}`);
  if (server.warning) logger.warn(server.warning);
  if (source === 'demo') logger.info('this is the demo feed: its brands, people and posts are made up');

  const dashboardUrl = values.dashboardUrl ?? server.url;
  const siblings = startSiblings(values.processes - 1, values.port, dashboardUrl);
  const decoder = openDecoder(values, logger);
  const isLive = (files.length === 0 || isLiveInput(files, values)) && !values.exitAtEnd;
  const digest = values.brokers ? await modelDigest(values.model) : '';
  const options = { ...streaming, analyzer, decoder, monitor, isLive, modelDigest: digest };
  const processor = await Processor.start(deployment, options);
  const watch = (topics: TopicsFile): void => {
    processor.watch(topics);
    void archivist.watch();
  };
  const endReloading = topicsPath ? reloadTopics(topicsPath, logger, watch) : undefined;

  const alerts = new AlertLog(deployment, (alert) => {
    server.alerted(alert);
    archivist.alerted(alert);
  });
  status = () =>
    alerts.isCaughtUp ? processor.status() : { ...processor.status(), isReady: false, waitingFor: 'past alerts' };
  const mostWaiting = values.brokers ? Number.POSITIVE_INFINITY : MOST_WAITING_ALERTS;
  const delivery =
    values.webhook && new Webhooks(deployment, { destinations: values.webhook, dashboardUrl, mostWaiting });
  if (!values.exitAtEnd) void sendDigests(archivist, { ...values, dashboardUrl }, logger, stop);
  const jobs: Group[] = [];
  // The in-process log keeps only what some reader still wants, so the task must be reading first.
  if (!values.brokers) await Promise.race([processor.untilReady(stop), processor.fault]);
  if (source) jobs.push(await startFeed(source, deployment, { ...values, decoder, onExpired: monitor.expired }));
  const fault = Promise.race([
    // A live run waits for the disk to have room again. One that is to end must not wait for ever.
    ...(archivist.writer && !values.brokers && values.exitAtEnd ? [archivist.writer.untilFault()] : []),
    alerts.reading.then(() => processor.fault),
    ...[processor, siblings, ...jobs, ...(delivery ? [delivery] : [])].map((part) => part.fault),
  ]);
  await Promise.race([processInput(deployment, processor, files, values, stop), fault]);
  // One of them may be the publisher, with the last minute still to judge.
  if (values.exitAtEnd) await Promise.race([fault, siblings.exited, untilAborted(stop)]);

  const limit = (): NodeJS.Timeout => limitShutdown((message) => logger.warn(message));
  const stopping = limit();
  endReloading?.();
  await Promise.all([processor.stop(), siblings.stop(), ...jobs.map((job) => job.leave())]);
  table?.draw();
  // The wait for a webhook has bounds of its own.
  if (delivery && !stop.aborted) clearTimeout(stopping);
  const failure = await finishAlerts(alerts, delivery, values, stop);
  if (failure) logger.error(failure);
  if (failure && !stop.aborted) process.exitCode = 1;
  // The archive may have much of a file still to take in.
  if (!stop.aborted) clearTimeout(stopping);
  await server.close();
  await archivist.close(stop);
  limit();
  await delivery?.leave();
  await deployment.log.close();
}

export default defineCommand({
  operands: '[FILE...]',
  settings: ALL_SETTINGS,
  flags,
  examples: [
    'moodwire run                                        the demo feed, embedded',
    'moodwire run --source bluesky --topics brands.yaml  real posts, embedded',
    'moodwire run --brokers localhost:9092 --topics brands.yaml',
  ],
  run,
});
