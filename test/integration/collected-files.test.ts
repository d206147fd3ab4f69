import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { eventually, Moodwire, moodwire, scratchFile } from '../support/cli.js';

const FOLDER = 'test/formats/fixtures';
const CASES = readFileSync(join(FOLDER, 'expected.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const inFolder = (word) => (word.includes('.') ? join(FOLDER, word) : word);

it.each(CASES)('$kind', async ({ args, expect: wanted }) => {
  const { status, stdout, stderr } = await new Moodwire(args.map(inFolder)).exited;
  if (wanted.refused || (wanted.refused_or && status !== 0)) {
    expect([status, stdout, stderr]).toEqual([
      1,
      '',
      expect.stringMatching(/^moodwire: .*(column of text|\.yaml:\d+)/),
    ]);
    return;
  }
  expect(status, stderr).toBe(0);
  const { total, count, dates, text = '', topics, ...fields } = wanted.refused_or ?? wanted;
  if (total) {
    const { positive, neutral, negative, unscored } = JSON.parse(stdout).topics[0];
    return expect(positive + neutral + negative + unscored).toBe(total);
  }
  const records = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  if (count) expect(records).toHaveLength(count);
  if (dates) expect(records.map((record) => record.created_at)).toEqual(dates);
  if (topics) expect(records[0].topics.map(({ topic }) => topic)).toEqual(topics);
  expect(records[0].text.slice(0, text.length)).toBe(text);
  expect(records[0]).toMatchObject(fields);
});

it('says in one line which columns it took for what, and goes on if nobody listens', async () => {
  const path = inFolder('november.csv');
  expect((await new Moodwire(['score', path]).exited).stderr).toBe(
    `moodwire: ${path}: text from "text", id from "id", date from "date"; not found: author, language\n`,
  );
  const report = new Moodwire(['report', path, path]);
  report.process.stderr.destroy();
  expect(await report.exited).toMatchObject({ status: 0, stdout: expect.stringMatching(/all +0 +0 +3/) });
});

it('names a temporary folder that is not there', async () => {
  const { status, stderr } = await new Moodwire(['aspects', inFolder('xlsx.xlsx')], { env: { TMPDIR: '/no/such' } })
    .exited;
  expect([status, stderr]).toEqual([1, expect.stringContaining('/no/such does not exist; set TMPDIR')]);
});

it.each([
  ['reviews.xml', '<?xml version="1.0"?><sentences>', '<sentence id="1"><text>Good</text></sentence>\n'],
  ['frame.json', '{"text":{', '"1":"good",'],
])('refuses %s at a stated size, on a small heap', async (name, opening, part) => {
  const path = scratchFile(name, `${opening}${part.repeat(20e6 / part.length)}"2":"bad"}}`);
  const { status, stderr } = await new Moodwire(['score', path], { env: { NODE_OPTIONS: '--max-old-space-size=128' } })
    .exited;
  expect([status, stderr]).toEqual([1, expect.stringMatching(/is over \d+ MB, the most that is read in one piece/)]);
});

it("counts the rows of files that are run apart, and keeps their links and the user's columns", async () => {
  const data = join(dirname(scratchFile('unused', '')), 'data');
  const [november, december] = [11, 12].map((month) =>
    scratchFile(
      'posts.csv',
      `id,date,text,link,region\n1,2026-${month}-01,Month ${month} was bad,https://a.example/${month},EU\n`,
    ),
  );
  for (const path of [november, december, december])
    await moodwire(['run', path, '--data', data, '--fields', 'region', '--exit-at-end', '--port', 0]);
  const url = await new Moodwire(['dashboard', '--data', data, '--port', 0]).url();
  await eventually(async () => {
    const { posts } = await (await fetch(`${url}/api/posts?from=2026-10-01T00:00:00Z&to=2027-01-01T00:00:00Z`)).json();
    expect(posts).toMatchObject(
      [12, 11].map((month) => ({ url: `https://a.example/${month}`, fields: { region: 'EU' } })),
    );
  });
});
