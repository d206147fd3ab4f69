import { archiveSettings } from './archive.js';
import { inputSettings, recordSettings } from './input.js';
import { kafkaSettings } from './kafka.js';
import { aspectSettings, modelSettings } from './model.js';
import type { Options } from './option.js';
import { countingSettings, logSettings, streamSettings } from './processing.js';
import { serverSettings } from './server.js';
import { sourceName, sourceSettings } from './source.js';
import { webhookSettings } from './webhooks.js';

/** Every setting, under the heading that the reference gives it. */
export const SETTING_GROUPS = {
  Scoring: { ...modelSettings, ...aspectSettings },
  Kafka: kafkaSettings,
  Processing: { ...countingSettings, ...streamSettings, ...logSettings },
  Webhooks: webhookSettings,
  Archive: archiveSettings,
  Server: serverSettings,
  Sources: {
    source: { placeholder: 'NAME', help: 'read bluesky, mastodon, x, kafka or demo', parse: sourceName },
    ...sourceSettings,
  },
  Input: { ...inputSettings, ...recordSettings },
} satisfies Record<string, Options>;

const { Scoring, Kafka, Processing, Webhooks, Archive, Server, Sources, Input } = SETTING_GROUPS;

export const ALL_SETTINGS = {
  ...Scoring,
  ...Kafka,
  ...Processing,
  ...Webhooks,
  ...Archive,
  ...Server,
  ...Sources,
  ...Input,
};
