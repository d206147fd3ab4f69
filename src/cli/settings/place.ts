import { archiveSettings } from './archive.js';
import { kafkaSettings } from './kafka.js';
import type { Options } from './option.js';

/** For a command that works on either an archive's folder or a deployment on Kafka. */
export const placeSettings = {
  data: { ...archiveSettings.data, help: "an archive's folder, in place of brokers", insteadOf: 'brokers' },
  ...kafkaSettings,
} satisfies Options;
