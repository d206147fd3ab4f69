import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Moodwire, moodwire, scratchFile } from '../support/cli.js';

const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const reviews = scratchFile(
  'reviews.jsonl',
  jsonLines(['The lid is awful \u001b[31m.', 'Terrible lid. The handle is great.'].map((text) => ({ text }))),
);

it('prints a table with bars and harmless quotes', async () => {
  const output = await moodwire(['aspects', reviews]);
  expect(output).toContain('Most blamed:  lid (2)\nMost praised: handle (1)');
  expect(output).toMatch(/^lid +2 +0 +0 {2}█{24}$/m);
  expect(output).not.toContain('\u001b');
});

it('prints JSON, most mentioned first', async () => {
  const { aspects } = JSON.parse(await moodwire(['aspects', reviews, '--json', '--top', 1]));
  expect(aspects).toMatchObject([
    { aspect: 'lid', positive: 0, neutral: 0, negative: 2, examples: expect.arrayContaining(['Terrible lid.']) },
  ]);
});

it('counts a repeat once, an edit in place of its post, and a deleted post not at all', async () => {
  const deletion = (id) => ({ delete: { status: { id_str: id } } });
  const standing = [
    { text: 'The handle is great.' },
    { text: 'The handle is great.' },
    { id: '1', text: 'The lid is great.' },
    { id: '2', text: 'The lid is lovely.', edited_at: '2020-01-02T00:00:00Z' },
  ];
  const history = [
    deletion('3'),
    { id: '2', text: 'The lid is awful.' },
    { id: '4', text: 'The strap is awful.' },
    { id: '4', text: 'The strap is terrible.' },
    ...standing,
    standing[2],
    { id: '2', text: 'The lid is awful.' },
    { id: '3', text: 'The battery is awful.' },
    deletion('4'),
  ];
  const aspectsOf = async (rows) => JSON.parse(await moodwire(['aspects', '-', '--json'], { input: jsonLines(rows) }));
  const found = await aspectsOf(history);
  expect(found.posts).toBe(4);
  expect(found).toEqual(await aspectsOf(standing));
});

it("trains on a user's annotations, and then finds and evaluates their aspects", async () => {
  const texts = [
    'the dragon is great',
    'I hate the dragon',
    'what a lovely dragon',
    'my dragon is awful',
    'that dragon was so boring',
  ];
  const annotations = scratchFile(
    'own.jsonl',
    jsonLines(texts.map((text) => ({ text, aspects: [{ term: 'dragon' }] }))),
  );
  const model = scratchFile('targets.bin', '');
  await moodwire(['train', annotations, '--targets', '--out', model]);
  const { files } = JSON.parse(await moodwire(['eval', annotations, '--target-model', model, '--json']));
  expect(files).toMatchObject([
    { sentences: 5, targets: { f1: 1 }, discovery: { recall: 1 }, polarity: { accuracy: null } },
  ]);
});

it('proposes words in the notation of lexicons/', async () => {
  const out = scratchFile('proposed.txt', '');
  await moodwire(['train', '-', '--propose-words', '--out', out], {
    input: 'The dough is great and pillowy.\n'.repeat(5),
  });
  expect(readFileSync(out, 'utf8')).toMatch(/\[\+1\]\n# uses 5.*\npillowy\n\n\[-1\]/);
});

it.each([
  [
    ['aspects', reviews, '--target-model', scratchFile('new.bin', 'moodwire model\n{"version":3}\n')],
    'upgrade moodwire',
  ],
  [['aspects', reviews, '--target-model', reviews], 'not made by `moodwire train`'],
  [['train', reviews, '--targets', '--out', scratchFile('none.bin', '')], 'has no aspect annotations'],
])('refuses a wrong file in one line: %#', async (words, message) => {
  const { status, stderr } = await new Moodwire(words).exited;
  expect([status, stderr.trim().split('\n')]).toEqual([1, [expect.stringContaining(message)]]);
});
