import Papa from 'papaparse';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { downloadedCsv, overflowOf, PHONE, textsOf, useChromium } from '../server/browser.js';
import { eventually, Moodwire, scratchFile } from '../support/cli.js';
import { hasProgram } from '../support/requirements.js';

const MIDNIGHT = Date.UTC(2015, 1, 24);
const LAST_HOUR = 'from=2015-02-24T01:00Z&to=2015-02-24T02:00Z';
const WORDS = { good: 'is wonderful, I love it', bad: 'is terrible, I hate it' };
const BRANDS = Array.from({ length: 100 }, (_, index) => `brand${index}`);
const LONG_NAME = 'The International Airline of Long Names';

/** Two hours of posts. Each brand has its own mix in either hour, so that nets have awkward fractions. */
function posts() {
  const made: object[] = [];
  const say = (brand: string, mood: keyof typeof WORDS, times: number, minute: number) => {
    for (let time = 0; time < times; time++) {
      const created_at = new Date(MIDNIGHT + minute * 60_000);
      made.push({ id: `p${made.length}`, text: `${brand} ${WORDS[mood]}`, author: `a${made.length}`, created_at });
    }
  };
  for (const minute of [0, 60])
    BRANDS.forEach((brand, index) => {
      say(brand, 'good', 1 + ((index + minute) % 7), minute);
      say(brand, 'bad', 1 + ((index * 3 + minute) % 11), minute);
    });
  say('newcomer', 'bad', 1, 30);
  say('newcomer', 'good', 200, 90);
  say('newcomer', 'bad', 200, 90);
  for (const minute of [60, 119]) say('united', 'good', 5, minute);
  say('nestle', 'bad', 5, 90);
  return made.map((post) => JSON.stringify(post)).join('\n');
}

const named = [...BRANDS, 'newcomer', 'united'].map((name) => [name, name]);
const topics = [...named, ['Nestlé', 'nestle'], [LONG_NAME, 'longname']].map(([name, query]) => ({ name, query }));
const topicsFile = scratchFile('topics.yaml', JSON.stringify({ topics }));
const postsFile = scratchFile('posts.jsonl', posts());
const open = useChromium();

async function serve({ port = '0', ...options }: { port?: string } & ConstructorParameters<typeof Moodwire>[1] = {}) {
  const server = new Moodwire(['run', postsFile, '--topics', topicsFile, '--port', port], options);
  const url = await server.url();
  const headers = { authorization: `Bearer ${(options.env as Record<string, string>)?.MOODWIRE_TOKEN}` };
  await eventually(async () => {
    const { posts: count } = await (await fetch(`${url}/api/summary?window=all`, { headers })).json();
    expect(count).toBe(posts().split('\n').length);
  });
  return { server, url };
}

const focusedText = (page: Page) => expect.poll(() => page.evaluate('document.activeElement.textContent'));
const row = (page: Page, name: string) => page.locator('tbody tr', { has: page.getByText(name, { exact: true }) });

describe.skipIf(!hasProgram('chromium'))('the page', () => {
  let shared: Awaited<ReturnType<typeof serve>>;
  beforeAll(async () => {
    shared = await serve({ outlivesTest: true });
  });
  afterAll(() => shared.server.stop());
  const visit = (view: string, options = {}) => open(`${shared.url}/#${view}`, options);

  it('shows each change as the CSV has it, in order', async () => {
    const page = await visit(`${LAST_HOUR}&rows=200&sort=change`);
    await textsOf(page, 'tbody th > a').toHaveLength(topics.length);
    const { data } = Papa.parse<Record<string, string>>(await downloadedCsv(page), { header: true });
    const exported = data.filter(({ topic, change }) => change && topic !== 'all').map(({ change }) => 100 * +change);
    const shown = (await page.locator('td.cell-change').allTextContents()).filter((text) => text !== '–');
    expect(shown.length).toBeGreaterThan(100);
    expect(shown.map((text) => Number(text.replace('−', '-')))).toEqual(
      exported.map((change) => +change.toFixed() + 0),
    );
    expect(exported).toEqual(exported.toSorted((a, b) => a - b));
  });

  it('greys a change from one earlier post', async () => {
    const page = await visit(`${LAST_HOUR}&q=newcomer`);
    await textsOf(page, 'td .change.neutral').toEqual(['+100']);
  });

  it('writes its window into the URL', async () => {
    const page = await visit('');
    const window = await page.locator('.windows [aria-current=true]').textContent();
    await expect.poll(() => page.url()).toContain(`window=${window?.toLowerCase()}`);
  });

  it('returns to the same rows, place and focus', async () => {
    const page = await visit(LAST_HOUR);
    for (const firstNew of [25, 50]) {
      await page.getByText('Show more').press('Enter');
      await textsOf(page, 'tbody th > a').toHaveLength(2 * firstNew);
      await focusedText(page).toBe(await page.locator('tbody th > a').nth(firstNew).textContent());
    }
    const link = page.locator('tbody th > a').nth(80);
    const name = await link.textContent();
    for (const goBack of [() => page.goBack(), () => page.locator('.title-row').getByLabel('Overview').click()]) {
      await link.scrollIntoViewIfNeeded();
      const place = await page.evaluate('scrollY');
      await page.locator('tbody .cell-trend').nth(80).click();
      await textsOf(page, 'h1').toEqual([name]);
      await goBack();
      await focusedText(page).toBe(name);
      expect(await page.evaluate('scrollY')).toBe(place);
    }
  });

  it('keeps the focus on a row that moves', async () => {
    const page = await visit(`${LAST_HOUR}&q=brand1&sort=topic`);
    for (const name of ['brand1', 'brand19']) {
      await page.getByRole('link', { name, exact: true }).focus();
      for (const [sort, first] of [
        ['-topic', 'brand19'],
        ['topic', 'brand1'],
      ]) {
        await page.evaluate(`location.hash = '${LAST_HOUR}&q=brand1&sort=${sort}'`);
        await textsOf(page, 'tbody tr:first-child th > a').toEqual([first]);
        await focusedText(page).toBe(name);
      }
    }
  });

  it("lets the pointer reach a row's marks", async () => {
    const page = await visit(`${LAST_HOUR}&q=newcomer`);
    for (const mark of ['.error-bar', '.change']) await row(page, 'newcomer').locator(mark).hover();
    await textsOf(page, '.error-bar title').toEqual(['95% interval: −10 to +10']);
  });

  it('draws compared topics with their ends and lone points, and no line across empty steps', async () => {
    const page = await visit(`topic=united&compare=Nestlé&compare=gone&${LAST_HOUR}`);
    await page.getByText('No topic is called “gone”').waitFor();
    await textsOf(page, '.compared bdi').toEqual(['united', 'Nestlé']);
    /** Whether the column of each minute has a pixel in the colour of a topic's line. */
    const inked = (plot: string, colour: number[], minutes: number[]) =>
      expect.poll(async () => {
        const overlay = await page.getByRole('slider').boundingBox();
        const xs = minutes.map((minute) => overlay.x + (overlay.width * (minute + 0.5)) / 60);
        return page.locator(`.plot-${plot} canvas`).evaluate(
          (canvas, [xs, colour]) =>
            xs.map((x) => {
              const { data } = canvas
                .getContext('2d')
                .getImageData(x - canvas.getBoundingClientRect().x, 0, 1, canvas.height);
              return data.some(
                (_, at) => at % 4 === 0 && colour.every((part, to) => Math.abs(data[at + to] - part) < 9),
              );
            }),
          [xs, colour],
        );
      });
    const [first, second] = [
      [0x16, 0x20, 0x2e],
      [0xa4, 0x4f, 0xc2],
    ];
    await inked('net', first, [0, 15, 45, 59]).toEqual([true, false, false, true]);
    await inked('net', second, [15, 30]).toEqual([false, true]);
    await inked('volume', first, [0, 59]).toEqual([true, true]);
  });

  it('can all be read on a phone', async () => {
    const page = await visit(LAST_HOUR, PHONE);
    const change = page.locator('td.cell-change').first();
    expect(await change.evaluate((cell) => globalThis.getComputedStyle(cell, '::before').content)).toBe('"Change"');
    expect(await page.locator('.state').evaluate((state) => state.scrollWidth - state.clientWidth)).toBe(0);
    await page.goto(`${shared.url}/#topic=united&compare=${LONG_NAME}&${LAST_HOUR}`);
    await textsOf(page, '.compared bdi').toHaveLength(2);
    const { width } = await page.getByRole('slider').boundingBox();
    for (const share of [0.02, 0.45, 0.55, 0.98]) {
      await page.getByRole('slider').tap({ position: { x: share * width, y: 50 } });
      const tooltip = await page.locator('.tooltip').boundingBox();
      expect(tooltip.x).toBeGreaterThanOrEqual(0);
      expect(tooltip.x + tooltip.width).toBeLessThanOrEqual(PHONE.viewport.width);
    }
    expect(await overflowOf(page)).toBe(0);
  });

  it.each([
    ['overview', ''],
    ['topic', `topic=${LONG_NAME}`],
    ['list of posts', 'view=posts&topic=united'],
    ['review queue', `view=review&topic=${LONG_NAME}`],
  ])('fits the %s on any phone, in a wide font', async (_, view) => {
    const page = await visit(`${view}&${LAST_HOUR}`, PHONE);
    await page.locator('main[aria-busy=false] .title-row .tools :is(select, input, .menu)').first().waitFor();
    await page.evaluate("document.body.style.fontFamily = 'monospace'");
    for (const width of [390, 360, 320]) {
      await page.setViewportSize({ width, height: 740 });
      await expect.poll(() => overflowOf(page)).toBe(0);
    }
  });

  it('finds topics without their accents or with an @, and sorts by share of voice', async () => {
    const page = await visit(LAST_HOUR);
    for (const [sought, found] of [
      ['nestle', 'Nestlé'],
      ['@united', 'united'],
      ['@unitedair', 'united'],
      ['#InternationalAirline', LONG_NAME],
      ['long-names', LONG_NAME],
    ]) {
      await page.getByLabel('Find a topic').fill(sought);
      await textsOf(page, 'tbody th > a').toEqual([found]);
    }
    await page.getByLabel('Find a topic').fill('');
    for (const first of ['newcomer', LONG_NAME]) {
      await page.getByRole('link', { name: 'Share of voice' }).click();
      await textsOf(page, 'tbody tr:first-child th > a').toEqual([first]);
    }
  });

  it("shows the words behind each brand's verdict", async () => {
    const page = await visit(LAST_HOUR);
    await page.getByLabel('Try a post').fill('I love united, but nestle is terrible');
    await textsOf(page, '[data-topic="united"] .word-shares bdi').toSatisfy(
      (words) => words[0] === 'love' && !words.includes('terrible'),
    );
    await textsOf(page, '[data-topic="Nestlé"] .word-shares bdi').toSatisfy(
      (words) => words[0] === 'terrible' && !words.includes('love'),
    );
  });

  it('sets quoted words apart, and names a language that the model does not read', async () => {
    const page = await visit(LAST_HOUR);
    await page.getByLabel('Try a post').fill('terrible RT @united: our <b>wonderful</b> seats');
    await textsOf(page, '.explained q').toEqual(['RT @united: our <b>wonderful</b> seats']);
    await textsOf(page, '.explained mark').toEqual(['terrible']);
    await page.getByLabel('Try a post').fill('le service est vraiment nul');
    await textsOf(page, '.explained .quiet').toEqual([expect.stringMatching(/French.*deep/)]);
  });

  it('shows how far a new topic is with its past', async () => {
    const status = await (await fetch(`${shared.url}/api/status`)).json();
    const data = JSON.stringify({ ...status, backfill: { topics: ['newcomer'], done: 250, total: 1000 } });
    const page = await visit(LAST_HOUR);
    // A backfill of so few posts is over before a page could show it.
    await page.route('**/api/events?*', (route) =>
      route.fulfill({ contentType: 'text/event-stream', body: `event: status\ndata: ${data}\n\n` }),
    );
    await page.reload();
    await textsOf(page, '.notice').toContainEqual(expect.stringMatching(/^Finding past posts for newcomer\..* 25%$/));
  });

  it('titles a whole day by its date', async () => {
    const page = await visit('from=2015-02-24T00:00Z&to=2015-02-25T00:00Z');
    await textsOf(page, '.title-row > p').toEqual(['24 Feb 2015']);
  });

  it('keeps the theme through Back and a reload', async () => {
    const page = await visit(`${LAST_HOUR}&theme=light&q=united`);
    await page.getByRole('link', { name: 'united', exact: true }).click();
    await page.getByLabel('Use the dark theme').click();
    await page.goBack();
    await textsOf(page, 'h1').toEqual(['Overview']);
    expect(await page.locator('html').getAttribute('data-theme')).toBe('dark');
    await page.goForward();
    await page.reload();
    await page.getByLabel('Use the light theme').waitFor();
  });

  it('says so when a request never answers, and asks again', async () => {
    const page = await visit(`${LAST_HOUR}&q=united`);
    await textsOf(page, 'td.cell-posts').toEqual(['10']);
    await page.route('**/api/topics?*', () => {}, { times: 1 });
    await page.getByLabel('Find a topic').fill('newcomer');
    await textsOf(page, '.state strong').toEqual(['Delayed']);
    await textsOf(page, 'td.cell-posts').toEqual(['400']);
    await textsOf(page, '.state strong').not.toEqual(['Delayed']);
  });

  it('shows no figures under the wrong controls while disconnected, and signs in again after a new token', async () => {
    const { server, url } = await serve({ env: { MOODWIRE_TOKEN: 'the-first-long-token' } });
    const page = await open(`${url}/?token=the-first-long-token#${LAST_HOUR}&q=united`);
    await textsOf(page, 'td.cell-posts').toEqual(['10']);
    await server.stop();
    await page.getByText('These figures are no longer current').waitFor();
    await textsOf(page, 'td.cell-posts').toEqual(['10']);
    await page.getByRole('link', { name: 'united', exact: true }).click();
    await page.locator('.empty').getByText('The server does not answer').waitFor();
    await page.goBack();
    await page.getByRole('link', { name: 'All', exact: true }).click();
    await page.locator('.empty').getByText('The server does not answer').waitFor();
    await textsOf(page, 'td.cell-posts').toEqual([]);

    await serve({ port: new URL(url).port, env: { MOODWIRE_TOKEN: 'the-second-long-token' } });
    await page.getByLabel('token').fill('the-second-long-token');
    await page.getByRole('button', { name: 'Sign in' }).click();
    await textsOf(page, 'td.cell-posts').toEqual(['10']);
  });
});
