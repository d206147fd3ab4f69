import { describe, expect, it } from 'vitest';
import { expectAccessible } from '../server/axe.js';
import { follow, overflowOf, PHONE, press, savedReport, textsOf, totalOf, useChromium } from '../server/browser.js';
import { client, cookieOf, TOKEN } from '../server/team.js';
import { eventually, Moodwire, scratchFile, scratchFolder } from '../support/cli.js';
import { identityProvider } from '../support/identity-provider.js';
import { brokers, hasKafka } from '../support/kafka.js';
import { hasProgram } from '../support/requirements.js';
import { asFile, makePosts, TOPICS } from '../support/scenario.js';

const POSTS = makePosts(3_600_000, 300);
const open = useChromium();

async function run(env = {}) {
  const topics = scratchFile('topics.yaml', TOPICS);
  const url = await new Moodwire(['run', asFile(POSTS), '--topics', topics, '--port', 0], { env }).url();
  const admin = client(url, TOKEN);
  await eventually(async () => expect((await admin('/api/posts?limit=0')).json.total).toBe(POSTS.length));
  return { url, admin };
}

describe.skipIf(!hasProgram('chromium'))('on the page', () => {
  it('a newcomer makes a link, tries it, is the admin again, revokes it and erases an author', async () => {
    const { url, admin } = await run();
    const page = await open(`${url}/#window=all&view=people`, PHONE);
    await page.getByLabel('Name').fill('<b>Ana</b>');
    await page.getByLabel('Role').selectOption('editor');
    await page.getByLabel('Sees').selectOption('some');
    await press(page, 'Make the link');
    await page.getByText('Tick a topic or a group').waitFor();
    for (const topic of ['work', 'twitter']) await page.getByLabel(topic, { exact: true }).check();
    await page.getByLabel('Name').press('Enter');
    await textsOf(page, '.people strong').toEqual(['<b>Ana</b>']);
    await expectAccessible(page);
    expect(await overflowOf(page)).toBe(0);
    const link = await page.locator('.new-link samp').innerText();

    const refused: string[] = [];
    page.on('response', (response) => response.status() >= 400 && refused.push(response.url()));
    await follow(page, 'Sign in as them');
    await textsOf(page, '.topics tbody th > a').toEqual(['work', 'twitter']);
    const report = await savedReport(open, page);
    await follow(report, 'work');
    await textsOf(report, 'h1').toEqual(['work']);
    for (const name of ['work', 'Posts', 'Review', 'Setup', 'Topics', 'Posts']) {
      await follow(page, name);
      await page.locator('main[aria-busy=false] h1').waitFor();
      expect(await page.locator('body').innerText()).not.toMatch(/All posts|People\n|\bfood\b/);
    }
    await totalOf(page).toBe(120);
    expect(refused).toEqual([]);

    for (const name of ['Setup', 'Aspects', 'New aspect']) await follow(page, name);
    await page.getByLabel('Name').fill('her draft');
    await press(page, 'Sign out');
    await follow(page, 'People');
    expect(await page.evaluate('JSON.stringify(localStorage)')).not.toContain('her draft');
    const hers = await open(link);
    await hers.locator('.topics').waitFor();
    await page.getByLabel('Revoke <b>Ana</b>').dblclick();
    await page.getByLabel('Revoke for good?').click();
    await hers.getByText('That access has ended').waitFor();
    await press(hers, 'Continue as admin');
    await textsOf(hers, '.topics tbody th > a').toContain('food');

    const [{ author }] = (await admin('/api/posts?limit=1')).json.posts;
    await page.getByLabel('Author', { exact: true }).fill(author);
    await press(page, `Erase ${author}`);
    await press(page, `Erase for good? ${author}`);
    await page.getByText(/^Erased [1-9].* no other copies/).waitFor();
    expect((await admin(`/api/posts?author=${author}`)).json.total).toBe(0);
  });

  it('signing in keeps the theme, the view and the history, by the token or the provider', async () => {
    const { settings, user, serveClient } = await identityProvider();
    const { url, admin } = await run({
      MOODWIRE_TOKEN: TOKEN,
      MOODWIRE_OIDC_ISSUER: settings.oidcIssuer,
      MOODWIRE_OIDC_CLIENT_ID: settings.oidcClientId,
      MOODWIRE_OIDC_CLIENT_SECRET: settings.oidcClientSecret,
    });
    serveClient(url);
    const page = await open(`${url}/healthz`, { colorScheme: 'light' }, [settings.oidcIssuer]);
    await page.evaluate("localStorage.setItem('moodwire-theme', 'dark')");
    await page.goto(`${url}/#window=all&view=people`);
    expect(await page.locator('html').getAttribute('data-theme')).toBe('dark');
    await page.getByLabel('token').fill('not-the-token');
    await press(page, 'Sign in');
    await page.getByText('That is not the token').waitFor();
    await page.getByLabel('token').fill(`${TOKEN} `);
    await press(page, 'Sign in');
    await page.getByLabel('Email address').fill('ana@example.com');
    await press(page, 'Add');
    await textsOf(page, '.people strong').toEqual(['ana@example.com']);
    await press(page, 'Sign out');
    await page.getByLabel('token').waitFor();
    await page.goBack();
    expect(page.url()).toBe(`${url}/healthz`);

    user.email = 'ben@example.com';
    await page.goto(`${url}/`);
    await follow(page, 'Use single sign-on');
    await page.getByText('ben@example.com has no role here').waitFor();
    user.email = 'ana@example.com';
    await page.goto(`${url}/#window=all&topic=food`);
    await follow(page, 'Use single sign-on');
    await textsOf(page, 'h1').toEqual(['food']);
    await admin(`DELETE /api/workspace/people/${(await admin('/api/workspace/people')).json.people[0].id}`);
    await page.getByLabel('token').waitFor();
  });
});

it.skipIf(!hasKafka)('on Kafka, a key and its end hold at once on another server, and after a kill', async () => {
  const words = ['dashboard', '--brokers', brokers, '--prefix', `access-${Date.now()}`, '--port', 0];
  const start = (...more: string[]) =>
    new Moodwire([...words, '--data', scratchFolder(), ...more], { env: { MOODWIRE_TOKEN: TOKEN } });
  const first = start('--edit');
  const admin = client(await first.url(), TOKEN);
  const other = await start().url();
  const [kept, revoked] = await Promise.all(
    ['Ana', 'Ben'].map(async (name) => (await admin('POST /api/workspace/keys', { name, role: 'viewer' })).json),
  );
  const cookie = cookieOf(await client(other)(`/?token=${kept.key}`));
  const statuses = (url: string) =>
    Promise.all([kept.key, revoked.key, cookie].map(async (who) => (await client(url, who)('/api/workspace')).status));
  expect(await statuses(other)).toEqual([200, 200, 200]);
  await admin(`DELETE /api/workspace/keys/${revoked.id}`);
  await client(other, cookie)('POST /sign-out');
  for (const url of [other, await first.url()]) expect(await statuses(url)).toEqual([200, 401, 401]);
  await first.stop('SIGKILL');
  expect(await statuses(await start().url())).toEqual([200, 401, 401]);
});
