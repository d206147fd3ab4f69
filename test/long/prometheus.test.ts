import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { dirname, resolve } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { eventually, Moodwire, scratchFile } from '../support/cli.js';
import { brokers, hasKafka, newPrefix } from '../support/kafka.js';
import { hasProgram } from '../support/requirements.js';

const TOPICS = `topics:
  - { name: acme, query: acme }
  - { name: zenith, query: zenith }
  - { name: campaign, query: zenith, group: campaigns }
alerts:
  - { kind: threshold, name: angry, net_below: -0.2 }
  - { kind: dead_feed, after: 5s }`;
const VARIABLES = { $job: 'moodwire', $window: '1h', $topic: '.*', $__rate_interval: '10m' };

const positive = expect.toSatisfy((value) => value > 0);
const between = (low: number, high: number) => expect.toSatisfy((value) => value >= low && value <= high);
const near = (value: number) => expect.closeTo(value, 5);
const QUANTILES = { p50: between(0.0001, 60), p99: between(0.0001, 300) };
const NETS = { acme: near(-50), zenith: 100, campaign: 100, all: 0 };

/** By panel title and legend. Acme has 20 good and 60 bad posts and Zenith 40 good ones, whatever the replica count. */
const expectedPanels = (instances: string[]) => ({
  'Net sentiment, last $window': NETS,
  'Alerts firing': { 'acme: angry': 1, 'all: dead_feed': 1 },
  'Net sentiment': NETS,
  'Posts in the last $window': { acme: 80, zenith: 40, campaign: 40, all: 120 },
  'Share of voice': { acme: near(2 / 3), zenith: near(1 / 3), campaign: 1 },
  'Negative share': { acme: 0.75, zenith: 0, campaign: 0, all: 0.5 },
  'Margin of error': { acme: between(18, 20), zenith: between(5, 10), campaign: between(5, 10), all: between(17, 19) },
  'Distinct authors': {
    acme: between(70, 80),
    zenith: between(35, 40),
    campaign: between(35, 40),
    all: between(105, 120),
  },
  'Replicas ready': { '': 2 },
  Publishers: { '': 1 },
  'Posts waiting': { '': 0 },
  'Windows behind the clock': { '': between(170, 300) },
  'Posts scored a second': { positive, negative: positive, neutral: 0, unscored: 0 },
  'Lag by partition': { 0: 0, 1: 0 },
  'Arrival to commit': QUANTILES,
  'Commit time': QUANTILES,
  'Records not counted, a second': {
    'rejected: bad_text': positive,
    'skipped: repeat': positive,
    'excluded: future': positive,
  },
  Failures: { 'failed tasks': between(0, 10), 'expired records': 0 },
  'CPU cores': Object.fromEntries(instances.map((instance) => [instance, positive])),
  Memory: Object.fromEntries(instances.map((instance) => [instance, between(2e7, 1e9)])),
});

function sendPosts(prefix: string, round: number, agoMs: number) {
  const created_at = new Date(Date.now() - agoMs).toISOString();
  // Too short to be taken for copies of one text, which would fire no alert.
  const texts = [
    ...Array(10).fill('acme is wonderful :)'),
    ...Array(30).fill('acme is terrible :('),
    ...Array(20).fill('zenith is wonderful :)'),
  ];
  const posts = texts.map((text, index) => ({
    id: `${round}-${index}`,
    author: `u${round}-${index}`,
    text,
    created_at,
  }));
  // Enough of each kind to reach both replicas in both rounds.
  const others = Array.from({ length: 12 }, (_, index) => [
    { id: `${round}-broken-${index}`, text: 5 },
    posts[index],
    { ...posts[0], id: `${round}-future-${index}`, created_at: '2099-01-01T00:00:00Z' },
  ]);
  const input = [...posts, ...others.flat()].map((post) => `${post.id}|${JSON.stringify(post)}\n`).join('');
  execFileSync('kcat', ['-P', '-b', brokers, '-t', `${prefix}.posts`, '-K|', '-X', 'partitioner=murmur2_random'], {
    input,
  });
}

async function startPrometheus(targets: string[]) {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const address = `127.0.0.1:${(probe.address() as AddressInfo).port}`;
  probe.close();
  const config = {
    global: { scrape_interval: '1s', evaluation_interval: '1s' },
    rule_files: [resolve('deploy/prometheus/rules.yml')],
    scrape_configs: [{ job_name: 'moodwire', static_configs: [{ targets }] }],
  };
  const path = scratchFile('prometheus.yml', JSON.stringify(config));
  const flags = [
    `--config.file=${path}`,
    `--storage.tsdb.path=${dirname(path)}/data`,
    `--web.listen-address=${address}`,
  ];
  const child = spawn('prometheus', flags, { stdio: 'ignore' });
  onTestFinished(() => void child.kill('SIGKILL'));
  /** The results of a Grafana query, by their legends. */
  return async (expr: string, legend = '') => {
    const query = expr.replace(/\$\w+/g, (name) => VARIABLES[name]);
    const { data } = await (await fetch(`http://${address}/api/v1/query?${new URLSearchParams({ query })}`)).json();
    const entries = data.result.map(({ metric, value }) => [
      legend.replace(/{{(\w+)}}/g, (_, name) => metric[name]),
      Number(value[1]),
    ]);
    const results = Object.fromEntries(entries);
    expect(Object.keys(results), `one series a legend in ${query}`).toHaveLength(entries.length);
    return results;
  };
}

it.skipIf(!hasKafka || !hasProgram('prometheus') || !hasProgram('promtool'))(
  'Prometheus scrapes two replicas, and every Grafana query gives the figures of one deployment',
  async () => {
    const prefix = newPrefix();
    const words = ['run', '--brokers', brokers, '--prefix', prefix, '--partitions', 2, '--port', 0];
    const topics = scratchFile('topics.yaml', TOPICS);
    const replicas = [
      await new Moodwire([...words, '--topics', topics]).ready(),
      new Moodwire([...words, '--topics', topics]),
    ];
    const urls = await Promise.all(replicas.map((replica) => replica.url()));
    const instances = urls.map((url) => new URL(url).host);
    const query = await startPrometheus(instances);
    const until = (expr: string, value: number) =>
      eventually(async () => expect(await query(expr)).toEqual({ '': value }));
    await until('count(count by (instance) (moodwire_consumer_lag) == 1)', 2);

    // A rate needs a scrape between two rounds.
    sendPosts(prefix, 1, 240_000);
    await until('sum(moodwire_posts_total)', 72);
    sendPosts(prefix, 2, 180_000);
    await until('sum(moodwire_posts_total)', 144);
    await until('count(moodwire_topic_net{topic="acme", window="1h"} == -0.5)', 2);

    const dashboards = ['brands', 'operations'].map((name) =>
      JSON.parse(readFileSync(`deploy/grafana/dashboards/${name}.json`, 'utf8')),
    );
    await eventually(async () => {
      const panels = {};
      for (const { title, targets } of dashboards.flatMap((dashboard) => dashboard.panels)) {
        for (const { expr, legendFormat } of targets)
          panels[title] = { ...panels[title], ...(await query(expr, legendFormat)) };
      }
      expect(panels).toEqual(expectedPanels(instances));
    });

    const [{ expr, titleFormat }] = dashboards[0].annotations.list;
    expect(await query(expr, titleFormat)).toEqual({ 'acme: angry': 1, 'all: dead_feed': 1 });
    const choices = { job: ['moodwire'], window: ['1h', '24h', '5m'], topic: ['acme', 'all', 'campaign', 'zenith'] };
    for (const variable of dashboards
      .flatMap(({ templating }) => templating.list)
      .filter(({ type }) => type === 'query')) {
      const [, selector, label] = /^label_values\((.+), (\w+)\)$/.exec(variable.query);
      const values = await query(`count by (${label}) (${selector})`, `{{${label}}}`);
      expect(Object.keys(values).sort()).toEqual(choices[variable.name]);
    }

    const grafanaRules = {};
    for (const { title, data } of parse(readFileSync('deploy/grafana/provisioning/alerting/rules.yaml', 'utf8'))
      .groups[0].rules)
      grafanaRules[title] = Object.values(await query(data[0].model.expr));
    expect(grafanaRules).toEqual({
      'Topic alert': [1],
      'Dead feed': [1],
      'Nothing is published': [1],
      'Falling behind': [0],
    });
    await eventually(async () =>
      expect(await query('ALERTS{alertstate="firing"}', '{{alertname}}')).toEqual({
        MoodwireTopicAlert: 1,
        MoodwireDeadFeed: 1,
      }),
    );
    for (const url of urls)
      execFileSync('promtool', ['check', 'metrics'], { input: await (await fetch(`${url}/metrics`)).text() });
  },
);
