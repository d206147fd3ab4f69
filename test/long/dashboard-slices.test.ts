import fc from 'fast-check';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { reportAnswers } from '../../src/dashboard/report-answers.js';
import { toQuery } from '../../src/dashboard/source.js';
import {
  expectEachToOpenItsPosts,
  overflowOf,
  PHONE,
  savedReport,
  textsOf,
  totalOf,
  useChromium,
} from '../server/browser.js';
import { contentsOf } from '../server/support.js';
import { eventually } from '../support/cli.js';
import { hasProgram } from '../support/requirements.js';
import { serveTwoBrands } from '../support/two-brands.js';

const open = useChromium();
const FIGURES =
  '.headline, .plots h4, figcaption time, .compared, .terms a, .side .card-title a, .themes a, .filters .chip';
const has = (aspect: string) => (post) => post.aspects?.some((one) => one.aspect === aspect);
const postsShown = (page: Page) => textsOf(page, 'dd[data-figure=posts]');

describe.skipIf(!hasProgram('chromium'))('the filter bar', () => {
  let brands: Awaited<ReturnType<typeof serveTwoBrands>>;
  beforeAll(async () => {
    brands = await serveTwoBrands();
  });
  afterAll(() => brands.server.stop());
  const visit = (view: string, options = {}) => open(`${brands.url}/#${view}`, options);
  const countOf = (test: (post) => unknown, topic = 'Acme') => String(brands.about(topic).filter(test).length);

  it('offers choices by keyboard on a phone, and narrows a topic and the overview', async () => {
    const inEmea = (post) => post.fields?.region === 'EMEA';
    const page = await visit('topic=Acme&window=all', PHONE);
    await page.getByText('More filters').press('Enter');
    await page.getByLabel('Filter by').selectOption('Region');
    await textsOf(page, '.choice').toEqual([
      `EMEA ${countOf(inEmea)}`,
      `North America ${countOf((post) => post.fields?.region === 'North America')}`,
      `No region ${countOf((post) => !post.fields)}`,
    ]);
    expect((await page.locator('.menu-panel').boundingBox()).x).toBeGreaterThanOrEqual(0);
    expect(await overflowOf(page)).toBe(0);
    await page.getByLabel('Find a value').fill('em');
    await textsOf(page, '.choice').toHaveLength(1);
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await postsShown(page).toEqual([countOf(inEmea)]);
    await page.getByLabel('Label', { exact: true }).selectOption('negative');
    const isWanted = (post) => inEmea(post) && post.label === 'negative';
    await postsShown(page).toEqual([countOf(isWanted)]);
    await page.locator('.title-row').getByLabel('Overview').click();
    await textsOf(page, 'tbody .cell-posts').toEqual([countOf(isWanted), countOf(isWanted, 'Globex')]);
    await page.getByText('Clear filters').click();
    await textsOf(page, 'tbody .cell-posts').toEqual([countOf(Boolean), countOf(Boolean, 'Globex')]);
  });

  it("opens each figure's posts within the slice, and comes back to the slice", async () => {
    const page = await visit('topic=Acme&window=7d&aspect=Bag&query=terrible+OR+lost&label=negative&by=field.region');
    await textsOf(page, '[aria-label=Region] bdi').toContain('No region');
    await textsOf(page, '.side-negative .terms bdi').toContain('seat');
    const before = await page.locator('.headline').first().textContent();
    await expectEachToOpenItsPosts(page, '.terms li:is(:first-child, :last-child) a', '.term-count');
    await page.locator('.side-positive .card-title a').click();
    await totalOf(page).toBe(0);
    await page.getByLabel('Back to Acme').click();
    await textsOf(page, '.headline').toEqual([before]);
  });

  it('breaks a slice down, with a row for the unknown', async () => {
    const page = await visit('topic=Acme&window=all');
    const counts = (panel: string) => textsOf(page, `[aria-label=${panel}] .term-count`);
    await counts('Languages').toSatisfy(
      (all) => all.reduce((sum, text) => sum + Number(text), 0) === +countOf(Boolean),
    );
    await textsOf(page, '[aria-label=Languages] li:last-child :is(bdi, .term-count)').toEqual([
      'Unknown',
      countOf((post) => !post.lang),
    ]);
    await page.getByLabel('Break down').selectOption('By aspect');
    await counts('Aspects').toEqual(
      expect.arrayContaining([countOf(has('bag')), countOf((post) => !post.aspects?.length)]),
    );
  });

  it('keeps the box and the list in agreement, and the box after a wrong query', async () => {
    const page = await visit('view=posts&topic=Acme&window=all&order=-engagement');
    const [most] = brands.about('Acme').toSorted((a, b) => b.engagement - a.engagement);
    await textsOf(page, '.posts li:first-child .post-text').toEqual([most.text]);
    await page.getByLabel('Query').fill('seat');
    await page.getByLabel('Label', { exact: true }).selectOption('positive');
    await totalOf(page).toBe(+countOf(({ text, label }) => label === 'positive' && text.includes('seat')));
    await page.getByLabel('Query').clear();
    await totalOf(page).toBe(+countOf(({ label }) => label === 'positive'));
    await page.getByText('Chart these').click();
    await postsShown(page).toEqual([countOf(({ label }) => label === 'positive')]);
    await page.getByLabel('Query').fill('seat OR');
    await page.keyboard.press('Enter');
    await textsOf(page, '.empty p').toEqual([expect.stringContaining('OR')]);
    expect(await page.getByLabel('Query').inputValue()).toBe('seat OR');
  });

  it.each([
    ['Asia/Kolkata', 'period=this-week&query=seat+OR+bag&field.region=emea&by=author'],
    ['Europe/London', 'window=all&aspect=bag&without=field.region&by=aspect'],
  ])('saves a report that equals the screen, in %s', async (timezoneId, slice) => {
    const page = await visit(`topic=Acme&${slice}`, { timezoneId });
    const report = await savedReport(open, page, { timezoneId });
    const read = (from: Page) => from.locator(FIGURES).allTextContents();
    await report.locator('main[aria-busy=false] .terms').first().waitFor();
    await eventually(async () => expect(await read(report)).toEqual(await read(page)));
    await expectEachToOpenItsPosts(report, '.narrow .terms li:is(:first-child, :last-child) a', '.term-count');
    await report.getByRole('slider').press('End');
    await report.locator('.selected').waitFor();
  });

  it('freezes what the API answers, for seeded random filters, zones and periods', async () => {
    const maybe = (...values: string[]) => fc.option(fc.constantFrom(...values), { nil: undefined, freq: 2 });
    const slices = fc.record({
      tz: fc.constantFrom('UTC', 'Europe/London', 'Asia/Kathmandu', 'America/St_Johns'),
      from: fc.integer({ min: 12, max: 22 }).map((day) => `2015-10-${day}T07:13Z`),
      q: maybe('seat OR bag', 'followers>300', 'NOT crew'),
      label: maybe('negative'),
      aspect: maybe('Bag', 'seat'),
      lang: maybe('English'),
      'field.region': maybe('emea'),
    });
    const get = (path: string, parameters) => fetch(`${brands.url}/api/${path}?${toQuery(parameters)}`);
    for (const { q, ...slice } of fc.sample(slices, { seed: 24, numRuns: 5 })) {
      const contents = contentsOf(
        await (await get('report', { ...slice, search: q, topic: 'Acme', by: 'author' })).text(),
      );
      const frozen = reportAnswers(contents);
      const both = async (name: string, more: object) => [
        frozen[name](toQuery({ topic: 'Acme', ...more })),
        await (await get(name, { ...slice, q, topic: 'Acme', ...more })).json(),
      ];
      const [chart, liveChart] = await both('timeline', {});
      expect(chart.series).toEqual(liveChart.series);
      const { start: from, end: to } = chart.series[0].points.findLast(({ negative }) => negative > 0);
      for (const [name, more, parts] of [
        ['summary', { limit: '10' }, ['posts', 'net', 'change', 'reach', 'aspects', 'drivers']],
        ['summary', { from, to, limit: '3' }, ['posts', 'net', 'aspects', 'drivers']],
        ['posts', { from, to }, ['total']],
        ['authors', { limit: '8' }, ['authors']],
        ['breakdown', { by: 'author', limit: '8' }, ['groups']],
        ['themes', { limit: '6' }, ['themes']],
      ] as const) {
        const [held, live] = await both(name, more);
        for (const part of parts) expect(held[part], `${name} ${part}`).toEqual(live[part] ?? null);
      }
    }
  });

  it('saves a view for the team, and takes it back', async () => {
    const page = await visit('topic=Acme&period=last-week&aspect=bag');
    await page.getByRole('button', { name: 'Views' }).click();
    await page.getByLabel('Name this view').fill('<b>Bags</b>');
    await page.keyboard.press('Enter');
    await page.getByText('Saved “<b>Bags</b>”').waitFor();
    const other = await visit('');
    await other.getByRole('button', { name: 'Views' }).click();
    await other.getByRole('link', { name: '<b>Bags</b>' }).click();
    await postsShown(other).toEqual([countOf((post) => has('bag')(post) && post.created_at < '2015-10-19')]);
    await other.getByRole('button', { name: 'Views' }).click();
    await other.getByLabel('Remove the view').click();
    await textsOf(other, '.choice').toEqual([]);
    await other.locator('.toast').getByText('Undo').click();
    await other.getByRole('button', { name: 'Views' }).click();
    await textsOf(other, '.choice').toEqual(['<b>Bags</b>']);
  });
});
