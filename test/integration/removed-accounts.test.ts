import { once } from 'node:events';
import { expect, it, onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';
import { eventually, Moodwire, moodwire, scratchFile, scratchFolder } from '../support/cli.js';
import { brokers, hasKafka, kcat, latest, newPrefix } from '../support/kafka.js';

const NOW_MS = Date.now();
const timeOf = (minutesAgo: number) => NOW_MS - minutesAgo * 60_000;

/** Jetstream's two formats. */
const older = (name: string, minutesAgo: number, kind: string, event: object) => ({
  did: `did:plc:${name}`,
  time_us: timeOf(minutesAgo) * 1000,
  kind,
  [kind]: event,
});
const newer = (name: string, minutesAgo: number, kind: string, event: object) => ({
  $type: 'message',
  payload: {
    $type: `network.bsky.jetstream.subscribeEvents#${kind}`,
    did: `did:plc:${name}`,
    time: new Date(timeOf(minutesAgo)).toISOString(),
    ...(kind === 'commit' ? event : { account: event }),
  },
});

function feed(frame: typeof older) {
  const post = (name: string, minutesAgo: number) => {
    const commit = { operation: 'create', collection: 'app.bsky.feed.post', rkey: `k${minutesAgo}` };
    return frame(name, minutesAgo, 'commit', { ...commit, record: { text: `I love it, says ${name}` } });
  };
  const ended = (name: string, status: string) => frame(name, 10, 'account', { active: false, status });
  return [
    ...[5000, 30, 29, 28, 27].flatMap((minutesAgo) => [post('ann', minutesAgo), post('bob', minutesAgo)]),
    ...['anna', 'cat', 'dan'].map((name) => post(name, 20)),
    ...[ended('ann', 'deleted'), ended('bob', 'takendown'), ended('cat', 'deactivated'), ended('dan', 'suspended')],
    frame('bob', 3, 'account', { active: true }),
    post('bob', 2),
  ].map((each) => JSON.stringify(each));
}

const LEFT = ['anna/app.bsky.feed.post/k20', 'bob/app.bsky.feed.post/k2'].map((path) => `at://did:plc:${path}`);
const idsOf = (posts: { id: string }[]) => posts.map(({ id }) => id).sort();

async function runOn(frames: string[], ...words: string[]) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  server.on('connection', (client) => frames.map((frame) => client.send(frame)));
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const source = ['--source', 'bluesky', '--bluesky-url', `ws://127.0.0.1:${server.address().port}`];
  const run = new Moodwire(['run', ...source, '--data', scratchFolder(), '--port', 0, ...words]);
  await eventually(async () => {
    const { posts } = await (await fetch(`${await run.url()}/api/posts?window=all`)).json();
    expect(idsOf(posts)).toEqual(LEFT);
    expect(await run.metric(/^moodwire_topic_posts\{.*window="1h"/)).toBe(LEFT.length);
  });
}

it("takes an inactive account's posts out of an embedded run, however old", () => runOn(feed(older)));

it.runIf(hasKafka)('takes them out of `scored` too', async () => {
  const prefix = newPrefix();
  await runOn(feed(newer), '--brokers', brokers, '--prefix', prefix, '--partitions', '3');
  await eventually(async () => expect(idsOf(latest(await kcat(`${prefix}.scored`)))).toEqual(LEFT));
});

it('leaves them out of an archive that is filled from a file', async () => {
  const data = scratchFolder();
  await moodwire([
    'run',
    scratchFile('feed.jsonl', feed(older).join('\n')),
    '--data',
    data,
    '--port',
    0,
    '--exit-at-end',
  ]);
  expect(JSON.parse(await moodwire(['report', '--data', data, '--json'])).topics[0].posts).toBe(LEFT.length);
});
