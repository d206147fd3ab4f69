import type { EarlierTopic } from '../workspace/provision.js';
import type { Archive } from './archive.js';
import { idOf, topicsIn } from './known-topics.js';
import { sql } from './store/sql.js';

/** What an archive that has no workspace yet was made with: its topics, and the name of its latest model. */
export async function beforeWorkspace(archive: Archive): Promise<{ topics: EarlierTopic[]; model?: string }> {
  const [{ model }] = await archive.read((snapshot) =>
    snapshot.rows<{ model: string | null }>(
      sql`SELECT arg_max(model, serial) AS model FROM ${snapshot.posts(snapshot.manifest.segments.slice(-1))}`,
    ),
  );
  const topics = topicsIn(archive.state).map((topic) => ({ id: idOf(topic), definition: topic.definition }));
  return { topics, model: model ?? undefined };
}
