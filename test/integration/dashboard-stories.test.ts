import { expect, it } from 'vitest';
import { expectAccessible } from '../server/axe.js';
import { overflowOf, PHONE, savedReport, textsOf, totalOf, useChromium } from '../server/browser.js';
import { eventually, Moodwire, scratchFile } from '../support/cli.js';
import { listen } from '../support/receiver.js';
import { hasProgram } from '../support/requirements.js';

const open = useChromium();
const timeAt = (minute: number) => new Date(Date.UTC(2015, 9, 12, 0, minute));

/** Two calm hours, with a complaint that is answered. Then one post goes round. */
const POSTS = [
  ...Array.from({ length: 480 }, (_, at) => ({ text: `I love acme, trip ${at}`, created_at: timeAt(at / 4) })),
  { id: 'lost', author: 'ann', text: 'acme lost my bag, terrible', created_at: timeAt(10) },
  { author: 'acme_help', text: 'We have found it', reply_to: { id: 'lost' }, created_at: timeAt(22) },
  ...Array.from({ length: 600 }, (_, at) => ({
    text: 'acme is awful, the worst',
    repost: true,
    repost_of: { id: 'viral', author: 'starter' },
    created_at: timeAt(120 + at / 60),
  })),
]
  .map((post, at) => ({ id: `p${at}`, author: `fan${at}`, ...post }))
  .sort((a, b) => Number(a.created_at) - Number(b.created_at));

it.runIf(hasProgram('chromium'))('shows spread, replies, notes and a slice, on a phone and in print', async () => {
  const { origin, bodiesAt } = await listen();
  const topics = 'topics: [{ name: Acme, query: acme, own_accounts: [acme_help] }]';
  const file = scratchFile('posts.jsonl', POSTS.map((post) => JSON.stringify(post)).join('\n'));
  const flags = ['--topics', scratchFile('topics.yaml', topics), '--port', 0];
  const url = await new Moodwire(['run', file, ...flags], { env: { MOODWIRE_WEBHOOK: origin } }).url();
  await eventually(() => expect(bodiesAt('/')).not.toEqual([]));
  expect(bodiesAt('/')[0].text).toContain('One post, by starter, is behind it: 60 posts (100%)');
  await eventually(async () => expect((await (await fetch(`${url}/api/posts`)).json()).total).toBe(POSTS.length));

  const page = await open(`${url}/#topic=Acme&window=all`, PHONE);
  await textsOf(page, '[data-figure=answered], [data-figure=wait]').toEqual(['100%', '12 min']);
  await page.getByRole('button', { name: 'Add a note' }).press('Enter');
  await page.getByLabel('What happened').fill('<b>Launch</b>');
  await page.getByLabel('When').fill('2015-10-12T02:00');
  expect(await overflowOf(page)).toBe(0);
  await page.getByLabel('What happened').press('Enter');
  await textsOf(page, '.notes strong').toEqual(['<b>Launch</b>']);
  await expectAccessible(page);

  const report = await savedReport(open, page, { colorScheme: 'dark' });
  for (const shown of [page, report])
    for (const [name, total] of [
      ['600 reposts', 600],
      [/in 600 posts after/, 600],
      ['12 min', 1],
    ] as const) {
      await shown.getByRole('link', { name, exact: true }).click();
      await totalOf(shown).toBe(total);
      if (shown === page && total === 1) {
        await page.getByRole('button', { name: 'Thread' }).press('Enter');
        await textsOf(page, '.thread .post-text').toEqual(['acme lost my bag, terrible', 'We have found it']);
      }
      await shown.goBack();
    }
  await report.getByRole('link', { name: /spread most, by starter/ }).click();
  await totalOf(report).toBe(600);
  await report.goBack();
  await report.locator('canvas').first().waitFor();
  await report.emulateMedia({ media: 'print' });
  await expect.poll(() => report.locator(':is(button, select, .button):visible').count()).toBe(0);

  await page.getByRole('button', { name: /^Remove the note/ }).click();
  await textsOf(page, '.notes strong').toEqual([]);
  await page.getByRole('button', { name: 'Undo' }).click();
  await textsOf(page, '.notes strong').toEqual(['<b>Launch</b>']);

  await page.getByLabel('Label', { exact: true }).selectOption('negative');
  await textsOf(page, 'dd[data-figure=posts]').toEqual(['601']);
});
