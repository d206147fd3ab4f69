import { Archive } from '../../archive/archive.js';
import { type Erased, eraseAuthor } from '../../archive/erase-author.js';
import { UsageError } from '../../errors.js';
import { topicNames } from '../../log/names.js';
import { openEmbeddedWorkspace } from '../../workspace/open-workspace.js';
import { ReviewBook } from '../../workspace/review-book.js';
import { defineCommand } from '../command.js';
import { connectKafka } from '../connect-kafka.js';
import { checkKafkaTopic } from '../running/feed.js';
import { StoredArchive } from '../running/stored-archive.js';
import type { Values } from '../settings/option.js';
import { placeSettings as settings } from '../settings/place.js';
import { createLogger } from '../terminal/logger.js';
import { print } from '../terminal/terminal.js';

async function erase(author: string, values: Values<typeof settings>): Promise<Erased> {
  const logger = await createLogger('warn');
  if (values.brokers) {
    const [log, names] = [await connectKafka(values, logger), topicNames(values.prefix)];
    return checkKafkaTopic(log, names.posts)
      .then(() => eraseAuthor(author, { kafka: { log, names } }))
      .finally(() => log.close());
  }
  if (!values.data) throw new UsageError('give --brokers, or --data with the folder of an archive');
  const stored = new StoredArchive(await Archive.open(values.data), { maxBytes: Number.POSITIVE_INFINITY }, logger);
  const workspace = await openEmbeddedWorkspace(values.data, logger);
  stored.archive.reviews = new ReviewBook(workspace);
  return stored.erase(author).finally(() => stored.close().then(() => workspace.close()));
}

export default defineCommand({
  operands: '<AUTHOR>',
  settings,
  flags: {},
  examples: ['moodwire erase @someone --data archive', 'moodwire erase @someone --brokers kafka:9092'],
  async run([author], values) {
    const { posts, done, notice } = await erase(author, values);
    const outcome = done
      ? `Posts erased: ${posts}.`
      : "The author's posts will leave each archive once a processor has passed this on.";
    await print(`${outcome} ${notice}\n`);
  },
});
