import { expect, it } from 'vitest';
import { serverSettings } from '../../src/cli/settings/server.js';
import { identityProvider } from '../support/identity-provider.js';
import { cookieOf, team } from './team.js';

const PEOPLE = '/api/workspace/people';

/** Gives the path that the provider sends the browser back to. */
async function visitProvider(start: string) {
  const jar = new Map<string, string>();
  for (let url = new URL(start); ; ) {
    if (url.pathname === '/signed-in') return url.pathname + url.search;
    const response = await fetch(url, { redirect: 'manual', headers: { cookie: [...jar.values()].join('; ') } });
    for (const cookie of response.headers.getSetCookie()) jar.set(cookie.split('=')[0], cookie.split(';')[0]);
    url = new URL(response.headers.get('location') ?? expect.unreachable(await response.text()), url);
  }
}

it('lets in those with a verified address and a role, until they are removed', async () => {
  const { settings, user, serveClient } = await identityProvider();
  const { url, as, admin } = await team(settings);
  serveClient(url);
  const ana = await admin(`POST ${PEOPLE}`, { email: ' Kana@Example.com', role: 'editor', topics: ['acme'] });
  expect((await admin(`POST ${PEOPLE}`, { email: 'kana@example.com', role: 'admin' })).status).toBe(409);
  const attempt = async (email: string, email_verified = true) => {
    Object.assign(user, { email, email_verified });
    const leaving = await as()('/sign-in?view=topic%3DAcme');
    return { browser: as(cookieOf(leaving)), back: await visitProvider(leaving.headers.get('location')) };
  };

  for (const [email, isVerified, cause] of [
    ['kana@example.com', false, 'has not verified'],
    ['\u212Aana@example.com', true, 'has no role'],
    ['<b>@example.com', true, '&lt;b&gt;@example.com has no role'],
  ] as const) {
    const { browser, back } = await attempt(email, isVerified);
    const { status, text, headers } = await browser(back);
    expect([status, text, headers.getSetCookie()]).toEqual([403, expect.stringContaining(cause), []]);
  }

  const { browser, back } = await attempt('KANA@example.com');
  expect((await as(cookieOf(await as()('/sign-in')))(back)).status).toBe(400);
  const entered = await browser(back);
  expect(entered.headers.get('location')).toBe('./#topic=Acme');
  expect((await browser(back)).text).toContain('Single sign-on failed');
  const signedIn = as(cookieOf(entered));
  expect((await signedIn('/api/status')).json.caller).toMatchObject({ name: 'kana@example.com', topics: ['Acme'] });
  await admin(`PATCH ${PEOPLE}/${ana.json.id}`, { role: 'viewer' });
  expect((await signedIn('/api/status')).json.can_edit).toBe(false);
  await admin(`DELETE ${PEOPLE}/${ana.json.id}`);
  expect((await signedIn('/api/status')).status).toBe(401);
});

it('refuses settings that would not protect anything', async () => {
  const settings = { oidcIssuer: 'http://127.0.0.1:1', oidcClientId: 'moodwire' };
  await expect(team({ ...settings, token: undefined })).rejects.toThrow('needs MOODWIRE_TOKEN');
  await expect(team({ oidcClientId: 'moodwire' })).rejects.toThrow('--oidc-issuer');
  expect(() => serverSettings.oidcIssuer.parse('http://login.example')).toThrow('https://');
});
