import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import Provider from 'oidc-provider';
import { onTestFinished } from 'vitest';

/** A real OpenID Connect provider on loopback. It serves once it is told its client's address, and logs `user` in. */
export async function identityProvider() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const oidcIssuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const settings = { oidcIssuer, oidcClientId: 'moodwire', oidcClientSecret: 'a-client-secret' };
  const user = { email: '', email_verified: true };
  const serveClient = (url: string) => {
    const provider = new Provider(oidcIssuer, {
      clients: [{ client_id: 'moodwire', client_secret: 'a-client-secret', redirect_uris: [`${url}/signed-in`] }],
      claims: { email: ['email', 'email_verified'] },
      features: { devInteractions: { enabled: false } },
      pkce: { required: () => true },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      findAccount: (_, sub: string) => ({ accountId: sub, claims: () => ({ sub, ...user }) }),
    });
    const serve = provider.callback();
    server.on('request', async (request, response) => {
      if (!request.url.startsWith('/interaction')) return serve(request, response);
      const grant = new provider.Grant({ accountId: 'someone', clientId: 'moodwire' });
      grant.addOIDCScope('openid email');
      const result = { login: { accountId: 'someone' }, consent: { grantId: await grant.save() } };
      await provider.interactionFinished(request, response, result);
    });
  };
  return { settings, user, serveClient };
}
