import type { ServerResponse } from 'node:http';
import { InputError } from '../errors.js';
import { type Caller, keyOf } from './access/caller.js';
import type { Status } from './api/answers.js';
import { checkParameters } from './api/parameters.js';
import { COMMON_HEADERS, type Exchange, HttpError } from './http.js';

const FLUSH_MS = 1000;
const MAX_PENDING_RECORDS = 2000;
export const MAX_STREAMS = 100;

const RECORD_EVENTS = ['polarity', 'timeline', 'alert'] as const;
type RecordEvent = (typeof RECORD_EVENTS)[number];

interface Listener {
  response: ServerResponse;
  caller: Caller;
  status(): Promise<Status>;
  events: Set<string>;
  topics: Set<string>;
  hasMissed: boolean;
}

interface Pending {
  event: RecordEvent;
  record: { topic: string };
  frame?: string;
}

const frameOf = (event: string, data: unknown): string => `event: ${event}\ndata: ${JSON.stringify(data)}\n\n`;

const wants = ({ events, topics, caller }: Listener, { event, record }: Pending): boolean =>
  events.has(event) && (topics.size === 0 || topics.has(record.topic)) && (caller.sight?.shows(record) ?? true);

/** Server-sent events, once a second. Nothing waits for a listener: one that is behind gets `gap` instead. */
export class EventStream {
  private readonly listeners = new Set<Listener>();
  private pending: Pending[] = [];
  private readonly timer = setInterval(() => this.tick(), FLUSH_MS).unref();
  private isAsking = false;

  async open({ response, query, caller }: Exchange, status: Listener['status']): Promise<void> {
    checkParameters(query, ['topic', 'events'], ['topic']);
    const events = new Set(query.get('events')?.split(',') ?? RECORD_EVENTS);
    if ([...events].some((event) => ![...RECORD_EVENTS, 'status'].includes(event)))
      throw new InputError(`events: expected some of ${RECORD_EVENTS.join(', ')}, status`);
    const first = await status();
    if (response.destroyed) return;
    if (this.listeners.size >= MAX_STREAMS) throw new HttpError(503, `${MAX_STREAMS} event streams are open already.`);
    const listener = { response, caller, status, events, topics: new Set(query.getAll('topic')), hasMissed: false };
    this.listeners.add(listener);
    response.on('close', () => this.listeners.delete(listener));
    response.writeHead(200, { ...COMMON_HEADERS, 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' });
    response.write(`retry: 2000\n${frameOf('status', first)}`);
  }

  add(event: RecordEvent, records: readonly { topic: string }[]): void {
    const listeners = [...this.listeners].filter((listener) => listener.events.has(event));
    if (listeners.length === 0) return;
    for (const record of records) {
      const pending = { event, record };
      // Alerts are few, and must not be crowded out by a replay's timeline.
      const limit = event === 'alert' ? 2 * MAX_PENDING_RECORDS : MAX_PENDING_RECORDS;
      if (this.pending.length >= limit)
        for (const listener of listeners) listener.hasMissed ||= wants(listener, pending);
      else if (listeners.some((listener) => wants(listener, pending))) this.pending.push(pending);
    }
  }

  close(): void {
    clearInterval(this.timer);
    this.flush();
    for (const { response } of this.listeners) response.end();
    this.listeners.clear();
  }

  /** A status that is slow in coming holds up no record. */
  private async tick(): Promise<void> {
    if (this.isAsking || this.listeners.size === 0) return this.flush();
    this.isAsking = true;
    const frames = new Map<string, string>();
    for (const [key, { status }] of new Map([...this.listeners].map((each) => [keyOf(each.caller), each])))
      frames.set(key, await status().then(frameOf.bind(null, 'status'), () => ''));
    this.isAsking = false;
    this.flush(frames);
  }

  /** `statuses` are frames, by caller. */
  private flush(statuses?: Map<string, string>): void {
    const { pending } = this;
    this.pending = [];
    for (const listener of this.listeners) {
      const wanted = pending.filter((item) => wants(listener, item));
      if (listener.response.writableNeedDrain) {
        listener.hasMissed ||= wanted.length > 0;
        continue;
      }
      for (const item of wanted) item.frame ??= frameOf(item.event, item.record);
      const gap = listener.hasMissed ? frameOf('gap', {}) : '';
      listener.hasMissed = false;
      const status = statuses?.get(keyOf(listener.caller)) ?? '';
      listener.response.write(wanted.map(({ frame }) => frame).join('') + gap + status);
    }
  }
}
