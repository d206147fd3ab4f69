import { knowing, TOPICS } from '../../src/archive/known-topics.js';
import { ReviewBook } from '../../src/workspace/review-book.js';
import { team } from './team.js';

/** The team's server, with an archive that knows its topics. Posts name those by their ids. */
export async function teamWith(posts: object[]) {
  const server = await team();
  server.archive.reviews = new ReviewBook(server.workspace);
  server.writer.setState(TOPICS, JSON.stringify(knowing(server.workspace.topics)));
  await server.keep(posts);
  await server.writer.revise(async () => undefined);
  return server;
}
