import { execSync } from 'node:child_process';
// Playwright needs a Firefox of its own, or a newer one than Debian's.
import puppeteer, { type Browser } from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { urlOf } from '../server/browser.js';
import { hasProgram } from '../support/requirements.js';
import { serveTwoBrands } from '../support/two-brands.js';

/** It looks up no name, and the variable has it stop before any connection that is not to loopback. */
const OFFLINE = {
  env: { ...process.env, MOZ_DISABLE_NONLOCAL_CONNECTIONS: '1' },
  extraPrefsFirefox: {
    'network.dns.disabled': true,
    'network.trr.mode': 5,
    'network.proxy.type': 0,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
  },
};

describe.skipIf(!hasProgram('firefox-esr'))('in Firefox', () => {
  let brands: Awaited<ReturnType<typeof serveTwoBrands>>;
  let browser: Browser;
  beforeAll(async () => {
    brands = await serveTwoBrands();
    const executablePath = execSync('command -v firefox-esr').toString().trim();
    browser = await puppeteer.launch({ browser: 'firefox', executablePath, timeout: 120_000, ...OFFLINE });
  });
  afterAll(() => Promise.all([browser?.close(), brands.server.stop()]));

  async function walkFromOverviewToPosts(url: string) {
    const page = await browser.newPage();
    const faults: unknown[] = [];
    page.on('pageerror', (error) => faults.push(error));
    const soon = (read: () => unknown) => expect.poll(read);
    const textsOf = (selector: string) => soon(() => page.$$eval(selector, (all) => all.map((one) => one.textContent)));
    const posts = brands.about('Acme');
    await page.goto(url);
    await textsOf('tbody .cell-posts').toEqual([posts.length, brands.about('Globex').length].map(String));
    await page.click('tbody th > a');
    const isDrawn = (canvas) =>
      canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
    await soon(() => page.$eval('.plot-volume canvas', isDrawn)).toBe(true);
    await page.focus('[role=slider]');
    await page.keyboard.press('End');
    await textsOf('.selected .post-text').toContain(posts.at(-1).text);
    await page.click('.mix-key a');
    await textsOf('[data-figure=total]').toEqual([`${posts.filter(({ label }) => label === 'negative').length} posts`]);
    expect(faults).toEqual([]);
    await page.close();
  }

  it('the dashboard leads from the overview to posts', () =>
    walkFromOverviewToPosts(`${brands.url}/#window=all&sort=-posts`));

  it('so does a report', async () => {
    const html = await (await fetch(`${brands.url}/api/report?window=all&sort=-posts`)).text();
    await walkFromOverviewToPosts(urlOf(html));
  });
});
