import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type AlertRecord, withoutDeleted } from '../alerts/alert-record.js';
import { InputError, messageOf } from '../errors.js';
import type { WindowRecord } from '../rollup/outputs.js';
import type { Publication } from '../rollup/rollup.js';
import type { Monitor } from '../runtime/monitor.js';
import type { Caller } from './access/caller.js';
import { checkProvider } from './access/single-sign-on.js';
import { Access, LOCKED_NOTICE } from './access.js';
import { Commons } from './commons.js';
import { MAX_STREAMS } from './event-stream.js';
import { Present } from './present.js';
import { respond } from './respond.js';
import { type ServerOptions, Site } from './site.js';

/** Well over the event streams' limit, so that open dashboards never shut out a probe. */
const MAX_CONNECTIONS = 5 * MAX_STREAMS;
const TIMEOUTS = { headersTimeout: 10_000, requestTimeout: 15_000, connectionsCheckingInterval: 2000 };
const IDLE_MS = 60_000;

export interface RunningServer {
  url: string;
  /** Something that the operator should be told at the start. */
  warning: string | undefined;
  monitor: Monitor & { published(records: Pick<Publication, 'polarity' | 'timeline'>): void };
  /** Takes every record of `alerts`, in order. */
  alerted(record: AlertRecord): void;
  /** Stops showing a record of `polarity`. With that of all posts, its whole window goes. */
  withdraw(record: WindowRecord): void;
  close(): Promise<void>;
}

async function listen({ host, port }: ServerOptions): Promise<Server> {
  const server = createServer(TIMEOUTS).setTimeout(IDLE_MS);
  server.maxConnections = MAX_CONNECTIONS;
  try {
    await once(server.listen(port, host), 'listening');
    return server;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE')
      throw new InputError(`port ${port} is in use: pick another with --port, or any free one with --port 0`);
    throw new InputError(`cannot listen on ${host}, port ${port}: check --host and --port (${messageOf(error)})`);
  }
}

function urlOf({ address, family, port }: AddressInfo): string {
  if (address === '0.0.0.0' || address === '::') return `http://127.0.0.1:${port}`;
  return `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`;
}

/** Serves the dashboard, its API, the metrics and the probes. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  checkProvider(options);
  const server = await listen(options);
  const address = server.address() as AddressInfo;
  const { workspace } = options;
  const access = new Access(options, address.address);
  const present = new Present(options.watchedTopics, () => workspace.topics);
  workspace.onSetup(() => present.renameAlerts());
  const commons = new Commons(present, options.archive, workspace);
  const { events, metrics } = commons;
  const siteOf = (caller: Caller): Site => new Site(options, access, commons, caller);
  server.on('request', (request, response) => respond(access, siteOf, request, response));
  return {
    url: urlOf(address),
    warning: access.isLocked ? LOCKED_NOTICE : undefined,
    monitor: {
      ...metrics.counters,
      published({ polarity, timeline }: Pick<Publication, 'polarity' | 'timeline'>): void {
        for (const record of polarity) present.putPolarity(record);
        events.add('polarity', polarity);
        events.add('timeline', timeline);
      },
    },
    alerted(record) {
      present.putAlert(record);
      // A process that is starting reads old alerts again.
      events.add('alert', [options.status().isReady ? record : withoutDeleted(record)]);
    },
    withdraw: (record) => present.withdraw(record),
    async close() {
      events.close();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
