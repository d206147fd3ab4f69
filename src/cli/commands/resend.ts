import { runJob } from '../../log/cursors.js';
import type { LogRecord } from '../../log/log.js';
import { kafkaSource } from '../../sources/kafka-source.js';
import { sourceJob } from '../../sources/send.js';
import { originalRecord } from '../../task/rejected-record.js';
import { defineCommand } from '../command.js';
import { withDeployment } from '../connect-kafka.js';
import { openDecoder } from '../running/feed.js';
import { stopSignal } from '../running/stop-signal.js';
import { recordSettings } from '../settings/input.js';
import { kafkaSettings } from '../settings/kafka.js';
import { logSettings } from '../settings/processing.js';
import { createLogger } from '../terminal/logger.js';
import { print } from '../terminal/terminal.js';

export default defineCommand({
  settings: { ...kafkaSettings, ...recordSettings, ...logSettings },
  flags: {},
  examples: [
    'moodwire resend --brokers localhost:9092',
    'moodwire resend --brokers localhost:9092 --text-field body.message',
  ],
  async run(_, values) {
    const logger = await createLogger(values.logLevel);
    await withDeployment(values, logger, async (deployment) => {
      const { rejected, posts } = deployment.names;
      // What fails again lands in `rejected` while this runs, and is left for the next time.
      const ends = await deployment.log.admin.offsets(rejected);
      let truncated = 0;
      let sent = 0;
      const unwrap = (record: LogRecord): LogRecord | undefined => {
        const original = originalRecord(record);
        if (!original) truncated++;
        return original;
      };
      const decoder = openDecoder(values, logger);
      const source = kafkaSource(deployment, { name: 'resend', topic: rejected, decoder, ends, unwrap });
      const job = sourceJob(deployment, source, (count) => {
        sent += count;
      });
      await runJob(deployment, source.name, job, stopSignal());
      if (truncated > 0) logger.warn(`left out ${truncated} records that were too large to be kept whole`);
      await print(`${sent} ${sent === 1 ? 'record' : 'records'} sent from ${rejected} to ${posts}\n`);
    });
  },
});
