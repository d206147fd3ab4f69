import { expect, it } from 'vitest';
import { packagePath } from '../../src/package-path.js';
import { demoSource } from '../../src/sources/demo.js';
import { CopyGroups } from '../../src/text/copy-groups.js';
import { fingerprintOf } from '../../src/text/fingerprint.js';
import { Tokenizer } from '../../src/text/tokenizer.js';
import { loadTopicsFile } from '../../src/topics/topics-file.js';
import { seeded } from '../support/api-recount.js';

async function history(cursor) {
  const startMs = Date.now();
  const posts = [];
  for await (const batch of demoSource(seeded(1).random).read(cursor, new AbortController().signal)) {
    for (const { value } of batch.records) posts.push(JSON.parse(value));
    if (Number(batch.cursor) >= startMs) break;
  }
  return posts.map((post) => ({ ...post, ageMinutes: (startMs - Date.parse(post.created_at)) / 60_000 }));
}

it('fills three hours with varied posts, each about one demo topic, and ends in a crisis', async () => {
  const posts = await history(undefined);
  const { matcher, names } = loadTopicsFile(packagePath('topics/demo.yaml'));
  const tokenizer = new Tokenizer();
  const distinct = (field) => new Set(posts.map(field));
  expect(
    distinct((post) =>
      matcher
        .match(tokenizer.tokenize(post.text))
        .map((hit) => hit.topic)
        .join(),
    ),
  ).toEqual(new Set(names));
  expect(posts[0].ageMinutes).toBeCloseTo(180, 0);
  expect(distinct((post) => post.id).size).toBe(posts.length);
  expect(distinct((post) => post.author).size).toBeGreaterThan(5000);
  expect(distinct((post) => post.text).size).toBeGreaterThan(posts.length / 3);
  expect(posts.filter((post) => /[{}|]|undefined/.test(post.text))).toEqual([]);
  const crisis = posts.filter((post) => post.text.includes('#QuillairDown'));
  expect(crisis.length).toBeGreaterThan(200);
  expect(crisis[0].ageMinutes).toBeCloseTo(7, 0);
  expect(distinct((post) => post.lang)).toEqual(new Set(['en', 'es', 'de', 'fr', 'pt']));

  const groups = new CopyGroups();
  const lastMinutes = posts.filter((post) => post.ageMinutes < 5 && post.text.includes('Pennywick'));
  const sizes = [...new Set(lastMinutes.map((post) => groups.add(fingerprintOf(post.text))))].map(({ posts }) => posts);
  const [flood, next] = sizes.sort((a, b) => b - a);
  expect(flood).toBe(80);
  expect(next).toBeLessThan(20);
});

it('goes on from its cursor', async () => {
  expect((await history(String(Date.now() - 300_000)))[0].ageMinutes).toBeCloseTo(5, 0);
});
