import { describe, expect, it } from 'vitest';
import type { ScoredRecord } from '../../src/task/scored-record.js';
import { seeded } from '../support/api-recount.js';
import { eventually, Moodwire, moodwire, scratchFile, scratchFolder } from '../support/cli.js';
import { brokers, hasKafka, newPrefix } from '../support/kafka.js';
import { asFile, IS_FULL_SIZE } from '../support/scenario.js';

const SEEDS = IS_FULL_SIZE ? [1, 2, 3, 4, 5, 6] : [1];
const [FILES, POSTS_A_FILE, RUNS, STEPS_A_RUN] = [3, 150, IS_FULL_SIZE ? 10 : 4, 7];
const BRANDS = ['acme', 'zenith', 'globex', 'initech'];
const SAYINGS = [
  'lost my bag, awful',
  'has a great crew',
  'is not bad',
  'is late again',
  'seat was sick',
  'opens at 9',
];
const LABELS = ['positive', 'neutral', 'negative', 'irrelevant', null];

async function call(server: Moodwire, path: string, method = 'GET', body?: object) {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(`${await server.url()}/api/${path}`, { method, headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${method} ${path} ${JSON.stringify(body)}: ${await response.text()}`);
  return response.json();
}

/** Every post, and the figures that come from totals and tallies. */
async function answersOf(server: Moodwire) {
  const { all, topics } = await call(server, 'topics?window=all');
  const summaries = [];
  for (const { topic } of [all, ...topics]) {
    const { examples, ...summary } = await call(server, `summary?window=all&topic=${topic}`);
    summaries.push(summary);
  }
  return { posts: (await call(server, 'posts?limit=1000')).posts, summaries };
}

function scriptOf(seed: number) {
  const { random, pick } = seeded(seed * 7919);
  const clause = () => `${pick([...BRANDS, 'today'])} ${pick(SAYINGS)}`;
  const posts = Array.from({ length: FILES * POSTS_A_FILE }, (_, at) => ({
    id: `p${at}`,
    created_at: new Date(Date.UTC(2020, 0, 1, 0, at)).toISOString(),
    text: random() < 0.3 ? `${clause()} but ${clause()}` : clause(),
  }));
  const query = () => pick([pick(BRANDS), `${pick(BRANDS)} OR ${pick(BRANDS)}`, `${pick(BRANDS)} -bag`, 'crew']);
  const phrases = ['late', 'opens', 'great crew', 'awful'];
  let made = 0;

  async function review(server: Moodwire) {
    const { id, topics } = pick<ScoredRecord>((await call(server, 'posts?limit=1000')).posts);
    const { topic } = pick([...topics, { topic: 'all' }]);
    const label = pick(topic === 'all' ? LABELS.filter((one) => one !== 'irrelevant') : LABELS);
    // The post may have left the topic since it was read.
    await call(server, 'reviews', 'POST', { id, topic, label }).catch((error) =>
      expect(error.message).toMatch(/topic/),
    );
  }

  async function step(server: Moodwire) {
    const { topics } = await call(server, 'workspace');
    const add = (path: string, entry: object) => call(server, `workspace/${path}`, 'POST', entry);
    const change = (method: string, keys?: object) =>
      call(server, `workspace/topics/${pick<{ id: string }>(topics).id}`, method, keys);
    const addTopic = () =>
      add('topics', { name: `topic${made++}`, query: query(), group: pick([undefined, 'rivals']) });
    if (topics.length < 2) return addTopic();
    const steps = [
      addTopic,
      () => change('PATCH', { query: query() }),
      () => change('PATCH', { name: `renamed${made++}` }),
      () => change('PATCH', { group: pick(['rivals', 'others']), overrides: { sick: pick([0.7, -0.7]) } }),
      () => change('DELETE'),
      () => add('aspects', { name: `aspect${made++}`, words: [pick(['bag', 'crew', 'seat'])] }),
      () => add('overrides', { phrase: phrases.pop() ?? `word${made++}`, score: pick([0.7, -0.7]) }),
      ...[review, review, review].map((act) => () => act(server)),
    ];
    return pick(steps)();
  }
  return { posts, step, pick };
}

describe.each([
  ['embedded', false],
  ['on Kafka', true],
])('%s', (_, isOnKafka) => {
  it.runIf(hasKafka || !isOnKafka).each(SEEDS)(
    'equals a fresh archive after topic edits, model changes, reviews, reruns and kills (seed %i)',
    async (seed) => {
      const { posts, step, pick } = scriptOf(seed + Number(isOnKafka) * 100);
      const kafka = isOnKafka ? ['--brokers', brokers, '--prefix', newPrefix(), '--group-timeout', '4s'] : [];
      const [data, freshData] = [scratchFolder(), scratchFolder()];
      const place = [...kafka, '--data', data];
      const files: string[] = [];
      for (let run = 0; run < RUNS; run++) {
        if (run < FILES) files.push(asFile(posts.slice(run * POSTS_A_FILE, (run + 1) * POSTS_A_FILE)));
        const model = [['--model', 'classic'], pick([[], ['--model', 'learned']])][(run + seed) % 2];
        const words = ['run', files[run] ?? pick(files), ...place, ...model, '--partitions', 2, '--port', 0];
        const server = await new Moodwire(words).ready();
        await eventually(async () =>
          expect((await call(server, 'posts?limit=0')).total).toBe(files.length * POSTS_A_FILE),
        );
        for (let count = 0; count < STEPS_A_RUN; count++) await step(server);
        await server.stop(pick(['SIGKILL', 'SIGKILL', 'SIGTERM']));
      }
      // With one post to score, all else that it does is what the kills left undone.
      await moodwire(['run', asFile(posts.slice(-1)), ...place, '--partitions', 2, '--exit-at-end', '--port', 0]);

      const backup = await moodwire(['workspace', 'export', ...(isOnKafka ? kafka : place)]);
      const decisions = scratchFile('workspace.yaml', backup);
      await moodwire(['workspace', 'import', decisions, '--data', freshData]);
      await moodwire(['run', asFile(posts), '--data', freshData, '--exit-at-end', '--port', 0]);
      const [steered, fresh] = [place, ['--data', freshData]].map(
        (words) => new Moodwire(['dashboard', ...words, '--port', 0]),
      );
      const answers = await answersOf(await steered.ready());
      expect(answers).toEqual(await answersOf(fresh));
      expect(answers.posts.filter(({ reviewed }) => reviewed).length).toBeGreaterThan(0);
    },
  );
});
