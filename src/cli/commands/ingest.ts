import { defineCommand } from '../command.js';
import { withDeployment } from '../connect-kafka.js';
import { checkFeed, openDecoder, startFeed } from '../running/feed.js';
import { limitShutdown, stopSignal, untilAborted } from '../running/stop-signal.js';
import { SETTING_GROUPS } from '../settings/index.js';
import { recordSettings } from '../settings/input.js';
import { kafkaSettings } from '../settings/kafka.js';
import { logSettings } from '../settings/processing.js';
import { parseGiven } from '../settings/resolve-values.js';
import { sourceSettings } from '../settings/source.js';
import { createLogger } from '../terminal/logger.js';

export default defineCommand({
  operands: '<bluesky|mastodon|x|kafka|demo>',
  settings: { ...kafkaSettings, ...sourceSettings, ...recordSettings, ...logSettings },
  flags: {},
  examples: [
    'moodwire ingest bluesky --brokers localhost:9092',
    'moodwire ingest kafka --source-topic tweets --brokers localhost:9092',
  ],
  async run([name], values) {
    const source = parseGiven(SETTING_GROUPS.Sources.source, { text: name, origin: 'ingest' });
    const logger = await createLogger(values.logLevel);
    await checkFeed(source, values, logger);
    await withDeployment(values, logger, async (deployment) => {
      const stop = stopSignal();
      const feed = await startFeed(source, deployment, { ...values, decoder: openDecoder(values, logger) });
      logger.info(`sending ${source} to ${deployment.names.posts}`);
      await Promise.race([feed.fault, untilAborted(stop)]);
      limitShutdown((message) => logger.warn(message));
      await feed.leave();
    });
  },
});
