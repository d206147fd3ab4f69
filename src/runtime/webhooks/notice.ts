import type { AlertRecord, Origin } from '../../alerts/alert-record.js';
import { describeOrigin } from '../../alerts/describe.js';
import { oneLine } from '../../wording.js';

/** Anything else could be markup or a mention, and cannot be shown both safely and as it is. */
const PLAIN_ID = /^\w([\w:/.~+=#%-]|(?<=[\w/])@)*$/;

/** Something to tell people, before it is put in any service's shape. */
export interface Notice {
  /** What the log calls it. */
  name: string;
  /** They may quote words from posts. */
  lines: string[];
  /** Posts' ids and links, which are shown as they are. */
  ids: string[];
  links: { label: string; url: string }[];
  alert?: AlertRecord;
  /** For other programs. Words from posts stay out of it, in case one of them shows it as it is. */
  facts: object;
}

export function dashboardLinks(
  dashboardUrl: string | undefined,
  view: Record<string, string> | [string, string][],
): Notice['links'] {
  if (!dashboardUrl) return [];
  return [{ label: 'Dashboard', url: new URL(`#${new URLSearchParams(view)}`, dashboardUrl).href }];
}

function postLinks(url = ''): Notice['links'] {
  return /^https?:/.test(url) && URL.canParse(url) ? [{ label: 'Post', url: new URL(url).href }] : [];
}

export function noticeOf(alert: AlertRecord, dashboardUrl: string | undefined, origin?: Origin): Notice {
  const { id, rule, kind, topic, status, started_at, fired_at, resolved_at, figures, example_ids } = alert;
  const isFiring = status === 'firing';
  const dashboard = dashboardLinks(dashboardUrl, { topic, alert: id });
  const times = { started_at, fired_at, resolved_at };
  return {
    name: `alert ${id}`,
    lines: [
      `[${status.toUpperCase()}] ${alert.message}`,
      ...(origin ? [oneLine(describeOrigin(origin))] : []),
      ...(isFiring ? [`Rule ${rule}, since ${started_at}`] : []),
    ],
    ids: isFiring ? example_ids.filter((postId) => PLAIN_ID.test(postId)) : [],
    links: [...dashboard, ...(isFiring ? postLinks(alert.post?.url ?? origin?.url ?? '') : [])],
    alert,
    facts: { alert: { id, rule, kind, topic, status, ...times, figures, example_ids, url: dashboard[0]?.url } },
  };
}
