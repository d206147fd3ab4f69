import { whole } from '../../wording.js';
import { defineCommand } from '../command.js';
import { withDeployment } from '../connect-kafka.js';
import { isReadOnce, sendInput } from '../running/send-input.js';
import { limitShutdown, secondSignal, stopSignal } from '../running/stop-signal.js';
import { inputSettings } from '../settings/input.js';
import { kafkaSettings } from '../settings/kafka.js';
import { logSettings } from '../settings/processing.js';
import { checkPace, paceFlags } from '../settings/source.js';
import { createLogger } from '../terminal/logger.js';
import { Progress } from '../terminal/terminal.js';

export default defineCommand({
  operands: '<FILE...>',
  settings: { ...kafkaSettings, ...inputSettings, ...logSettings },
  flags: paceFlags,
  examples: [
    'moodwire replay tweets.csv.gz --brokers localhost:9092',
    'moodwire replay tweets.jsonl --brokers localhost:9092 --speed 60 --retime',
  ],
  async run(files, values) {
    checkPace(values);
    const logger = await createLogger(values.logLevel);
    await withDeployment(values, logger, async (deployment) => {
      const progress = new Progress('posts sent');
      const stop = stopSignal();
      let limit: NodeJS.Timeout | undefined;
      stop.addEventListener('abort', () => {
        limit = limitShutdown(() => {
          logger.error('Kafka did not answer while stopping: not all that was read has been sent');
          process.exitCode = 1;
        });
      });
      const sent = await sendInput(deployment, files, values, { stop, abandon: secondSignal(stop) }, (count) => {
        progress.add(count);
        limit?.refresh();
      });
      progress.clear();
      if (stop.aborted && !files.some(isReadOnce)) {
        logger.warn('stopped before the end of the input');
        process.exitCode = 1;
      }
      logger.info({ sent }, `sent ${whole(sent)} records to ${deployment.names.posts}`);
    });
  },
});
