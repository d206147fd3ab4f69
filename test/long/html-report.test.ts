import Papa from 'papaparse';
import { beforeAll, describe, expect, it } from 'vitest';
import {
  downloadedCsv,
  expectEachToOpenItsPosts,
  overflowOf,
  PHONE,
  textsOf,
  totalOf,
  urlOf,
  useChromium,
} from '../server/browser.js';
import { contentsOf } from '../server/support.js';
import { airlineTweets, MARKUP, ODD_TOPIC } from '../support/airline-tweets.js';
import { Moodwire, moodwire, scratchFile } from '../support/cli.js';
import { hasCorpora, hasProgram } from '../support/requirements.js';

const open = useChromium();

describe.skipIf(!hasProgram('chromium') || !hasCorpora())('on real tweets', () => {
  let tweets: Awaited<ReturnType<typeof airlineTweets>>;
  let html: string;
  beforeAll(async () => {
    tweets = await airlineTweets(22);
    html = (await new Moodwire(['report', tweets.file, ...tweets.topics, '--html'], { outlivesTest: true }).exited)
      .stdout;
  });

  it('shows the same views with no server', async () => {
    const page = await open(urlOf(html), PHONE);
    await textsOf(page, 'tbody .cell-posts').toEqual(tweets.counts);
    await page.getByRole('link', { name: 'United', exact: true }).tap();
    await textsOf(page, '.side-negative .post-text').toContain(MARKUP);
    expect(await page.locator('main :is(img, script, i, [href^=javascript])').count()).toBe(0);
    expect(await overflowOf(page)).toBe(0);
    const options = { header: true, dynamicTyping: true, skipEmptyLines: true };
    const { data } = Papa.parse<Record<string, number>>(await downloadedCsv(page), options);
    const posts = data.reduce((sum, row) => sum + row.positive + row.neutral + row.negative + row.unscored, 0);
    expect(posts).toBe(tweets.about('United').length);
  });

  it('counts every listed aspect exactly, for the whole period, each step and each alert', () => {
    let checked = 0;
    for (const { topic, slices } of contentsOf(html).topics.slice(1))
      for (const { start, end, lists } of slices) {
        const posts = tweets.about(topic, start, end);
        const judging = (term: string, side: string) =>
          posts.filter(({ aspects = [] }) =>
            aspects.some((one) => one.aspect === term && one.label === side && (one.topics?.includes(topic) ?? true)),
          );
        for (const [, term, side, total, ids, against] of lists.filter(([kind]) => kind === 'aspect')) {
          expect(total).toBe(judging(term, side).length);
          expect(against).toBe(judging(term, side === 'positive' ? 'negative' : 'positive').length);
          expect(ids.length).toBeGreaterThan(0);
          expect(judging(term, side).map(({ id }) => id)).toEqual(expect.arrayContaining(ids));
          checked++;
        }
      }
    expect(checked).toBeGreaterThan(300);
  });

  it('opens the posts of each figure, of the whole period and of a step', async () => {
    const page = await open(`${urlOf(html)}#topic=United`);
    await textsOf(page, '[aria-label=Themes] li').not.toEqual([]);
    await expectEachToOpenItsPosts(page, '.terms a', '.term-count');
    await expectEachToOpenItsPosts(page, '.themes a', '[data-figure=posts]');
    await page.getByRole('slider').click({ position: { x: 500, y: 50 } });
    await page.locator('.selected .posts li').first().waitFor();
    await expectEachToOpenItsPosts(page, '.side .terms a', '.term-count');

    await page.goto(`${urlOf(html)}#topic=United&at=2015-02-23T10:07Z&until=2015-02-23T13:00Z`);
    await page.getByText('A report holds evidence only for its whole period').waitFor();
  });

  it("shows an alert's own minutes", async () => {
    const { started_at, fired_at } = contentsOf(html).alerts.find(({ kind }) => kind === 'spike');
    const own = tweets.about(ODD_TOPIC, started_at, fired_at);
    const page = await open(urlOf(html));
    await page
      .getByRole('link', { name: `${ODD_TOPIC}: Volume spike` })
      .first()
      .click();
    await page.locator('.alert-facts a').first().click();
    await textsOf(page, '.post-text').toContainEqual(expect.stringContaining('fleek'));
    await page.goBack();
    await page.locator('.selected .more').click();
    await totalOf(page).toBe(own.length);
    expect(own.map(({ author }) => author)).toEqual(
      expect.arrayContaining(await page.locator('.author').allTextContents()),
    );
  });

  it("is made of an archive's period, and says what that lacks", async () => {
    const data = ['--data', `${scratchFile('archive', '')}.d`];
    await moodwire(['run', tweets.file, ...tweets.topics, ...data, '--exit-at-end', '--port', 0]);
    const page = await open(
      urlOf(await moodwire(['report', ...data, '--from', '2015-02-24', '--to', '2015-02-26', '--html'])),
    );
    await textsOf(page, 'tbody tr:first-child .cell-posts').toEqual([
      String(tweets.about('United', '2015-02-24').length),
    ]);
    await textsOf(page, '.coverage').toEqual(['Part of this period has no data. The data ends on 24 Feb 2015, 20:00.']);
    await textsOf(page, 'td.cell-change').toEqual(['–', '–', '–']);
  });
});
