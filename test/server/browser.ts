import { execSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { scratchFile } from '../support/cli.js';

const QUIET = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map((name) => `--disable-${name}`);

/** Gives a test file a way to open pages. A page fails its test if it throws, breaks its policy or calls outside. */
export function useChromium() {
  let launched: ReturnType<typeof chromium.launch> | undefined;
  afterAll(async () => (await launched)?.close());
  return async (url: string, options: BrowserContextOptions = {}, otherOrigins: string[] = []) => {
    launched ??= chromium.launch({ executablePath: execSync('command -v chromium').toString().trim(), args: QUIET });
    const page = await (await launched).newPage({ locale: 'en-GB', timezoneId: 'UTC', ...options });
    const faults: string[] = [];
    page.setDefaultTimeout(90_000);
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('dialog', (dialog) => faults.push(`dialog: ${dialog.message()}`));
    page.on('console', (message) => /Policy|Trusted/.test(message.text()) && faults.push(message.text()));
    page.on(
      'request',
      (request) =>
        ![new URL(url).origin, ...otherOrigins].includes(new URL(request.url()).origin) && faults.push(request.url()),
    );
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

export const textsOf = (page: Page, selector: string) => expect.poll(() => page.locator(selector).allTextContents());

export async function downloaded(page: Page, button: string) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByText(button, { exact: true }).click(),
  ]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}

export const urlOf = (html: string) => pathToFileURL(scratchFile('report.html', html)).href;

export const savedReport = async (open: ReturnType<typeof useChromium>, page: Page, options = {}) =>
  open(urlOf(await downloaded(page, 'Report')), options);

export const downloadedCsv = (page: Page) => downloaded(page, 'Export CSV');

export const totalOf = (page: Page) =>
  expect.poll(async () =>
    Number.parseInt((await page.locator('[data-figure=total]').innerText()).replace(',', ''), 10),
  );

/** Follows each link that states a count of posts, and expects a list of that many. */
export async function expectEachToOpenItsPosts(page: Page, links: string, figure: string) {
  await page.locator('main[aria-busy=false]').locator(links).first().waitFor();
  const home = page.url();
  const stated = await page
    .locator(links)
    .evaluateAll((all, figure) => all.map((link) => [link.href, link.querySelector(figure).textContent]), figure);
  for (const [href, text] of stated) {
    await page.goto(href);
    await totalOf(page).toBe(Number.parseInt(text.replace(',', ''), 10));
    await page.locator('main[aria-busy=false] .post-list li').first().waitFor();
  }
  await page.goto(home);
}

export const isInSight = (page: Page, selector: string) =>
  expect.poll(() =>
    page
      .locator(selector)
      .first()
      .evaluate((element) => element.getBoundingClientRect().bottom < globalThis.innerHeight),
  );

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: 'dark' } as const;

export const overflowOf = (page: Page) => page.evaluate('document.documentElement.scrollWidth - innerWidth');

export const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
export const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).first().click();
export const follow = (page: Page, name: string) => page.getByRole('link', { name, exact: true }).first().click();
export const said = (page: Page, text: string) => page.getByText(text).first().waitFor();
