import { openAnalyzer } from '../../analysis/open-analyzer.js';
import type { Analysis } from '../../analysis/scored-post.js';
import { InputError } from '../../errors.js';
import { inspect } from '../../log/deployment.js';
import { CHANNELS, topicNames } from '../../log/names.js';
import type { Example } from '../../topics/topics-file.js';
import { defineCommand } from '../command.js';
import { connectKafka, type KafkaValues, securityOf } from '../connect-kafka.js';
import { checkFeed, checkKafkaTopic } from '../running/feed.js';
import { ALL_SETTINGS } from '../settings/index.js';
import { type Option, variableName } from '../settings/option.js';
import { streamingOf } from '../settings/processing.js';
import { checkWebhooks } from '../settings/webhooks.js';
import { createLogger } from '../terminal/logger.js';
import { print, printable, remark } from '../terminal/terminal.js';

function faultOf({ label, topic }: Example, analysis: Analysis): string | undefined {
  const verdict = topic === undefined ? analysis : analysis.topics.find((entry) => entry.topic === topic);
  if (!verdict) return `does not match the query of "${topic}"`;
  return verdict.label === label ? undefined : `is ${verdict.label}, not ${label}`;
}

/** Only worth a warning: Kubernetes and the tests set variables that start the same way. */
function unknownVariables(): string[] {
  const known = Object.entries<Option<unknown>>(ALL_SETTINGS).flatMap(([name, { secret }]) =>
    secret ? [name, `${name}File`] : name,
  );
  const variables = new Set(['config', ...known].map(variableName));
  return Object.keys(process.env).filter((name) => /^MOODWIRE_(?!TEST_|CORPORA)/.test(name) && !variables.has(name));
}

async function checkCluster(values: KafkaValues & { sourceTopic?: string }): Promise<void> {
  const log = await connectKafka(values, await createLogger('silent'));
  const names = topicNames(values.prefix);
  const { partitions } = await inspect(log.admin, names);
  if (values.sourceTopic) await checkKafkaTopic(log, values.sourceTopic);
  await print(`cluster: reached at ${values.brokers}\n`);
  for (const channel of CHANNELS) {
    const count = partitions[channel];
    await print(`  ${names[channel]}: ${count ? `partitions ${count}` : 'missing; `run` will create it'}\n`);
  }
  await log.close();
}

export default defineCommand({
  settings: ALL_SETTINGS,
  flags: {},
  examples: ['moodwire check --topics brands.yaml', 'moodwire check --config moodwire.yaml --brokers localhost:9092'],
  async run(_, values) {
    streamingOf(values);
    securityOf(values);
    if (values.source) await checkFeed(values.source, values, await createLogger('silent'));
    if (values.targetModel)
      (await import('../../aspects/targets/target-tagger.js')).loadTargetModel(values.targetModel);
    const analyzer = await openAnalyzer(values);
    checkWebhooks(values, analyzer.topics?.alerts);
    for (const name of unknownVariables()) remark(`${name} is set, but is no setting`);
    await print(`settings: valid\nmodel: ${printable(values.model)} loads\n`);
    if (analyzer.topics) {
      const { names, examples = [] } = analyzer.topics;
      const analyses = await analyzer.analyzeBatch(examples);
      const faults = examples.flatMap((example, index) => {
        const fault = faultOf(example, analyses[index]);
        return fault ? `${values.topics}:${example.line}: the example "${example.text}" ${fault}` : [];
      });
      for (const fault of faults) process.stderr.write(`${printable(fault)}\n`);
      if (faults.length > 0) throw new InputError(`${faults.length} of ${examples.length} examples failed`);
      await print(`topics: ${names.length} valid, examples passed: ${examples.length}\n`);
    }
    if (values.brokers) await checkCluster(values);
  },
});
