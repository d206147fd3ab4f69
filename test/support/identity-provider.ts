import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import Provider from 'oidc-provider';
import { onTestFinished } from 'vitest';

/**
 * A real OpenID Connect provider on loopback, which serves once it is told its client's address. Any login is taken, and
 * is the email address; one that starts with `unverified:` gives the rest, unverified.
 */
export async function identityProvider() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const oidcIssuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const settings = { oidcIssuer, oidcClientId: 'moodwire', oidcClientSecret: 'a-client-secret' };
  const serveClient = (url: string) => {
    const provider = new Provider(oidcIssuer, {
      clients: [{ client_id: 'moodwire', client_secret: 'a-client-secret', redirect_uris: [`${url}/signed-in`] }],
      claims: { email: ['email', 'email_verified'] },
      pkce: { required: () => true },
      findAccount: (_, sub: string) => ({
        accountId: sub,
        claims: () => ({ sub, email: sub.replace('unverified:', ''), email_verified: !sub.startsWith('unverified:') }),
      }),
    });
    server.on('request', provider.callback());
  };
  return { settings, serveClient };
}
