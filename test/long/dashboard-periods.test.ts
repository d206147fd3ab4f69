import Papa from 'papaparse';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { downloadedCsv, savedReport, textsOf, totalOf, useChromium } from '../server/browser.js';
import { alert } from '../server/support.js';
import { hasProgram } from '../support/requirements.js';
import { serveTwoBrands } from '../support/two-brands.js';

const open = useChromium();
const rowsOf = (csv: string) => Papa.parse<Record<string, string>>(csv, { header: true, skipEmptyLines: true }).data;

describe.skipIf(!hasProgram('chromium'))('the page', () => {
  let brands: Awaited<ReturnType<typeof serveTwoBrands>>;
  beforeAll(async () => {
    brands = await serveTwoBrands();
  });
  afterAll(() => brands.server.stop());
  const visit = (view: string, options = {}) => open(`${brands.url}/#${view}`, options);
  const acme = (from: string, to = '9') =>
    brands.about('Acme').filter(({ created_at }) => created_at >= from && created_at < to);

  /** Has the page believe that the server's status is this. It asks again every two seconds. */
  async function feignStatus(page: Page, change: object) {
    const data = JSON.stringify({ ...(await (await fetch(`${brands.url}/api/status`)).json()), ...change });
    const body = `event: status\ndata: ${data}\n\n`;
    await page.route('**/api/events?*', (route) => route.fulfill({ contentType: 'text/event-stream', body }));
  }

  it("saves a report with the screen's comparison and search", async () => {
    const page = await visit('from=2015-10-21T00:00Z&to=2015-10-23T00:00Z&against=7d&q=glo');
    await textsOf(page, 'tbody th > a').toEqual(['Globex']);
    const figures = 'tbody :is(th > a, .cell-change, .cell-share), .headline';
    await textsOf(await savedReport(open, page), figures).toEqual(await page.locator(figures).allTextContents());
  });

  it("opens a report's reach on the posts with the most", async () => {
    const report = await savedReport(open, await visit('topic=Acme&window=all'));
    await report.locator('[data-figure=reach] a').click();
    const [most] = brands.about('Acme').toSorted((a, b) => b.followers - a.followers);
    await textsOf(report, '.posts li:first-child .post-text').toEqual([most.text]);
    await totalOf(report).toBe(brands.about('Acme').length);
  });

  it('keeps counting today', async () => {
    const page = await visit('topic=Acme');
    await feignStatus(page, { end: '2015-10-24T06:00:00Z' });
    await page.reload();
    await page.getByText('Dates').click();
    await page.getByText('Today against yesterday').click();
    await textsOf(page, 'dd[data-figure=posts]').toEqual([String(acme('2015-10-24', '2015-10-24T06').length)]);
    await page.unrouteAll();
    await textsOf(page, 'dd[data-figure=posts]').toEqual([String(acme('2015-10-25').length)]);
  });

  it('counts a today of 25 hours, as the clocks go back', async () => {
    const page = await visit('topic=Acme&period=today', { timezoneId: 'Europe/London' });
    await textsOf(page, 'dd[data-figure=posts]').toEqual([String(acme('2015-10-24T23').length)]);
    await textsOf(page, '.compared bdi').toEqual(['Acme', 'The day before']);
    await page.getByRole('slider').press('End');
    await textsOf(page, '.selected .post-text').toContain(acme('').at(-1).text);
  });

  it("gives the newest post's time, however far a silent feed's clock has gone", async () => {
    const page = await visit('window=all');
    await feignStatus(page, { end: '2015-10-26T06:00:00Z' });
    await page.reload();
    await textsOf(page, '.state time').toEqual(['25 Oct 2015, 23:40']);
  });

  it('charts and exports the period itself, with the day before', async () => {
    const page = await visit('topic=Acme&window=24h');
    await textsOf(page, 'figcaption time').toEqual(['24 Oct 2015, 23:30 – 26 Oct 2015, 00:00']);
    await page.goto(`${brands.url}/#topic=Acme&period=today`);
    await textsOf(page, '.compared bdi').toEqual(['Acme', 'The day before']);
    const firsts = rowsOf(await downloadedCsv(page)).filter((row, at, rows) => row.topic !== rows[at - 1]?.topic);
    expect(firsts.map(({ topic, start }) => [topic, start.slice(0, 16)])).toEqual([
      ['Acme', '2015-10-25T00:00'],
      ['The day before', '2015-10-24T00:00'],
    ]);
  });

  it("marks where a short window starts, and opens an earlier step's author", async () => {
    const page = await visit('topic=Acme&window=5m&at=2015-10-25T23:20Z&until=2015-10-25T23:21Z');
    await page.locator('.before-window').waitFor();
    expect(rowsOf(await downloadedCsv(page))).toHaveLength(5);
    await page.locator('.selected .author').click();
    await totalOf(page).toBe(1);
  });

  it('selects two dragged steps, and zooms to three', async () => {
    const page = await visit('topic=Acme&from=2015-10-20T10:00Z&to=2015-10-20T10:10Z');
    const drag = async (steps: number) => {
      await page.getByRole('slider').scrollIntoViewIfNeeded();
      const { x, y, width } = await page.getByRole('slider').boundingBox();
      await page.mouse.move(x + width * 0.05, y + 99);
      await page.mouse.down();
      await page.mouse.move(x + width * (steps / 10 - 0.05), y + 99);
      await page.mouse.up();
    };
    await drag(2);
    await textsOf(page, '.selected .card-title time').toEqual(['20 Oct 2015, 10:00 – 10:02']);
    await drag(3);
    await textsOf(page, 'figcaption time').toEqual(['20 Oct 2015, 10:00 – 10:03']);
  });

  it("asks for a past period's alerts, dates them, and says so when it cannot", async () => {
    const page = await visit('window=all');
    await page.route('**/api/alerts?*', (route) =>
      route.request().url().includes('from=2015-10-24')
        ? route.fulfill({ json: { alerts: [{ ...alert('Acme'), started_at: '2015-10-24T09:00:00Z' }] } })
        : route.fulfill({ status: 500, json: { error: 'It broke.' } }),
    );
    await page.goto(`${brands.url}/#period=yesterday`);
    await textsOf(page, '.firing time').toEqual(['since 24 Oct 2015, 09:00']);
    await page.goto(`${brands.url}/#period=last-week`);
    await page.getByText('The alerts cannot be shown. It broke.').waitFor();
    expect(await page.getByText('None has fired').count()).toBe(0);
  });

  it('keeps the search box while the server is down', async () => {
    const page = await visit('window=all&q=a');
    await textsOf(page, 'tbody th > a').toEqual(['Acme']);
    await page.route('**/api/topics?*', (route) => route.abort());
    await page.getByLabel('Find a topic').press('End');
    await page.keyboard.type('c');
    await page.getByText('The server does not answer').waitFor();
    await page.keyboard.type('me');
    expect(await page.getByLabel('Find a topic').inputValue()).toBe('acme');
  });

  it('says that an end is before its start', async () => {
    const page = await visit('window=all');
    await page.getByText('Dates').click();
    await page.getByLabel('To', { exact: true }).fill('2015-01-01T00:00');
    await page.getByText('Show this period').click();
    await textsOf(page, '.menu-panel [role=alert]').toEqual(['The end must come after the start.']);
  });

  it('gives a page of posts its position, and goes back to the same rivals', async () => {
    const page = await visit('topic=Acme&compare=Globex&window=all');
    await page.locator('dd[data-figure=posts] a').click();
    await page.getByRole('link', { name: 'Next' }).click();
    await textsOf(page, '.paging p').toEqual([`51–100 of ${brands.about('Acme').length}`]);
    await page.getByLabel('Back to Acme').click();
    await textsOf(page, '.compared bdi').toEqual(['Acme', 'Globex']);
  });

  it('says why a term rises though its count fell', async () => {
    const page = await visit('window=all');
    const terms = [{ term: 'strike', posts: 20, previous: 30, q: 'strike' }];
    await page.route('**/api/trends?*', (route) => route.fulfill({ json: { comparable: true, terms } }));
    await page.goto(`${brands.url}/#topic=Acme&window=24h`);
    await textsOf(page, '[aria-label=Rising] :is(.card-title p, small)').toEqual([
      expect.stringContaining('share'),
      'from 30, in fewer posts overall',
    ]);
  });
});
