import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { HOUR_MS } from '../../duration.js';
import { messageOf } from '../../errors.js';
import { put } from '../../workspace/change.js';
import { SIGN_OUTS, type SignOuts } from '../../workspace/people.js';
import type { Workspace } from '../../workspace/workspace.js';
import { SignedCookie } from './signed-cookie.js';

/** A person goes back to their provider daily, which may have shut them out since. */
const LASTS_MS = { token: 720 * HOUR_MS, key: 720 * HOUR_MS, person: 12 * HOUR_MS };
const MOST_LISTED = 50;
const WRITE_WAIT_MS = 3000;

/** What someone has proved to be. Its role is looked up at every request. */
export interface Identity {
  kind: keyof typeof LASTS_MS;
  id: string;
}

export interface Session extends Identity {
  session: string;
}

/** Past its limit, the list ends the oldest sessions wholesale. */
function adding(session: string, { sessions, upTo }: SignOuts = { sessions: [], upTo: '' }): SignOuts {
  const listed = [...sessions, session].sort();
  return { sessions: listed.slice(-MOST_LISTED), upTo: listed.at(-MOST_LISTED - 1) ?? upTo };
}

/** Browsers' sessions. Only their ends are stored, in the workspace, so that every server knows of them. */
export class Sessions {
  private readonly cookie: SignedCookie<Session>;
  /** For a server that cannot write the workspace. */
  private readonly endedHere = new Map<string, SignOuts>();

  constructor(
    secret: string,
    private readonly workspace: Workspace,
  ) {
    this.cookie = new SignedCookie('session', secret);
  }

  get removal(): string {
    return this.cookie.removal;
  }

  /** The Set-Cookie header of a new one. */
  start(identity: Identity, request: IncomingMessage): string {
    const session = Date.now().toString(36) + randomBytes(6).toString('hex');
    return this.cookie.holding({ ...identity, session }, LASTS_MS[identity.kind], request);
  }

  /** An ended one too. */
  of(request: IncomingMessage): Session | undefined {
    return this.cookie.in(request);
  }

  hasEnded({ id, session }: Session): boolean {
    const lists = [this.workspace.entry(SIGN_OUTS, id)?.value, this.endedHere.get(id)];
    return lists.some((list) => list && (session <= list.upTo || list.sessions.includes(session)));
  }

  async end({ id, session }: Session, by: string): Promise<void> {
    const { workspace, endedHere } = this;
    endedHere.set(id, adding(session, endedHere.get(id)));
    // A sign-out is no reason to found a workspace.
    if (workspace.revision === 0) return;
    const writing = workspace
      .change(by, () => [put(SIGN_OUTS, id, adding(session, workspace.entry(SIGN_OUTS, id)?.value))])
      .catch((error) => workspace.place.logger.warn(`a sign-out holds on this server alone: ${messageOf(error)}`));
    await Promise.race([writing, sleep(WRITE_WAIT_MS, undefined, { ref: false })]);
  }
}
