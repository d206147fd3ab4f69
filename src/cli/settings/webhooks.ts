import { MINUTE_MS } from '../../duration.js';
import { UsageError } from '../../errors.js';
import { DEFAULT_NAME, type Destination, parseDestinations } from '../../runtime/webhooks/destination.js';
import type { AlertRule } from '../../topics/alert-rules.js';
import { list, type Options, oneOf, url, type Values } from './option.js';

function timeOfDayMs(value: string): number {
  const [, hours, minutes] = /^([01]?\d|2[0-3]):([0-5]\d)$/.exec(value) ?? [];
  if (minutes === undefined) throw new UsageError('expected a time of day such as 08:00');
  return (Number(hours) * 60 + Number(minutes)) * MINUTE_MS;
}

export const webhookSettings = {
  webhook: {
    help: 'where to post alerts: Slack, Discord, Teams, PagerDuty or any URL; several as NAME=URL NAME=URL',
    secret: true,
    repeatable: true,
    parse: parseDestinations,
  },
  dashboardUrl: {
    placeholder: 'URL',
    help: "the dashboard's address in the webhooks' links and for single sign-on; by default, this process's own",
    parse: url('https', 'http'),
  },
  digest: {
    placeholder: 'NAME',
    help: 'post a daily or weekly digest of the archive',
    parse: oneOf('daily', 'weekly'),
  },
  digestAt: {
    placeholder: 'HH:MM',
    help: "when a digest's period ends, in UTC; a week ends on Monday",
    fallback: '00:00',
    parse: timeOfDayMs,
  },
  digestTo: {
    placeholder: 'LIST',
    help: 'the names of the webhooks that take the digest',
    fallback: DEFAULT_NAME,
    parse: list,
  },
} satisfies Options;

export type WebhookValues = Values<typeof webhookSettings>;

export function webhooksNamed(names: readonly string[], webhooks: readonly Destination[] = []): Destination[] {
  const wanted = names.map((name) => name.toLowerCase());
  const missing = wanted.find((name) => !webhooks.some((webhook) => webhook.name === name));
  if (missing === undefined) return webhooks.filter(({ name }) => wanted.includes(name));
  throw new UsageError(
    `MOODWIRE_WEBHOOK has no webhook ${missing === DEFAULT_NAME ? 'without a name' : `named "${missing}"`}`,
  );
}

/** A digest is no incident, so PagerDuty gets none. */
export function digestWebhooks({ webhook, digestTo }: WebhookValues): Destination[] {
  const webhooks = webhooksNamed(digestTo, webhook).filter(({ service }) => service !== 'pagerduty');
  if (webhooks.length === 0)
    throw new UsageError('a digest needs a webhook other than PagerDuty: name one with --digest-to');
  return webhooks;
}

/** Refuses a digest with nowhere to go, and a `notify` that names no webhook. A process with none sends nothing. */
export function checkWebhooks(values: WebhookValues, rules: readonly AlertRule[] = []): void {
  if (values.digest) digestWebhooks(values);
  const names = rules.flatMap(({ notify, notifyByTopic }) => [
    ...notify,
    ...new Set([...(notifyByTopic?.values() ?? [])].flat()),
  ]);
  if (values.webhook) webhooksNamed(names, values.webhook);
}
