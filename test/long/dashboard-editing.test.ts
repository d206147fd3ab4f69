import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { expectAccessible } from '../server/axe.js';
import { field, follow, overflowOf, PHONE, press, said, textsOf, totalOf, useChromium } from '../server/browser.js';
import { eventually, Moodwire, scratchFile } from '../support/cli.js';
import { hasProgram } from '../support/requirements.js';
import { asFile, makePosts } from '../support/scenario.js';

/** A fifth each are on coffee, the job, the weather, pizza at work and tweets. */
const POSTS = makePosts(3_600_000, 300);
const open = useChromium();
const json = async (url: string, path: string) => (await fetch(`${url}/api/${path}`)).json();
const polled = (url: string, path: string) => expect.poll(() => json(url, path));

describe.skipIf(!hasProgram('chromium'))('editing on the page', () => {
  let server: Moodwire;
  let url: string;
  const visit = (view: string, options = {}) => open(`${url}/#window=all&${view}`, options);
  const add = (list: string, body: object) =>
    fetch(`${url}/api/workspace/${list}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
  beforeAll(async () => {
    const topics = scratchFile('topics.yaml', 'topics: [job]');
    const env = { MOODWIRE_WEBHOOK: 'press=http://127.0.0.1:9/secret' };
    server = new Moodwire(['run', asFile(POSTS), '--topics', topics, '--port', 0], { outlivesTest: true, env });
    url = await server.url();
    await eventually(async () => expect((await json(url, 'posts?limit=0')).total).toBe(POSTS.length));
  });
  afterAll(() => server.stop());

  it('tries a topic as it is typed, explains slips, saves it by keyboard, and undoes a change', async () => {
    const page = await visit('view=setup');
    await said(page, 'Changes last only until this run ends');
    await follow(page, 'New topic');
    await field(page, 'Name').fill('<b>Food</b>');
    await field(page, 'Any of these').fill('coffee or pizza');
    await page.keyboard.press('Enter');
    await textsOf(page, '.slip').toEqual([expect.stringContaining('put a comma')]);
    await field(page, 'Any of these').fill('coffee, pizza');
    await totalOf(page).toBe(120);
    await textsOf(page, '.post-text').toEqual(Array(6).fill(expect.stringMatching(/coffee|pizza/)));
    await page.keyboard.press('Enter');
    await textsOf(page, 'h1').toEqual(['<b>Food</b>']);
    await said(page, '120');

    await follow(page, 'Edit');
    await press(page, 'Write it as a query');
    await field(page, 'Query').fill('coffee or weather');
    await textsOf(page, '.slip mark').toEqual(['or']);
    await field(page, 'Query').fill('coffee OR weather OR tweets');
    await textsOf(page, 'section[aria-label=Volume] summary').toEqual(['Adds 120 posts', 'Removes 60 posts']);
    await press(page, 'Save');
    await polled(url, 'summary?window=all&topic=<b>Food</b>').toMatchObject({ posts: 180 });
    await follow(page, 'Setup');
    await follow(page, 'History');
    await press(page, 'Undo: Changed the topic “<b>Food</b>”');
    await polled(url, 'summary?window=all&topic=<b>Food</b>').toMatchObject({ posts: 120 });
  });

  it('shows what somebody else has saved meanwhile, and keeps both changes', async () => {
    await add('topics', { id: 'sky', name: 'Sky', query: 'weather' });
    const [one, other] = [await visit('view=setup&entry=sky'), await visit('view=setup&entry=sky')];
    await field(one, 'Group').fill('outdoors');
    await field(other, 'None of these').fill('terrible');
    await press(other, 'Save');
    await textsOf(one, '.conflict ins').toEqual(['weather NOT terrible']);
    expect(await one.getByRole('button', { name: 'Save' }).isDisabled()).toBe(true);
    await expectAccessible(one);
    await press(one, 'Lay my changes over theirs');
    await press(one, 'Save');
    await follow(one, 'Edit');
    await press(one, 'Retire');
    await press(one, 'Restore Sky');
    const both = { query: 'weather NOT terrible', group: 'outdoors' };
    await polled(url, 'workspace').toMatchObject({ topics: expect.arrayContaining([expect.objectContaining(both)]) });
  });

  it('takes an override from a highlighted word, an aspect and a rule, on a phone', async () => {
    const page = await visit('view=posts&query=terrible', PHONE);
    await follow(page, 'terrible');
    await field(page, 'Read it as').selectOption('Positive');
    await press(page, 'Save');
    await polled(url, 'posts?q=terrible&label=positive').toMatchObject({ total: 50 });

    // Aspects are found only in a topic's posts.
    await add('topics', { name: 'Lunch', query: 'coffee OR pizza' });
    await follow(page, 'Aspects');
    await follow(page, 'New aspect');
    await field(page, 'Name').fill('snacks');
    await field(page, 'Words').fill('coffee, pizza');
    await totalOf(page).toBe(120);
    await press(page, 'Save');
    await polled(url, 'posts?aspect=snacks&lang=en').toMatchObject({ total: 100 });

    await follow(page, 'Alerts');
    await follow(page, 'New alert rule');
    await field(page, 'Kind').selectOption('threshold');
    await field(page, 'From at least so many authors').fill('1');
    await textsOf(page, '.slip').toEqual([expect.stringContaining('must be a number from 2')]);
    await field(page, 'From at least so many authors').fill('5');
    await field(page, 'job').check();
    await field(page, 'press').check();
    await said(page, 'Would have fired 1 alert');
    await press(page, 'Save');
    await said(page, 'job · to press · would have fired 1 alert');
    expect(await page.content()).not.toContain('secret');
  });

  it('lets a limited editor narrow their topic by a suggested word, and offers a viewer nothing', async () => {
    await add('topics', { id: 'own', name: 'Own', query: 'pizza OR tweets' });
    const as = async (role: string, view: string) => {
      const { key } = await (await add('keys', { name: role, role, topics: ['own'] })).json();
      return visit(view, { extraHTTPHeaders: { authorization: `Bearer ${key}` } });
    };
    await polled(url, 'posts?topic=Own').toMatchObject({ total: 120 });
    const page = await as('editor', 'view=posts&topic=Own&query=pizza');
    await totalOf(page).toBe(60);
    await page.getByLabel('Select this page').check();
    await press(page, 'Mark irrelevant');
    await said(page, 'taken out of Own');
    await follow(page, 'Words to exclude');
    expect(await page.getByRole('button', { name: 'Retire' }).count()).toBe(0);
    await page
      .getByRole('button', { name: /^Exclude/ })
      .first()
      .click();
    await totalOf(page).toBe(60);
    await press(page, 'Save');
    await said(page, 'Saved “Own”');
    expect(await page.getByRole('button', { name: 'Undo' }).count()).toBe(0);
    await polled(url, 'posts?topic=Own').toMatchObject({ total: 60 });
    await follow(page, 'Setup');
    await follow(page, 'Aspects');
    await follow(page, 'New aspect');
    await field(page, 'Name').fill('chatter');
    await field(page, 'Words').fill('tweets');
    await press(page, 'Save');
    await said(page, 'tweets · only in Own');
    await follow(page, 'History');
    await textsOf(page, '[aria-label=History] li:has(button) dt').toEqual(['Aspects']);

    const viewer = await as('viewer', 'view=posts&topic=Own');
    await totalOf(viewer).toBe(60);
    expect(await viewer.locator('a[href*=setup]').count()).toBe(0);
  });

  it('keeps drafts through a reload, until they are saved or cancelled', async () => {
    await add('topics', { id: 'kept', name: 'Kept', query: 'tweets', own_accounts: ['ann'] });
    const page = await visit('view=setup&entry=kept');
    await field(page, 'None of these').fill('spam');
    await field(page, 'Own accounts').fill('');
    await follow(page, 'Setup');
    await follow(page, 'Aspects');
    await follow(page, 'New aspect');
    await field(page, 'Name').fill('noise');
    await field(page, 'In').selectOption('Kept');
    await page.reload();
    await said(page, 'This is a draft');
    expect([await field(page, 'Name').inputValue(), await field(page, 'In').inputValue()]).toEqual(['noise', 'kept']);
    await follow(page, 'Cancel');
    await page.reload();
    await follow(page, 'New aspect');
    expect(await field(page, 'Name').inputValue()).toBe('');

    await page.goto(`${url}/#view=setup&entry=kept`);
    await press(page, 'Save');
    await said(page, 'Saved “Kept”');
    const saved = (await json(url, 'workspace')).topics.find(({ id }) => id === 'kept');
    expect([saved.query, saved.own_accounts]).toEqual(['tweets NOT spam', undefined]);
    expect(await page.evaluate('localStorage.length')).toBe(0);
  });

  it("lets a group's editor read a shared aspect, and retire a topic on second thought", async () => {
    await add('topics', { id: 'tea', name: 'Tea', query: 'tea', group: 'Drinks' });
    await add('aspects', { id: 'warmth', name: 'warmth', words: ['tepid'] });
    const { key } = await (await add('keys', { name: 'agency', role: 'editor', groups: ['Drinks'] })).json();
    const page = await visit('view=setup&part=aspects', { extraHTTPHeaders: { authorization: `Bearer ${key}` } });
    await follow(page, 'warmth');
    await said(page, 'Only those who edit all topics can change this');
    await page.goto(`${url}/#view=setup&entry=tea`);
    await press(page, 'Retire Tea');
    await press(page, 'Retire for good? Tea');
    await said(page, 'Retired “Tea”');
    expect(await page.getByRole('button', { name: 'Undo' }).count()).toBe(0);
    expect((await json(url, 'workspace')).retired.topics).toMatchObject([{ id: 'tea' }]);
  });

  it('follows a rename in open tabs and old links, and shows a saved topic unsliced', async () => {
    await add('topics', { id: 'cup', name: 'Cup', query: 'coffee', group: 'Drinks' });
    await add('topics', { name: 'Mug', query: 'coffee', group: 'drinks' });
    const [page, wall] = [await visit('topic=Cup&label=negative'), await visit('topic=Mug&compare=Cup')];
    await follow(page, 'Edit');
    await field(page, 'Name').fill('Beaker');
    await press(page, 'Save');
    await page.waitForURL(/topic=Beaker/);
    expect(page.url()).not.toContain('label');
    await wall.waitForURL(/compare=Beaker/);
    await page.goto(`${url}/#window=all&view=posts&topic=Cup`);
    await textsOf(page, 'h1').toEqual(['Posts about Beaker']);
    const { topics } = await json(url, 'workspace');
    expect(topics.slice(-2).map(({ group }) => group)).toEqual(['Drinks', 'Drinks']);
  });

  it('says why no report was made', async () => {
    const page = await visit('topic=job');
    await page.route('**/api/report?*', (route) => route.fulfill({ status: 503, json: { error: 'Too busy.' } }));
    await press(page, 'Report');
    await said(page, 'No report was made: Too busy.');
  });

  it("says that the file's entries are read-only", async () => {
    const page = await visit('view=setup&entry=job');
    await said(page, 'This comes from the topics file');
    expect(await field(page, 'Name').isDisabled()).toBe(true);
    expect(await page.getByRole('button', { name: 'Save' }).count()).toBe(0);
  });

  it.each([
    ['a desktop', {}],
    ['a dark phone', PHONE],
  ])('has nothing serious for axe on %s, and fits it', async (_, options) => {
    const page = await visit('', options);
    const lists = ['topics', 'aspects', 'overrides', 'rules'].map((part) => `view=setup&part=${part}`);
    const editors = lists.map((list) => `${list}&entry=_new&query=coffee`);
    const figures = [
      '',
      'topic=job',
      'view=posts&topic=job',
      'view=posts&query=job',
      'view=review&topic=job',
      'view=people',
    ];
    for (const view of [...figures, ...lists, ...editors, 'view=setup&part=history']) {
      await page.goto(`${url}/#window=all&${view}`);
      await expectAccessible(page);
      expect.soft(await overflowOf(page), view).toBe(0);
    }
  });
});
