import { expect } from 'vitest';
import { eventually, Moodwire, scratchFile } from './cli.js';

const TEXTS = [
  'the seat is wonderful, I love it',
  'my bag is lost, terrible',
  'the seat was awful and my bag was terrible',
  'the crew was great',
  'boarding at gate four',
];
const ODD_TEXTS = { 24: '#acme 123', 49: 'acme perdió mi maleta y nadie me responde' };
const FIRST_MS = Date.parse('2015-10-12T00:00:00Z');
const EVERY_MS = 20 * 60_000;

/** Two weeks, up to 23:41 on the Sunday on which London's clocks went back. Every eleventh post has no region. */
const posts = Array.from({ length: 14 * 72 }, (_, at) => ({
  id: `p${at}`,
  text: ODD_TEXTS[at % 50] ?? `${at % 3 ? 'acme' : 'globex'} ${TEXTS[(at > 504 && at % 2 ? 1 : at) % 5]} ${at}`,
  author: `author${at % 7}`,
  followers: (at * 37) % 1009,
  engagement: (at * 53) % 1013,
  created_at: new Date(FIRST_MS + at * EVERY_MS),
  fields: at % 11 ? { region: at % 4 ? 'EMEA' : 'North America' } : undefined,
}));

/** A server on made-up posts. `about` gives a topic's, as `moodwire score` has them, each with its label towards it. */
export async function serveTwoBrands() {
  const topics = 'topics: [{ name: Acme, query: acme }, { name: Globex, query: globex }]';
  const args = [scratchFile('posts.jsonl', posts.map((post) => JSON.stringify(post)).join('\n'))];
  args.push('--topics', scratchFile('topics.yaml', topics));
  const server = new Moodwire(['run', ...args, '--port', 0], { outlivesTest: true });
  const url = await server.url();
  await eventually(async () => expect((await (await fetch(`${url}/api/posts`)).json()).total).toBe(posts.length));
  const { stdout } = await new Moodwire(['score', ...args], { outlivesTest: true }).exited;
  const scored = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const about = (name: string) =>
    scored.flatMap((post) =>
      post.topics.filter(({ topic }) => topic === name).map(({ label }) => ({ ...post, label })),
    );
  return { server, url, about };
}
