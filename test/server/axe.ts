import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';

/** Waits until the page has its answers, and expects axe to find nothing serious in it. */
export async function expectAccessible(page: Page) {
  await page.locator('main[aria-busy=false] h1').waitFor();
  // A part that starts to load dims the page, which is no fault of contrast.
  await page.locator('main').evaluate((main) => main.style.setProperty('opacity', '1'));
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  const found = serious.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
  expect.soft(found, page.url()).toEqual([]);
}
