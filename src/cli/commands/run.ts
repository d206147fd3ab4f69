import { FileAlerts } from '../../archive/file-alerts.js';
import type { FileSpan } from '../../archive/file-spans.js';
import { minuteOf } from '../../duration.js';
import { UsageError } from '../../errors.js';
import { openDeployment } from '../../log/deployment.js';
import type { Group } from '../../log/group.js';
import type { Log } from '../../log/log.js';
import { MemoryLog } from '../../log/memory/memory-log.js';
import { topicNames } from '../../log/names.js';
import type { Monitor, ProcessorStatus } from '../../runtime/monitor.js';
import { Processor } from '../../runtime/processor.js';
import { Webhooks } from '../../runtime/webhooks/webhooks.js';
import { startServer } from '../../server/server.js';
import { rulesOf } from '../../topics/compile-topics.js';
import { openEmbeddedWorkspace, openKafkaWorkspace } from '../../workspace/open-workspace.js';
import { defineCommand } from '../command.js';
import { connectKafka } from '../connect-kafka.js';
import { AlertLog } from '../running/alert-log.js';
import { asItStands } from '../running/alert-origin.js';
import { Archivist } from '../running/archivist.js';
import { freshLog, resumedLog } from '../running/embedded-log.js';
import { checkFeed, openDecoder, startFeed } from '../running/feed.js';
import { openRunArchive } from '../running/open-archive.js';
import { finishAlerts, processInput } from '../running/run-ending.js';
import { sendDigests } from '../running/send-digests.js';
import { isLiveInput } from '../running/send-input.js';
import { startSiblings } from '../running/siblings.js';
import { readGiven, Steering } from '../running/steering.js';
import { limitShutdown, stopSignal, untilAborted } from '../running/stop-signal.js';
import { tuneHeap } from '../running/tune-heap.js';
import { limitsOf } from '../settings/archive.js';
import { ALL_SETTINGS } from '../settings/index.js';
import { steeringSettings } from '../settings/model.js';
import { toggle, type Values } from '../settings/option.js';
import { streamingOf } from '../settings/processing.js';
import { checkPace, paceFlags } from '../settings/source.js';
import { checkWebhooks } from '../settings/webhooks.js';
import { LiveTable } from '../terminal/live-table.js';
import { createLogger } from '../terminal/logger.js';

const flags = { exitAtEnd: { help: 'stop once all input is processed and published', parse: toggle }, ...paceFlags };

const settings = { ...ALL_SETTINGS, ...steeringSettings };

type RunValues = Values<typeof settings> & Values<typeof flags>;

/** The in-process log is small, and once it is full of waiting alerts, nothing can be published. */
const MOST_WAITING_ALERTS = 200;

const STARTING: ProcessorStatus = {
  isReady: false,
  waitingFor: 'the log',
  isPublisher: false,
  lag: new Map(),
  clockMs: null,
};

async function openEmbeddedLog(values: RunValues, source: string | undefined, archivist: Archivist): Promise<Log> {
  const { writer } = archivist;
  if (!writer) return new MemoryLog();
  if (source && source !== 'demo') writer.extent.listenFrom(minuteOf(Date.now()));
  await archivist.watch();
  const names = topicNames(values.prefix);
  if (source && !archivist.isTemporary) return resumedLog(writer, names);
  archivist.fileAlerts = new FileAlerts(writer);
  return freshLog(writer, names);
}

async function run(files: string[], values: RunValues): Promise<void> {
  const source = values.source ?? (values.brokers || files.length > 0 ? undefined : 'demo');
  if (source && files.length > 0) throw new UsageError('give FILE or --source, not both');
  if (source && values.exitAtEnd)
    throw new UsageError(`--exit-at-end needs FILE or --brokers: the ${source} source has no end`);
  if (source === 'kafka' && !values.brokers) throw new UsageError('--source kafka needs --brokers');
  if (values.processes > 1 && (!values.brokers || files.length > 0))
    throw new UsageError('--processes needs --brokers and no FILE: send files with `replay`');
  // The processes are what uses the cores.
  if (values.processes > 1) values.modelThreads ??= 1;
  checkPace(values);
  const stop = stopSignal();
  const streaming = streamingOf(values);
  // One embedded partition remembers as many ids as a deployment's partitions do together.
  if (!values.brokers && streaming.ledgerIds) streaming.ledgerIds *= values.partitions;
  const drivers = values.archive || values.summaryMegabytes > 0 ? 'all' : 'matched';
  const given = await readGiven({ ...values, drivers });
  checkWebhooks(values, given.spec && rulesOf(given.spec));
  const table = !values.brokers || process.stdout.isTTY ? new LiveTable(streaming.windows[0].name) : undefined;
  const logger = await createLogger(values.logLevel, () => table?.clear());
  if (source) await checkFeed(source, values, logger);

  const opened = await openRunArchive(values, source, logger);
  const kafka = values.brokers && (await connectKafka(values, logger));
  const workspace = await (kafka
    ? openKafkaWorkspace({ log: kafka, logger }, values.prefix)
    : openEmbeddedWorkspace(opened.archive?.folder, logger));
  const isDemo = source === 'demo';
  const isTemporary = !kafka && (!opened.archive || opened.isTemporary);
  const steering = await Steering.open(workspace, given, {
    archive: opened.archive,
    counts: true,
    isDemo,
    isTemporary,
  });
  const { analyzer } = steering;
  const archivist = new Archivist(opened, limitsOf(values), logger, analyzer);
  let status = (): ProcessorStatus => STARTING;
  const server = await startServer({
    ...values,
    ...steering.serving,
    ...archivist.serving,
    isDemo,
    isTemporary,
    edit: values.edit !== false,
    watchedTopics: () => analyzer.topics?.names ?? [],
    status: () => status(),
    reviewer: values.reviews === false ? undefined : archivist.reviewer,
  });
  const monitor: Monitor = {
    ...server.monitor,
    published(publication): void {
      server.monitor.published(publication);
      // Before the first post, windows end at the wall clock, which says nothing of the feed.
      if (status().clockMs !== null) archivist.published(publication.polarity);
      table?.update(publication.polarity);
    },
  };
  const onKafka = kafka && (await openDeployment({ log: kafka, logger }, values.prefix, values.partitions));
  await steering.start(logger);
  tuneHeap(analyzer.topics?.ids.length);
  const deployment =
    onKafka ??
    (await openDeployment({ log: await openEmbeddedLog(values, source, archivist), logger }, values.prefix, 1));
  if (values.brokers) void archivist.follow(deployment, deployment.names);
  else archivist.writeBack(deployment, deployment.names);
  logger.info({ url: server.url }, `dashboard and metrics at ${server.url}`);
  if (server.warning) logger.warn(server.warning);
  if (isDemo) logger.info('this is the demo feed: its brands, people and posts are made up');

  const dashboardUrl = values.dashboardUrl ?? server.url;
  const siblings = startSiblings(values.processes - 1, values.port, [
    '--dashboard-url',
    dashboardUrl,
    '--model-threads',
    String(values.modelThreads),
  ]);
  const decoder = openDecoder(values, logger);
  const isLive = (files.length === 0 || isLiveInput(files, values)) && !values.exitAtEnd;
  const model = { modelDigest: () => analyzer.model.digest, mayCount: () => !analyzer.fault };
  const options = { ...streaming, ...model, analyzer, decoder, monitor, isLive };
  const processor = await Processor.start(deployment, options);
  analyzer.onChange(() => {
    processor.watch();
    void archivist.watch();
  });

  const alerts = new AlertLog(deployment, (alert) => {
    server.alerted(alert);
    archivist.alerted(alert);
  });
  status = () =>
    alerts.isCaughtUp ? processor.status() : { ...processor.status(), isReady: false, waitingFor: 'past alerts' };
  const mostWaiting = values.brokers ? Number.POSITIVE_INFINITY : MOST_WAITING_ALERTS;
  const delivery =
    values.webhook &&
    new Webhooks(deployment, {
      destinations: values.webhook,
      dashboardUrl,
      mostWaiting,
      sent: archivist.fileAlerts,
      asItStands: (alert) => asItStands(archivist.archive, alert),
    });
  if (!values.exitAtEnd) void sendDigests(archivist, { ...values, dashboardUrl }, logger, stop);
  const jobs: Group[] = [];
  // The in-process log keeps only what some reader still wants, so the task must be reading first.
  if (!values.brokers) await Promise.race([processor.untilReady(stop), processor.fault]);
  if (source) jobs.push(await startFeed(source, deployment, { ...values, decoder, onExpired: monitor.expired }));
  const fault = Promise.race([
    // A live run waits for the disk to have room again. One that is to end must not wait for ever.
    ...(archivist.writer && !values.brokers && values.exitAtEnd ? [archivist.writer.untilFault()] : []),
    steering.untilFault(values.rolloutTime),
    alerts.reading.then(() => processor.fault),
    ...[processor, siblings, ...jobs, ...(delivery ? [delivery] : [])].map((part) => part.fault),
  ]);
  const onSpans = (spans: FileSpan[]): void => archivist.writer?.extent.limitTo(spans);
  const input = values.brokers ? values : { ...values, onSpans };
  await Promise.race([processInput(deployment, processor, files, input, stop), fault]);
  // One of them may be the publisher, with the last minute still to judge.
  if (values.exitAtEnd) await Promise.race([fault, siblings.exited, untilAborted(stop)]);

  const limit = (): NodeJS.Timeout => limitShutdown((message) => logger.warn(message));
  const stopping = limit();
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
  await steering.close();
  await deployment.log.close();
}

export default defineCommand({
  operands: '[FILE...]',
  settings,
  flags,
  examples: [
    'moodwire run                                        the demo feed, embedded',
    'moodwire run --source bluesky --topics brands.yaml  real posts, embedded',
    'moodwire run --brokers localhost:9092 --topics brands.yaml',
  ],
  run,
});
