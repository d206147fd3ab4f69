import { expect, it } from 'vitest';
import { field, follow, press, said, textsOf, totalOf, useChromium } from '../server/browser.js';
import { eventually, Moodwire, scratchFolder } from '../support/cli.js';
import { brokers, hasKafka, latest } from '../support/kafka.js';
import { hasProgram } from '../support/requirements.js';
import { asRecords, makePosts, Scenario } from '../support/scenario.js';

/** A fifth are on coffee, and a fifth on pizza. */
const POSTS = makePosts(3_600_000, 300);
const open = useChromium();
const polled = (url: string, path: string) => expect.poll(async () => (await fetch(`${url}/api/${path}`)).json());

it.runIf(hasKafka && hasProgram('chromium'))(
  'a topic is made and edited from an empty page on Kafka, through kill -9',
  async () => {
    const [scenario, data] = [new Scenario('auto', brokers, 2), scratchFolder()];
    const process = () =>
      new Moodwire(['run', ...scenario.connection, '--port', 0, '--group-timeout', '4s', '--no-archive']);
    const show = (port: number | string) =>
      new Moodwire(['dashboard', ...scenario.connection, '--data', data, '--port', port, '--edit']);
    const [first, second] = [await process().ready(), await process().ready()];
    const dashboard = show(0);
    const url = await dashboard.url();
    const page = await open(url);
    await follow(page, 'Add the first topic');
    await field(page, 'Name').fill('coffee');
    await press(page, 'Save');
    await said(page, 'Saved “coffee”');
    expect(await page.getByText('Changes last only').count()).toBe(0);
    for (const processor of [first, second])
      await polled(await processor.url(), 'workspace').toMatchObject({ topics: [{ name: 'coffee' }] });
    await scenario.send(asRecords(POSTS.slice(0, 150)));
    await follow(page, 'coffee');
    await totalOf(page).toBe(30);

    await field(page, 'Any of these').fill('coffee, pizza');
    await Promise.all([first.stop('SIGKILL'), dashboard.stop('SIGKILL')]);
    await press(page, 'Save');
    await said(page, 'That may not have been saved');
    await show(new URL(url).port).url();
    await press(page, 'Retry');
    await polled(await second.url(), 'workspace').toMatchObject({ topics: [{ query: 'coffee OR pizza' }] });
    await scenario.send(asRecords(POSTS.slice(150)));
    await polled(url, 'summary?window=all&topic=coffee').toMatchObject({ posts: 120, results: 'current' });
    await page.locator('.headline').getByText('120', { exact: true }).waitFor();
    // The stream counts by the new query from the change on, and the archive has worked out the past.
    await eventually(async () => {
      const scored = latest(await scenario.read('scored'));
      expect(scored.filter(({ topics }) => topics.length > 0)).toHaveLength(30 + 60);
    });
    await follow(page, 'Setup');
    await follow(page, 'History');
    await textsOf(page, '.differences ins').toEqual(expect.arrayContaining(['coffee OR pizza', 'coffee']));
  },
);
