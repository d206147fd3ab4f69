import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { overflowOf, PHONE, textsOf, totalOf, useChromium } from '../server/browser.js';
import { eventually, Moodwire, scratchFile } from '../support/cli.js';
import { hasProgram } from '../support/requirements.js';

/** Each test has a brand of its own. */
const BRANDS = ['back', 'whole', 'twice', 'keys', 'pair', 'apart', 'older', 'phone', 'arrows', 'again', 'noise'];
const POSTS = BRANDS.flatMap((brand) =>
  Array.from({ length: 30 }, (_, at) => ({
    id: `${brand}${at}`,
    text: `I love ${brand}, number ${at}. ${'It is wonderful. '.repeat(at % 2 ? 30 : 0)}`.trim(),
    created_at: new Date(Date.UTC(2015, 1, 24, 0, at)),
  })),
);
const open = useChromium();
const labelOf = (page: Page) => page.getByLabel('Label of this post').first();
const dealtText = (page: Page) => page.locator('.dealt .post-text').innerText();

describe.skipIf(!hasProgram('chromium'))('corrections and reviews on the page', () => {
  let server: Moodwire;
  let url: string;
  const json = async (path: string) => (await fetch(`${url}/api/${path}`)).json();
  const send = (...reviews: object[]) =>
    fetch(`${url}/api/reviews`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ reviews }),
    });
  const reviewsOf = (topic: string) => expect.poll(async () => (await json(`reviews?topic=${topic}`)).reviews);
  const visit = (view: string, options = {}) => open(`${url}/#window=all&${view}`, options);
  beforeAll(async () => {
    const file = scratchFile('posts.jsonl', POSTS.map((post) => JSON.stringify(post)).join('\n'));
    const topics = scratchFile('topics.yaml', JSON.stringify({ topics: BRANDS }));
    server = new Moodwire(['run', file, '--topics', topics, '--port', 0], { outlivesTest: true });
    url = await server.url();
    await eventually(async () => expect((await json('posts?limit=0')).total).toBe(POSTS.length));
  });
  afterAll(() => server.stop());

  it('shows an undo at once, with the pointer in the list', async () => {
    await send({ id: 'back0', topic: 'back', label: 'negative' }, { id: 'back2', topic: 'back', label: 'negative' });
    const page = await visit('view=posts&topic=back&label=negative');
    await totalOf(page).toBe(2);
    // Only the write itself can then renew the list.
    await page.evaluate(
      'void (window.setTimeout = ((later) => (act, ms) => ms > 5000 ? 0 : later(act, ms))(setTimeout))',
    );
    await page.locator('.posts').getByText('Undo').first().click();
    await totalOf(page).toBe(1);
    await textsOf(page, '.post-text').toEqual(['I love back, number 0.']);
  });

  it("changes a brand's totals from All posts, and says so", async () => {
    const page = await visit('view=posts&id=whole0');
    await labelOf(page).selectOption('negative');
    await page.getByText('Labelled negative, also towards whole.').waitFor();
    expect((await json('summary?topic=whole&window=all')).negative).toBe(1);
    await page.locator('.posts').getByText('Undo').click();
    await reviewsOf('whole').toEqual([]);
    await reviewsOf('all').toEqual([]);
  });

  it('undoes a change to what was there before', async () => {
    const [{ id, ticket }] = (await json('reviews/queue?topic=twice')).posts;
    await send({ id, ticket, topic: 'twice', label: 'neutral' });
    const page = await visit(`view=posts&topic=twice&id=${id}`);
    for (const place of ['.toast', '.posts']) {
      await labelOf(page).selectOption('negative');
      await page.getByText('Labelled negative.').waitFor();
      await page.locator(place).getByText('Undo').click();
      await page.getByText('Undone.').waitFor();
      await reviewsOf('twice').toMatchObject([{ label: 'neutral', random: true }]);
      await expect.poll(() => labelOf(page).inputValue()).toBe('neutral');
    }
  });

  it('acts on each key: after choosing a topic, while it saves, and in capitals', async () => {
    const page = await visit('view=review');
    await page.getByLabel('Topic', { exact: true }).focus();
    await page.getByLabel('Topic', { exact: true }).selectOption('keys');
    await page.getByText('How does the author feel about keys?').waitFor();
    const first = await dealtText(page);
    let release: () => void;
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    await page.route('**/api/reviews', (route) => released.then(() => route.continue()));
    for (const key of ['3', 'Shift+U', '1']) await page.keyboard.press(key);
    release();
    await reviewsOf('keys').toMatchObject([{ text: first, label: 'negative', random: true }]);
    await page.getByText('1 reviewed').waitFor();
  });

  it('deals two people different posts', async () => {
    const pages = [await visit('view=review&topic=pair'), await visit('view=review&topic=pair')];
    const seen = new Set<string>();
    for (let round = 1; round <= 4; round++)
      for (const page of pages) {
        seen.add(await dealtText(page));
        await page.keyboard.press('2');
        await page.getByText(`${round} reviewed`).waitFor();
      }
    expect(seen.size).toBe(8);
    await reviewsOf('pair').toHaveLength(8);
  });

  it('steps aside for someone who is dealt the same posts by another server', async () => {
    const drawn = (await json('reviews/queue?topic=apart')).posts;
    const page = await visit('view=review&topic=apart');
    const seen = new Set<string>();
    await page.locator('.dealt .post-text').waitFor();
    for (let round = 0; round < 5; round++) {
      const { id, text, ticket } = drawn[round];
      await send({ id, ticket, topic: 'apart', label: 'positive' });
      seen.add(text);
      seen.add(await dealtText(page));
      const dealing = page.waitForResponse('**/api/reviews/queue?*').then((response) => response.finished());
      await page.keyboard.press('2');
      await dealing;
      await page.getByText(`${Math.max(0, round - 1)} reviewed`).waitFor();
    }
    // The post that it has on show when it learns of the other stays there, so they meet twice.
    expect(seen.size).toBe(8);
    await reviewsOf('apart').toHaveLength(8);
  });

  it('finds an older correction by filter and by page, latest first', async () => {
    await send({ id: 'older29', topic: 'older', label: 'negative' });
    await send(
      ...POSTS.filter(({ id }) => /^older1?\d$|^older2[0-4]$/.test(id)).map(({ id }) => ({
        id,
        topic: 'older',
        label: 'neutral',
      })),
    );
    const page = await visit('view=review&topic=older');
    const listed = '[aria-label="Reviewed posts"] .post-text';
    await textsOf(page, listed).toHaveLength(20);
    await page.getByRole('button', { name: 'Next' }).click();
    await textsOf(page, listed).toSatisfy((texts) => texts.length === 6 && texts[5].includes('number 29'));
    await page.getByLabel('Find a reviewed post').fill('Number 12');
    await textsOf(page, listed).toEqual(['I love older, number 12.']);
    await page.getByLabel('Find a reviewed post').fill('');
    await page.getByLabel('Reviewed as').selectOption('negative');
    await textsOf(page, listed).toEqual([expect.stringContaining('number 29')]);
  });

  it("keeps the queue's buttons in place on a phone", async () => {
    const page = await visit('view=review&topic=phone', PHONE);
    const button = page.getByRole('button', { name: 'Neutral' });
    const [places, isLong] = [new Set<number>(), new Set<boolean>()];
    for (let done = 1; isLong.size < 2; done++) {
      isLong.add((await dealtText(page)).length > 100);
      places.add(await button.evaluate((element) => element.offsetTop));
      await button.tap();
      await page.getByText(`${done} reviewed`).waitFor();
    }
    expect([places.size, await overflowOf(page)]).toEqual([1, 0]);
  });

  it('saves nothing for keys on a closed label menu, and still works by keyboard', async () => {
    const page = await visit('view=posts&topic=arrows&id=arrows0');
    await labelOf(page).focus();
    for (const key of ['ArrowUp', 'ArrowLeft', 'Home', 'n']) await page.keyboard.press(key);
    expect(await labelOf(page).inputValue()).toBe('positive');
    for (const key of ['Space', 'ArrowUp', 'Enter']) await page.keyboard.press(key);
    await page.getByText('Labelled neutral.').waitFor();
    await send({ id: 'arrows0', topic: 'arrows', undo: true });
    await reviewsOf('arrows').toEqual([]);
  });

  it("gives the server's reason for a write that fails, and a retry", async () => {
    const page = await visit('view=posts&topic=again&id=again0');
    const failures = [
      (route) => route.fulfill({ status: 503, json: { error: 'The disk is full.' } }),
      (route) => route.abort(),
    ];
    await page.route('**/api/reviews', (route) => (failures.shift() ?? (() => route.continue()))(route));
    await labelOf(page).selectOption('negative');
    for (const reason of ['That was not saved: The disk is full.', 'The server does not answer.']) {
      await page.locator('.toast').getByText(reason).waitFor();
      await expect.poll(() => labelOf(page).inputValue()).toBe('positive');
      await page.getByText('Retry').click();
    }
    await reviewsOf('again').toMatchObject([{ label: 'negative' }]);
  });

  it('takes one post or many out of a topic, finds them and gives one back', async () => {
    const page = await visit('view=posts&topic=noise');
    await labelOf(page).selectOption('irrelevant');
    await totalOf(page).toBe(29);
    for (const at of [0, 1, 2]) await page.getByLabel('Select this post').nth(at).check();
    await page.getByText('Mark irrelevant').click();
    await totalOf(page).toBe(26);
    await page.getByRole('link', { name: 'Posts taken out' }).click();
    await textsOf(page, '[aria-label="Reviewed posts"] .chip').toEqual(new Array(4).fill('irrelevant'));
    await page.getByText('Remove').first().click();
    await reviewsOf('noise').toHaveLength(3);
    expect((await json('summary?topic=noise&window=all')).posts).toBe(27);
  });
});
