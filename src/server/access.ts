import type { IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { takingTurns } from '../taking-turns.js';
import { isLimited, KEY, PERSON } from '../workspace/people.js';
import { Sight } from '../workspace/sight.js';
import type { Workspace } from '../workspace/workspace.js';
import { ADMIN, type Caller, keyOf, NOBODY } from './access/caller.js';
import { hostCheck } from './access/hosts.js';
import { hashOf, looksLikeKey } from './access/keys.js';
import { type Identity, Sessions } from './access/sessions.js';
import { type ProviderOptions, SingleSignOn } from './access/single-sign-on.js';
import { WriteLimit } from './access/write-limit.js';

const CATCH_UP_WAIT_MS = 1000;
const RECHECK_MS = 1000;

export const LOCKED_NOTICE =
  'The dashboard and the API are locked: on an address other than loopback they need MOODWIRE_TOKEN or --token-file.';

export interface AccessOptions extends ProviderOptions {
  /** The address that the server was asked to listen on. */
  host: string;
  allowedHosts?: readonly string[] | undefined;
  workspace: Workspace;
}

const bearerOf = ({ headers }: IncomingMessage): string | undefined =>
  /^Bearer (.+)$/i.exec(headers.authorization ?? '')?.[1].trim();

/** Tells who is asking. */
export class Access {
  readonly isLoopback: boolean;
  readonly hasToken: boolean;
  readonly checkHost: (request: IncomingMessage) => void;
  readonly writes = new WriteLimit();
  readonly sessions: Sessions;
  readonly provider: SingleSignOn | undefined;
  private readonly inTurn = takingTurns(1);
  private catchingUp: Promise<unknown> | undefined;

  constructor(
    private readonly options: AccessOptions,
    boundAddress: string,
  ) {
    const { host, allowedHosts = [], token, workspace } = options;
    this.isLoopback = /^(::1$|(::ffff:)?127\.)/.test(boundAddress);
    this.hasToken = token !== undefined;
    this.checkHost = hostCheck([host, ...allowedHosts]);
    // With no token there is nothing to protect: a cookie can only give less than having none.
    this.sessions = new Sessions(token ?? '', workspace);
    this.provider = options.oidcIssuer ? new SingleSignOn(options) : undefined;
  }

  /** Other machines can connect, and there is no token that would let anyone in. */
  get isLocked(): boolean {
    return !this.isLoopback && !this.hasToken;
  }

  /** Whose token or key it is. One that was revoked is nobody's. */
  identityOf(secret: string): Identity | undefined {
    const { token, workspace } = this.options;
    const hash = hashOf(secret);
    if (token !== undefined && hash === hashOf(token)) return { kind: 'token', id: 'token' };
    const key = workspace.entries(KEY).find(({ value }) => value.sha256 === hash);
    return key && { kind: 'key', id: key.id };
  }

  /** Takes in what other servers have granted or revoked by now. While the log is out of reach, what is known holds. */
  async catchUp(): Promise<void> {
    const reachEnd = (): Promise<void> => {
      this.catchingUp = undefined;
      return this.options.workspace.catchUp().catch(() => undefined);
    };
    this.catchingUp ??= Promise.race([this.inTurn(reachEnd), sleep(CATCH_UP_WAIT_MS, undefined, { ref: false })]);
    await this.catchingUp;
  }

  /** If the caller loses their access before the response has ended, it is cut off. */
  async callerOf(request: IncomingMessage, response: ServerResponse): Promise<Caller> {
    if (!looksLikeKey(bearerOf(request) ?? '') && !this.sessions.of(request)) return this.callerNow(request);
    await this.catchUp();
    const caller = this.callerNow(request);
    if (caller === NOBODY || request.method !== 'GET' || response.destroyed) return caller;
    const check = (): void => {
      const now = this.callerNow(request);
      if (now === NOBODY || (response.headersSent && keyOf(now) !== keyOf(caller))) response.destroy();
    };
    const [timer, stopListening] = [setInterval(check, RECHECK_MS), this.options.workspace.onChange(check)];
    response.once('close', () => clearInterval(timer)).once('close', stopListening);
    return caller;
  }

  private callerNow(request: IncomingMessage): Caller {
    if (this.isLocked) return NOBODY;
    const stranger = this.hasToken ? NOBODY : ADMIN;
    const bearer = bearerOf(request);
    if (bearer) {
      const identity = this.identityOf(bearer);
      return (identity && this.callerAs(identity)) ?? (looksLikeKey(bearer) ? NOBODY : stranger);
    }
    const session = this.sessions.of(request);
    if (session && this.sessions.hasEnded(session)) return NOBODY;
    return (session && this.callerAs(session)) ?? stranger;
  }

  /** Undefined for one that this workspace has never known, such as that of an earlier demo. */
  private callerAs({ kind, id }: Identity): Caller | undefined {
    const { workspace } = this.options;
    if (kind === 'token') return ADMIN;
    const entry = kind === 'key' ? workspace.entry(KEY, id) : workspace.entry(PERSON, id);
    if (!entry || entry.retired) return entry && NOBODY;
    const { value } = entry;
    const sight = isLimited(value) ? new Sight(value, workspace.topics) : undefined;
    return { name: 'email' in value ? value.email : value.name, role: value.role, sight };
  }
}
