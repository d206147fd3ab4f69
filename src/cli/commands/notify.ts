import { type AlertRecord, NO_FIGURES } from '../../alerts/alert-record.js';
import { InputError, UsageError } from '../../errors.js';
import { isoTime } from '../../formats/iso-time.js';
import type { Destination } from '../../runtime/webhooks/destination.js';
import { dashboardLinks, type Notice, noticeOf } from '../../runtime/webhooks/notice.js';
import { sendNotice } from '../../runtime/webhooks/send.js';
import { NO_HIGHLIGHTS } from '../../summaries/highlights.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { defineCommand } from '../command.js';
import { archiveSettings } from '../settings/archive.js';
import { digestWebhooks, type WebhookValues, webhookSettings, webhooksNamed } from '../settings/webhooks.js';
import { print, printable } from '../terminal/terminal.js';

/** It fires and resolves, so that it leaves no incident open. */
function testNotices(dashboardUrl: string | undefined): Notice[] {
  const now = isoTime(Date.now());
  const firing: AlertRecord = {
    ...NO_HIGHLIGHTS,
    id: `${ALL_POSTS}|test|${now}`,
    rule: 'test',
    kind: 'threshold',
    topic: ALL_POSTS,
    status: 'firing',
    started_at: now,
    fired_at: now,
    resolved_at: null,
    message: 'This is a test from moodwire. Nothing is wrong.',
    figures: NO_FIGURES,
    example_ids: [],
  };
  const resolved: AlertRecord = { ...firing, status: 'resolved', resolved_at: now, message: 'The test is over.' };
  return [firing, resolved].map((alert) => ({
    ...noticeOf(alert, undefined),
    links: dashboardLinks(dashboardUrl, {}),
  }));
}

async function latestDigest(values: WebhookValues & { data?: string }): Promise<Notice> {
  if (!values.data) throw new UsageError('a digest needs --data, with the folder of an archive');
  const { digestNotice, latestDigestEndMs } = await import('../../server/digest.js');
  const { withSettledArchive } = await import('../running/settle-archive.js');
  const { digest: kind = 'daily', digestAt, dashboardUrl } = values;
  const endMs = latestDigestEndMs(kind, digestAt, Date.now());
  return withSettledArchive(values.data, (archive) => digestNotice(archive, kind, endMs, dashboardUrl));
}

/** Tries each webhook once, and says how it went. */
async function send(webhooks: readonly Destination[], notices: readonly Notice[]): Promise<void> {
  const { signal } = new AbortController();
  let failed = 0;
  for (const webhook of webhooks) {
    let failure: string | undefined;
    const note = (line: unknown): void => {
      failure = String(line);
    };
    for (const notice of notices)
      if (!failure) await sendNotice(webhook, notice, async () => false, signal, { warn: note, error: note });
    await print(`${webhook.name} (${webhook.service}): ${failure ?? 'sent'}\n`);
    if (failure) failed++;
  }
  if (failed > 0) throw new InputError(`${failed} of ${webhooks.length} webhooks failed`);
}

export default defineCommand({
  operands: '<test|digest> [NAME...]',
  settings: { ...webhookSettings, data: archiveSettings.data },
  flags: {},
  examples: [
    'moodwire notify test --webhook-file webhooks.txt    a test alert to every webhook',
    'moodwire notify test oncall                         to the one of that name',
    'moodwire notify digest --data archive               the last day; with no webhook, it is printed',
  ],
  async run([what, ...names], values) {
    if (what !== 'test' && what !== 'digest') throw new UsageError('say what to send: test or digest');
    if (what === 'test') {
      if (!values.webhook) throw new UsageError('there is no webhook: set MOODWIRE_WEBHOOK, or give --webhook-file');
      return send(
        names.length > 0 ? webhooksNamed(names, values.webhook) : values.webhook,
        testNotices(values.dashboardUrl),
      );
    }
    const webhooks =
      values.webhook && digestWebhooks({ ...values, digestTo: names.length > 0 ? names : values.digestTo });
    const digest = await latestDigest(values);
    return webhooks ? send(webhooks, [digest]) : print(digest.lines.map((line) => `${printable(line)}\n`).join(''));
  },
});
