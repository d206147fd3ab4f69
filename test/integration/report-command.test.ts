import { expect, it } from 'vitest';
import { textsOf, urlOf, useChromium } from '../server/browser.js';
import { moodwire, scratchFile } from '../support/cli.js';
import { hasProgram } from '../support/requirements.js';

const open = useChromium();
const jsonLines = (rows: object[]) => scratchFile('posts.jsonl', rows.map((row) => JSON.stringify(row)).join('\n'));

it('quotes no post that the file later deletes or edits, and finds aspects with no topics', async () => {
  const posts = ['kept', 'regretted'].flatMap((word) =>
    Array.from({ length: 20 }, (_, index) => ({
      id: `${word[0]}${index}`,
      text: `The ${word === 'kept' ? 'screen' : 'battery'} is terrible, ${word} ${index}`,
    })),
  );
  const changes = posts
    .slice(20)
    .map(({ id }, index) => (index % 2 ? { id, text: 'Never mind' } : { delete: { status: { id_str: id } } }));
  const html = await moodwire(['report', jsonLines([...posts, ...changes]), '--html']);
  expect(html).toContain('["aspect","screen","negative",20,');
  expect(html).toContain('The screen is terrible, kept');
  expect(html).not.toContain('regretted');
});

it.skipIf(!hasProgram('chromium'))('gives no net for a topic that is mostly unscored, and names deep', async () => {
  const texts = ['acme is great', ...[1, 2, 3].map((at) => `El servicio de acme es muy malo y nadie contesta ${at}`)];
  const args = ['report', jsonLines(texts.map((text, id) => ({ id: `p${id}`, text })))];
  args.push('--topics', scratchFile('topics.yaml', 'topics: [{ name: Acme, query: acme }]'));
  expect(await moodwire(args)).toMatch(/Acme +1 +0 +0 +3 +- +-\n.*--model deep/);
  const page = await open(urlOf(await moodwire([...args, '--html'])));
  await textsOf(page, 'tbody .cell-net .figure, tbody .badge').toEqual(['Mostly unscored', '–']);
  await textsOf(page, '.coverage').toEqual([expect.stringMatching(/^No net for All posts, Acme.*--model deep/)]);
});

it.skipIf(!hasProgram('chromium'))('says so where a file has no posts', async () => {
  const file = jsonLines([{ id: 'a', text: 'gone' }, { delete: { status: { id_str: 'a' } } }]);
  await textsOf(await open(urlOf(await moodwire(['report', file, '--html']))), 'h1').toEqual(['No posts']);
});
