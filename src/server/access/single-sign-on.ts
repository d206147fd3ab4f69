import type { IncomingMessage } from 'node:http';
import type { Configuration } from 'openid-client';
import { messageOf, UsageError } from '../../errors.js';
import { plainEmail } from '../../workspace/people.js';
import { HttpError, ownUrlOf } from '../http.js';
import { SignedCookie } from './signed-cookie.js';

const ATTEMPT_MS = 600_000;
const TIMEOUT_SECONDS = 10;
/** A cookie holds 4 KB. */
const LONGEST_VIEW = 2000;

export interface ProviderOptions {
  token?: string | undefined;
  oidcIssuer?: string | undefined;
  oidcClientId?: string | undefined;
  oidcClientSecret?: string | undefined;
  dashboardUrl?: string | undefined;
}

/** What ties the provider's answer to the browser that asked, and the page's fragment to come back to. */
interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
  view: string;
}

export function checkProvider({ token, oidcIssuer, oidcClientId, oidcClientSecret }: ProviderOptions): void {
  if ((oidcIssuer ?? oidcClientId ?? oidcClientSecret) === undefined) return;
  if (!oidcIssuer || !oidcClientId) throw new UsageError('single sign-on needs --oidc-issuer and --oidc-client-id');
  if (!token) throw new UsageError('single sign-on needs MOODWIRE_TOKEN too, with which the first admin signs in');
}

const failure = (error: unknown): never => {
  const { error_description: reason, error: code } = error as Record<string, string | undefined>;
  throw new HttpError(502, `Single sign-on failed: ${reason ?? code ?? messageOf(error)}`);
};

/** OpenID Connect's code flow, with PKCE. */
export class SingleSignOn {
  private readonly attempt: SignedCookie<Attempt>;
  private configuration: Configuration | undefined;

  constructor(private readonly options: ProviderOptions) {
    this.attempt = new SignedCookie('sign-on', options.token ?? '');
  }

  /** Where to send the browser, and the Set-Cookie header that goes with that. */
  async begin(request: IncomingMessage, view: string): Promise<{ location: string; cookie: string }> {
    const client = await import('openid-client');
    const [state, nonce, verifier] = [client.randomState(), client.randomNonce(), client.randomPKCECodeVerifier()];
    const { href } = client.buildAuthorizationUrl(await this.discover(), {
      redirect_uri: this.callbackOf(request).href,
      scope: 'openid email',
      state,
      nonce,
      code_challenge: await client.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    });
    const attempt = { state, nonce, verifier, view: view.length <= LONGEST_VIEW ? view : '' };
    return { location: href, cookie: this.attempt.holding(attempt, ATTEMPT_MS, request) };
  }

  /** Who the provider says it is. Throws an HttpError unless it vouches for their address. */
  async finish(
    request: IncomingMessage,
    query: URLSearchParams,
  ): Promise<{ email: string; view: string; cookie: string }> {
    const attempt = this.attempt.in(request);
    if (attempt?.state !== query.get('state'))
      throw new HttpError(400, 'That sign-in took too long, or began in another browser. Try again.');
    const [client, configuration] = [await import('openid-client'), await this.discover()];
    const checks = { expectedState: attempt.state, expectedNonce: attempt.nonce, pkceCodeVerifier: attempt.verifier };
    const answered = new URL(`?${query}`, this.callbackOf(request));
    const tokens = await client.authorizationCodeGrant(configuration, answered, checks).catch(failure);
    let claims: Record<string, unknown> = { ...tokens.claims() };
    // Microsoft Entra ID has a claim of its own for this.
    const verdictOf = (): unknown => claims.email_verified ?? claims.xms_edov;
    if (verdictOf() === undefined)
      claims = await client.fetchUserInfo(configuration, tokens.access_token, String(claims.sub)).catch(failure);
    // Anyone can type someone else's address into a profile.
    if (typeof claims.email !== 'string' || String(verdictOf()) !== 'true')
      throw new HttpError(403, 'Your identity provider has not verified your email address.');
    return { email: plainEmail(claims.email), view: attempt.view, cookie: this.attempt.removal };
  }

  /** At the first sign-in, so that a provider that is down keeps no server from starting. */
  private async discover(): Promise<Configuration> {
    const { discovery, allowInsecureRequests } = await import('openid-client');
    const { oidcIssuer = '', oidcClientId = '', oidcClientSecret } = this.options;
    const issuer = new URL(oidcIssuer);
    const settings = { timeout: TIMEOUT_SECONDS, execute: issuer.protocol === 'http:' ? [allowInsecureRequests] : [] };
    this.configuration ??= await discovery(issuer, oidcClientId, oidcClientSecret, undefined, settings).catch(failure);
    return this.configuration;
  }

  private callbackOf(request: IncomingMessage): URL {
    return new URL('signed-in', (this.options.dashboardUrl ?? ownUrlOf(request)).replace(/\/?$/, '/'));
  }
}
