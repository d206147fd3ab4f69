import type { AlertRecord } from '../alerts/alert-record.js';
import { MINUTE_MS } from '../duration.js';
import { isoMinute } from '../panes/iso-minute.js';
import type { SentAlerts } from '../runtime/webhooks/deliver-alerts.js';
import { SENT_PREFIX } from './alerts.js';
import type { ArchiveWriter } from './writer.js';

/**
 * The alerts of a run that starts afresh, as one on files does. No later run goes on with its rules' state, so the
 * archive notes how far each alert was judged, and which webhooks have had it.
 */
export class FileAlerts implements SentAlerts {
  private readonly firing = new Map<string, AlertRecord>();
  private judgedMinute = Number.NEGATIVE_INFINITY;

  constructor(private readonly writer: ArchiveWriter) {
    const { archive } = writer;
    const { span } = archive.history;
    // A live run that is saved here will see its own alerts to their end.
    if (!span || archive.store.contents.manifest.run.length + archive.store.runChanges.size > 0) return;
    for (const alert of archive.alerts())
      if (alert.status === 'firing' && !alert.judged_until)
        writer.putAlert({ ...alert, judged_until: isoMinute(span.to) });
  }

  put(record: AlertRecord): void {
    this.firing.delete(record.id);
    if (record.status === 'firing') this.firing.set(record.id, record);
    this.keep(record);
  }

  reach(minute: number): void {
    this.judgedMinute = minute;
    for (const record of this.firing.values()) this.keep(record);
  }

  has(id: string, sending: string): boolean {
    return this.sendingsOf(id).includes(sending);
  }

  add(id: string, sending: string): void {
    this.writer.setState(SENT_PREFIX + id, JSON.stringify([...this.sendingsOf(id), sending]));
  }

  private sendingsOf(id: string): string[] {
    return JSON.parse(this.writer.latest(SENT_PREFIX + id) ?? '[]');
  }

  private keep(record: AlertRecord): void {
    const minute = Math.max(this.judgedMinute, Date.parse(record.fired_at) / MINUTE_MS);
    this.writer.putAlert(
      record.status === 'firing' ? { ...record, judged_until: isoMinute(Math.ceil(minute)) } : record,
    );
  }
}
