import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openAnalyzer } from '../../src/analysis/open-analyzer.js';
import { withFileSpans } from '../../src/archive/file-spans.js';
import { FileRun } from '../../src/batch/file-run.js';
import { LatestPosts } from '../../src/batch/latest-posts.js';
import { SortedCorpus } from '../../src/batch/sorted-corpus.js';
import { totalsOf } from '../../src/batch/totals.js';
import { readFiles } from '../../src/formats/read-files.js';
import { newArchive } from '../archive/support.js';
import { seeded } from '../support/api-recount.js';
import { moodwire, scratchFile, scratchFolder } from '../support/cli.js';

const topics = scratchFile(
  'topics.yaml',
  'topics:\n  - {name: acme, query: acme}\n  - {name: zenith, query: zenith}\n',
);
const SAYINGS = ['I love', 'I hate', 'so tired of', 'thanks a lot', 'waiting for'];
const MONTHS = [Date.UTC(2015, 1, 20), Date.UTC(2015, 3, 10)];
const MARCH = 'from=2015-03-01&to=2015-04-01';

/** Exports of February and of April that overlap, with edits and deletes in any of them, twins with no id, and long posts. */
function madeUpFiles(seed: number, count: number) {
  const { random, below, pick } = seeded(seed);
  const filler = (words: number) => Array.from({ length: words }, () => below(1e9).toString(36)).join(' ');
  const text = () => `${pick(SAYINGS)} ${pick(['acme', 'zenith', 'rain'])} ${filler(random() < 0.05 ? 1500 : 1)}`;
  const files = Array.from({ length: count }, () => []);
  for (let at = 0; at < 200; at++) {
    const atMs = MONTHS[at % 2] + below(3 * 86_400) * 1000;
    const post = {
      id: `${7e14 + at}`,
      created_at: new Date(atMs).toISOString(),
      author: `user${below(20)}`,
      text: text(),
    };
    const spread = (...rows: object[]) => {
      for (let copies = 1 + below(2); copies > 0; copies--) pick(files).push(...rows);
    };
    if (random() < 0.15) {
      const { id, ...row } = post;
      spread(...Array(1 + below(2)).fill(row));
      continue;
    }
    spread(post);
    for (let edits = random() < 0.3 ? 1 + below(2) : 0; edits > 0; edits--)
      spread({ ...post, text: text(), edited_at: new Date(atMs + edits * 60_000).toISOString() });
    if (random() < 0.15) spread({ id: post.id, deleted: true });
  }
  const folder = scratchFolder();
  const paths = files.map((rows, at) => {
    writeFileSync(join(folder, `${at}.jsonl`), rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
    return join(folder, `${at}.jsonl`);
  });
  /** Every file in a random order, two of them twice, and some together. */
  const runs = () => {
    const left = [...paths, pick(paths), pick(paths)];
    const taken = [];
    while (left.length > 0)
      taken.push([...new Set([0, 1].slice(below(2)).flatMap(() => left.splice(below(left.length), 1)))]);
    return taken;
  };
  return { paths, runs };
}

const figuresOf = (rows) =>
  Object.fromEntries(
    rows.map(({ topic, positive, neutral, negative, unscored, net, mean }) => [
      topic,
      { positive, neutral, negative, unscored, net, mean },
    ]),
  );

async function runInto(options: Parameters<typeof newArchive>[0], paths: string[], analyzer, tidyMs: number) {
  const { writer, close } = await newArchive(options);
  const corpus = new SortedCorpus();
  for await (const rows of withFileSpans(readFiles(paths, {}), (spans) => writer.extent.limitTo(spans)))
    for (const row of rows) corpus.add(row);
  const run = new FileRun({ analyzer, writesScored: true });
  await run.add(Array.from(corpus.entries(), (entry) => entry.decoded()));
  corpus.close();
  writer.add(run.task.drain().scored);
  writer.extent.reach(Number.POSITIVE_INFINITY);
  await close(tidyMs);
}

it.each([1, 2])("gives the answers of `report`, whatever the files' order and the room (seed %i)", async (seed) => {
  const analyzer = await openAnalyzer({ topics, model: 'learned' });
  const { paths, runs } = madeUpFiles(seed, 4);
  const report = figuresOf((await totalsOf(readFiles(paths, {}), analyzer)).topics);
  const latest = new LatestPosts();
  for await (const rows of readFiles(paths, {})) for (const row of rows) latest.add(row, Date.now());
  const texts = Object.fromEntries(Array.from(latest.posts(), ({ id, text }) => [id, text]));
  latest.close();

  const coverages = [];
  for (const maxBytes of [1e10, 25_000]) {
    const options = { folder: scratchFolder(), maxBytes };
    // Some runs are stopped, and leave all that they took in the journal.
    for (const [at, files] of runs().entries()) await runInto(options, files, analyzer, at % 3 === 2 ? 0 : 60_000);
    const { json, archive } = await newArchive(options);
    const { all, topics } = await json('/api/topics?window=all');
    expect(figuresOf([all, ...topics])).toEqual(report);
    const { posts } = await json('/api/posts?window=all&limit=1000');
    const kept = Object.fromEntries(posts.map(({ id, text }) => [id, text]));
    expect(texts).toMatchObject(kept);
    expect(posts.length === all.posts).toBe(maxBytes === 1e10);
    expect((await json(`/api/topics?${MARCH}`)).all.coverage).toBe('none');
    coverages.push(archive.history.covered);
  }
  expect(coverages[1]).toEqual(coverages[0]);
});

it('does so through the commands', async () => {
  const [{ paths }, data] = [madeUpFiles(3, 3), scratchFolder()];
  for (const files of [paths.slice(0, 1), paths.slice(1), paths.slice(0, 1)])
    await moodwire(['run', ...files, '--topics', topics, '--data', data, '--port', 0, '--exit-at-end']);
  const report = async (...words: string[]) => JSON.parse(await moodwire(['report', ...words, '--json'])).topics;
  expect(figuresOf(await report('--data', data))).toEqual(figuresOf(await report(...paths, '--topics', topics)));
  expect((await report('--data', data, '--from', '2015-03-01', '--to', '2015-04-01'))[0].coverage).toBe('none');
});
