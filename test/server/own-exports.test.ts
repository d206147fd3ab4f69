import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CSV_HEADER, csvRows } from '../../src/batch/scored-csv.js';
import { readFiles } from '../../src/formats/read-files.js';
import { scoredPost } from '../../src/task/scored-record.js';
import { newFolder, post } from '../archive/support.js';
import { serve } from './support.js';

const TEXTS = [
  '@united lost my bag',
  "'@united: we care' sure you do",
  "''=1+1",
  ' -5 stars, "really";\nnever again',
  String.raw`C:\new \n\n <U+0041> \u0041 &amp;`,
  "'tis fine",
];
const TOPIC = '+United';
const reviewed = [{ topic: TOPIC, label: 'negative', model_label: 'neutral', model_score: 0, random: true }];
const POSTS = TEXTS.map((text, at) =>
  post(at, 'negative', TOPIC, {
    id: at === 0 ? '-Ab3' : String(at),
    text,
    label: 'neutral',
    author: `@a${at}`,
    followers: at,
    reviewed,
    edited_at: at === 1 ? '2009-06-02T00:00:00.000Z' : undefined,
    fields: { region: '=emea', text: 'own', fulltext: 'another' },
  }),
);
const ORIGINALS = POSTS.map(({ id, text, author, followers, fields, created_at, edited_at }) => ({
  ...{ id, text, author, followers, fields },
  createdAtMs: Date.parse(created_at),
  editedAtMs: edited_at && Date.parse(edited_at),
}));

async function readBack(name: string, content: string | Buffer, options = {}) {
  const path = join(newFolder(), name);
  writeFileSync(path, content);
  const rows = [];
  for await (const batch of readFiles([path], options)) rows.push(...batch);
  return rows;
}

async function exported(path: string) {
  const { url, keep } = await serve();
  await keep(POSTS);
  return Buffer.from(await (await fetch(url + path)).arrayBuffer());
}

describe("moodwire's own files read back as what they were", () => {
  it.each(['csv', 'jsonl', 'parquet'])('posts as %s, with their reviews and own columns', async (format) => {
    const rows = await readBack(`posts.${format}`, await exported(`/api/posts?sort=time&format=${format}`));
    const reviews = [{ topic: TOPIC, label: 'negative', random: true }];
    expect(rows).toMatchObject(ORIGINALS.map((original) => ({ post: { ...original, reviews } })));
  });

  it.each(['csv', 'jsonl'])('reviews as %s', async (format) => {
    const content = await exported(`/api/reviews?format=${format}`);
    const rows = await readBack(`reviews.${format}`, content, { needsLabels: true });
    expect(rows).toMatchObject(POSTS.map(({ id, text }) => ({ post: { id, text }, label: 'negative', topic: TOPIC })));
  });

  it("the rows of `score --csv`, each with its topic's label", async () => {
    const content =
      CSV_HEADER + csvRows(ORIGINALS.map((original, at) => scoredPost(original, POSTS[at], original.id, 0)));
    const rows = await readBack('scored.csv', content, { needsLabels: true });
    expect(rows).toMatchObject(ORIGINALS.map((original) => ({ post: original, label: 'negative', topic: TOPIC })));
  });

  it('reviews whose columns a spreadsheet has moved and renamed', async () => {
    const content = "Label;Random;Model Label;Text;ID\nnegative;TRUE;neutral;'@united no;1\n";
    expect(await readBack('moved.csv', content)).toMatchObject([{ post: { id: '1', text: '@united no' } }]);
  });

  it("leaves the apostrophes of another's file alone", async () => {
    const [row] = await readBack('other.csv', `id,text,reviewed\n1,${TEXTS[1]},true\n`);
    expect(row.post).toMatchObject({ text: TEXTS[1], reviews: undefined });
  });
});
