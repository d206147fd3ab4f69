import { setTimeout as sleep } from 'node:timers/promises';
import { withDeadline } from '../../deadline.js';
import { InputError, messageOf } from '../../errors.js';
import type { Json } from '../json.js';

const REQUEST_TIMEOUT_MS = 10_000;
const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 15_000;
const MAX_CACHED_SCHEMAS = 1000;
/** No such subject, version or schema. A path that the registry does not serve is a plain 404. */
const MISSING_CODES = [40401, 40402, 40403];

export interface RegistryOptions {
  /** The URL of a Confluent Schema Registry. */
  schemaRegistry?: string;
  /** `user:password`, or a bearer token. */
  schemaRegistryAuth?: string;
  /** Told of each failed attempt while the registry is away. */
  onRegistryRetry?(cause: string, waitMs: number): void;
}

export type WriterSchema =
  { kind: 'json' } | { kind: 'avro'; read(body: Buffer): Json } | { kind: 'unusable'; why: string };

interface Registered {
  schema: string;
  schemaType?: string;
  references?: { subject: string; version: number }[];
}

/** The writers' schemas, fetched once each. */
export class SchemaRegistry {
  private readonly schemas = new Map<string, WriterSchema>();
  private readonly base: URL;
  private readonly headers: Record<string, string> = {};

  constructor(
    url: string,
    private readonly options: RegistryOptions,
  ) {
    this.base = new URL(url.endsWith('/') ? url : `${url}/`);
    const { username, password } = this.base;
    const auth = options.schemaRegistryAuth ?? (username && decodeURIComponent(`${username}:${password}`));
    if (auth)
      this.headers.authorization = auth.includes(':')
        ? `Basic ${Buffer.from(auth).toString('base64')}`
        : `Bearer ${auth}`;
    this.base.username = '';
    this.base.password = '';
  }

  get(path: string): WriterSchema {
    return this.schemas.get(path) ?? { kind: 'unusable', why: `${path} has not been fetched` };
  }

  async load(paths: ReadonlySet<string>, signal: AbortSignal): Promise<void> {
    if (this.schemas.size > MAX_CACHED_SCHEMAS) this.schemas.clear();
    for (const path of paths) {
      // A schema that was missing may have been registered since.
      if (this.get(path).kind === 'unusable') this.schemas.set(path, await this.fetchSchema(path, signal));
    }
  }

  private async fetchSchema(path: string, signal: AbortSignal): Promise<WriterSchema> {
    const registered = await this.request(path, signal);
    if (!registered) return { kind: 'unusable', why: `the registry has no ${path}` };
    const { schemaType = 'AVRO' } = registered;
    if (schemaType === 'JSON') return { kind: 'json' };
    if (schemaType !== 'AVRO')
      return { kind: 'unusable', why: `${path} is ${schemaType}; only Avro and JSON Schema are read` };
    const sources = await this.withReferences(registered, new Set(), signal);
    const { avroReader } = await import('./avro.js');
    try {
      return { kind: 'avro', read: avroReader(sources) };
    } catch (error) {
      return { kind: 'unusable', why: `${path} is not a valid Avro schema: ${messageOf(error)}` };
    }
  }

  /** A schema's text, after the texts of all that it refers to. */
  private async withReferences(registered: Registered, seen: Set<string>, signal: AbortSignal): Promise<string[]> {
    const sources: string[] = [];
    for (const { subject, version } of registered.references ?? []) {
      const path = `subjects/${encodeURIComponent(subject)}/versions/${Number(version)}?deleted=true`;
      if (seen.has(path)) continue;
      seen.add(path);
      const referred = await this.request(path, signal);
      if (referred) sources.push(...(await this.withReferences(referred, seen, signal)));
    }
    return [...sources, registered.schema];
  }

  /** Only the registry's own word that a schema does not exist may cost a record. Anything else is waited out. */
  private async request(path: string, signal: AbortSignal): Promise<Registered | undefined> {
    for (let waitMs = FIRST_RETRY_MS; ; waitMs = Math.min(waitMs * 2, LAST_RETRY_MS)) {
      let cause: string;
      try {
        const response = await fetch(new URL(path, this.base), {
          headers: this.headers,
          signal: withDeadline(signal, REQUEST_TIMEOUT_MS),
        });
        const body: Json = await response.json().catch(() => undefined);
        if (response.status === 401 || response.status === 403)
          throw new InputError(
            `the schema registry at ${this.base.host} refused access (HTTP ${response.status}); check MOODWIRE_SCHEMA_REGISTRY_AUTH`,
          );
        if (response.ok && typeof body?.schema === 'string') return body;
        if (response.status === 404) return await this.checkMissing(path, body, signal);
        cause = `HTTP ${response.status} with no schema`;
      } catch (error) {
        if (error instanceof InputError) throw error;
        cause = messageOf((error as Error).cause ?? error);
      }
      signal.throwIfAborted();
      this.options.onRegistryRetry?.(cause, waitMs);
      await sleep(waitMs, undefined, { signal });
    }
  }

  private async checkMissing(path: string, body: Json, signal: AbortSignal): Promise<undefined> {
    if (MISSING_CODES.includes(body?.error_code)) return undefined;
    if (!path.startsWith('schemas/guids/'))
      throw new InputError(`${this.base} is no schema registry (HTTP 404 for ${path}); check --schema-registry`);
    // An older registry knows no GUIDs. If it answers for an id, the URL is right and only this record is lost.
    await this.request('schemas/ids/1', signal);
    return undefined;
  }
}
