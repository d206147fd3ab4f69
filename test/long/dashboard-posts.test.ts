import Papa from 'papaparse';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import {
  downloaded,
  downloadedCsv,
  expectEachToOpenItsPosts,
  isInSight,
  overflowOf,
  PHONE,
  savedReport,
  textsOf,
  totalOf,
  useChromium,
} from '../server/browser.js';
import { airlineTweets, MARKUP } from '../support/airline-tweets.js';
import { eventually, Moodwire } from '../support/cli.js';
import { hasCorpora, hasProgram } from '../support/requirements.js';

const NOON = '2015-02-24T12:00:00Z';
const STAR = {
  id: 'star',
  text: '@united what a lovely crew',
  author: 'star',
  followers: 2_000_000,
  url: 'https://social.example/star/1',
};
const SPANISH = {
  id: 'es',
  text: '@united perdieron mi maleta y nadie me responde, muy mal',
  author: 'ana',
  lang: 'es',
};
const FLOOD = Array.from({ length: 80 }, (_, index) => ({
  id: `copy${index}`,
  text: `@united is a fraud and everyone should stay away https://t.example/${index}`,
  author: `bot${index}`,
}));
const open = useChromium();
const rowsOf = (csv: string) => Papa.parse<Record<string, string>>(csv, { header: true, skipEmptyLines: true }).data;

describe.skipIf(!hasProgram('chromium') || !hasCorpora())('the posts behind the figures', () => {
  let tweets: Awaited<ReturnType<typeof airlineTweets>>;
  let server: Moodwire;
  let url: string;
  beforeAll(async () => {
    tweets = await airlineTweets(
      16,
      [STAR, SPANISH, ...FLOOD].map((post) => ({ ...post, created_at: NOON })),
    );
    server = new Moodwire(['run', tweets.file, ...tweets.topics, '--port', 0], { outlivesTest: true });
    url = await server.url();
    await eventually(async () =>
      expect((await (await fetch(`${url}/api/posts`)).json()).total).toBe(tweets.scored.length),
    );
  });
  afterAll(() => server.stop());
  const visit = (view: string, options = {}) => open(`${url}/#${view}`, options);

  it('finds, pages and exports every negative post about bags yesterday', async () => {
    const wanted = tweets.about('United', '2015-02-23', '2015-02-24').filter(({ label }) => label === 'negative');
    const page = await visit('view=posts');
    await page.getByText('Dates').click();
    await page.getByRole('link', { name: 'Yesterday', exact: true }).click();
    await page.getByLabel('Topic', { exact: true }).selectOption('United');
    await page.getByLabel('Label', { exact: true }).selectOption('negative');
    await totalOf(page).toBe(wanted.length);
    await page.getByLabel('Order').selectOption('Oldest first');
    await textsOf(page, '.posts li:first-child time').toEqual([expect.stringContaining('23 Feb 2015, 00:0')]);
    const first = await page.locator('.post-text').allTextContents();
    await page.getByRole('link', { name: 'Next' }).click();
    await textsOf(page, '.post-text').toSatisfy((texts) => texts.length === 50 && !texts.includes(first[49]));
    await page.getByRole('link', { name: 'Previous' }).click();
    await textsOf(page, '.post-text').toEqual(first);

    const aboutBags = wanted.filter(({ text }) => /\b(bag|luggage)\b/i.test(text));
    await page.getByLabel('Query').fill('bag OR luggage');
    await page.keyboard.press('Enter');
    await totalOf(page).toBe(aboutBags.length);
    const shared = await open(page.url(), PHONE);
    await totalOf(shared).toBe(aboutBags.length);
    expect(await overflowOf(shared)).toBe(0);
    await page.getByText('Export all').click();
    expect(rowsOf(await downloaded(page, 'CSV')).map(({ text }) => text).length).toBe(aboutBags.length);

    const { author } = aboutBags[0];
    await page.getByText('More filters').click();
    await page.getByLabel('Filter by').selectOption('Author');
    await page.getByLabel('Find a value').fill(author);
    await page.keyboard.press('Enter');
    await totalOf(page).toBe(aboutBags.filter((post) => post.author === author).length);
    await page.getByLabel('Query').fill('bag OR');
    await page.keyboard.press('Enter');
    await textsOf(page, '.post-list [role=alert]').toEqual([expect.stringContaining('OR')]);
  });

  it("opens each figure's posts", async () => {
    const page = await visit('topic=United&window=24h');
    await textsOf(page, '.copies strong').toContain('80 copies of one text');
    await expectEachToOpenItsPosts(page, '.terms a', '.term-count');
    await expectEachToOpenItsPosts(page, '.themes a', '[data-figure=posts]');
    await expectEachToOpenItsPosts(page, '.copies a', 'strong');
    await page.locator('.mix-key a').first().click();
    await totalOf(page).toBe(
      tweets.about('United', '2015-02-23T20:00').filter(({ label }) => label === 'negative').length,
    );
  });

  it("brings a bar's posts into view", async () => {
    const page = await visit('topic=United&from=2015-02-24T19:00Z&to=2015-02-24T20:00Z', PHONE);
    const { width } = await page.getByRole('slider').boundingBox();
    await page.getByRole('slider').tap({ position: { x: width - 2, y: 50 } });
    await textsOf(page, '.selected .post-text').toEqual([MARKUP]);
    await isInSight(page, '.selected .post-text').toBe(true);
  });

  it('tells who has reach, and which posts went unscored', async () => {
    const page = await visit('topic=United&window=24h');
    await page.getByText('By reach').click();
    await textsOf(page, '[aria-label=Authors] li:first-child :is(bdi, .term-count)').toEqual(['star', '2M']);
    await textsOf(page, '[aria-label=Languages] code').toEqual(['--model deep']);
    await page.getByText('went unscored').click();
    await textsOf(page, '.post-text').toContain(SPANISH.text);
    await page.goBack();
    await page.locator('[data-figure=reach] a').click();
    await textsOf(page, '.posts li:first-child .post-text').toEqual([STAR.text]);
    expect(await page.getByRole('link', { name: 'Original' }).first().getAttribute('href')).toBe(STAR.url);

    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await page.getByText('Copy link').first().click();
    await page.getByText('Copied.').waitFor();
    await textsOf(await open(await page.evaluate('navigator.clipboard.readText()')), '.post-text').toEqual([STAR.text]);
  });

  it('sets this week against last, and gives a period with missing data no change and no zeros', async () => {
    const page = await visit('topic=United');
    await page.getByText('Dates').click();
    await page.getByText('This week against last').click();
    await textsOf(page, '[data-figure=posts]').toContain(
      tweets.about('United', '2015-02-23').length.toLocaleString('en'),
    );
    await textsOf(page, '.compared bdi').toEqual(['United', 'The week before']);
    // The tweets start on the Tuesday of the week before.
    await textsOf(page, '[data-figure=change]').toEqual(['–']);
    await page.getByText('Dates').click();
    await page.getByText('Today against yesterday').click();
    const before = tweets.about('United', '2015-02-23', '2015-02-23T20').filter(({ label }) => label !== 'unscored');
    const net =
      before.reduce((sum, { label }) => sum + { negative: -100, neutral: 0, positive: 100 }[label], 0) / before.length;
    await page.getByText(`from −${(-net).toFixed()} the day before`).waitFor();

    await page.getByText('Dates').click();
    await page.getByLabel('From').fill('2015-02-10T00:00');
    await page.getByLabel('To', { exact: true }).fill('2015-02-20T00:00');
    await page.getByText('Show this period').click();
    await page.getByText('Part of this period has no data. The data starts on 17 Feb 2015').waitFor();
    await textsOf(page, '[data-figure=change]').toEqual(['–']);
    await page.locator('.uncovered.none').waitFor();
    expect(rowsOf(await downloadedCsv(page))[0]).toMatchObject({ positive: '', negative: '' });
  });

  it('tries a query on past posts, and saves a report', async () => {
    const page = await visit('view=posts&window=all&query=fleek');
    const matches = tweets.scored.filter(({ text }) => /\bfleek\b/i.test(text)).length;
    await totalOf(page).toBe(matches);
    await page.locator('.trial').getByText(`${matches} posts`).waitFor();
    await page.goto(`${url}/#topic=Southwest&window=24h`);
    const report = await savedReport(open, page);
    await textsOf(report, 'dd[data-figure=posts]').toEqual([String(tweets.about('Southwest', '2015-02-23T20').length)]);
  });

  it("dims the trial of the query before, while a new query's posts are there and its trial is not", async () => {
    const page = await visit('view=posts&window=all&query=fleek');
    const trial = page.locator('.trial');
    await trial.waitFor();
    await page.route('**/api/trial?*', () => {});
    await page.goto(`${url}/#view=posts&window=all&query=from:star`);
    await page.locator('.post-list.current').getByText('lovely').waitFor();
    await expect.poll(() => trial.evaluate((card) => getComputedStyle(card).opacity), { timeout: 3000 }).toBe('0.6');
  });

  it("changes a post's label, and changes it back", async () => {
    const page = await visit('view=posts&topic=United&window=all&author=star&label=positive');
    await page.getByLabel('Label of this post').selectOption('negative');
    await totalOf(page).toBe(0);
    const other = await visit('view=posts&topic=United&window=all&author=star&label=negative');
    await other.getByText('reviewed').waitFor();
    await page.locator('.toast').getByText('Undo').click();
    await totalOf(page).toBe(1);
    await totalOf(other).toBe(0);
  });

  it("deals posts with the model's label hidden, and estimates from the answers", async () => {
    const page = await visit('view=review&topic=Southwest&window=all');
    for (let done = 0; done < 12; done++) {
      await page.locator('.dealt .post-text').waitFor();
      expect(await page.locator('.dealt :is(mark, .chip)').count()).toBe(0);
      await page.keyboard.press('3');
      await page.getByText(`${done + 1} reviewed`).waitFor();
    }
    await page.getByText('Estimated from 12 reviews').waitFor();
    await page.keyboard.press('u');
    await page.getByText('Estimated from 11 reviews').waitFor();
    const modelLabels = await page.locator('[aria-label="Reviewed posts"] .post-details').allTextContents();
    const agreed = modelLabels.filter((text) => text.includes('said positive')).length;
    await textsOf(page, '[data-figure=accuracy]').toEqual([`${Math.round((100 * agreed) / 11)}%`]);
    expect(rowsOf(await downloaded(page, 'Export reviews'))).toHaveLength(11);
  });
});
