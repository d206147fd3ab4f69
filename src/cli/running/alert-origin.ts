import { setTimeout as sleep } from 'node:timers/promises';
import type { AlertRecord, Origin } from '../../alerts/alert-record.js';
import type { ListedAlert } from '../../archive/alerts.js';
import type { Archive } from '../../archive/archive.js';
import { asTheyStand } from '../../archive/queries/deleted.js';
import { MINUTE_MS } from '../../duration.js';
import { mayHaveOrigin, originOf } from '../../server/api/spread.js';

const PATIENCE_MS = 3000;
const LOOK_EVERY_MS = 50;

/** The rules may judge posts before the archive has them. An alert waits a little for that, and else goes out without. */
async function originOnceKept(archive: Archive, alert: AlertRecord): Promise<Origin | undefined> {
  if (!mayHaveOrigin(alert)) return undefined;
  const deadlineMs = Date.now() + PATIENCE_MS;
  for (; Date.now() < deadlineMs; await sleep(LOOK_EVERY_MS)) {
    await archive.refresh();
    const isKept = (archive.history.span?.to ?? 0) * MINUTE_MS >= Date.parse(alert.fired_at);
    if (isKept) return archive.read((snapshot) => originOf(snapshot, alert));
  }
  return undefined;
}

/** For a webhook, which may be sent long after its alert has fired. */
export async function asItStands(archive: Archive | undefined, alert: AlertRecord): Promise<ListedAlert> {
  if (!archive || !(alert.post || mayHaveOrigin(alert))) return alert;
  const origin = await originOnceKept(archive, alert);
  await archive.refresh();
  const [standing] = await archive.read((snapshot) => asTheyStand(snapshot, [alert]));
  return { ...standing, origin };
}
