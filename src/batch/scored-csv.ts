import type { ScoredPost } from '../analysis/scored-post.js';
import { POINTER_FIELDS } from '../formats/post.js';
import { csvLines } from '../formats/tables/csv-lines.js';
import type { TopicVerdict } from '../scoring/verdict.js';

type Cell = string | number | boolean | null | undefined;

/** A terminal would obey these. */
const CONTROLS = /[^\P{Cc}\t\r\n]/gu;

const COLUMNS: Record<string, (post: ScoredPost, topic: TopicVerdict | undefined) => Cell> = {
  id: ({ id }) => id,
  created_at: ({ createdAtMs }) => new Date(createdAtMs).toISOString(),
  author: ({ post }) => post.author,
  text: ({ post }) => post.text,
  label: ({ analysis }) => analysis.label,
  score: ({ analysis }) => analysis.score,
  topic: (_, verdict) => verdict?.topic,
  topic_label: (_, verdict) => verdict?.label,
  topic_score: (_, verdict) => verdict?.score,
  aspects: ({ analysis }) => analysis.aspects?.map(({ aspect, label }) => `${aspect}: ${label}`).join('; '),
  emotion: ({ analysis }) => analysis.emotion,
  lang: ({ analysis }) => analysis.lang,
  repost: ({ post }) => post.repost,
  reply: ({ post }) => post.reply,
  url: ({ post }) => post.url,
  followers: ({ post }) => post.followers,
  engagement: ({ post }) => post.engagement,
  fields: ({ post }) => post.fields && JSON.stringify(post.fields),
  edited_at: ({ post }) => (post.editedAtMs === undefined ? undefined : new Date(post.editedAtMs).toISOString()),
  ...Object.fromEntries(
    POINTER_FIELDS.map((name) => [name, ({ post }: ScoredPost) => post[name] && JSON.stringify(post[name])]),
  ),
};

/** The byte-order mark tells Excel that the file is UTF-8. */
export const CSV_HEADER = `\uFEFF${Object.keys(COLUMNS).join(',')}\r\n`;

const harmless = (cell: Cell): Cell => (typeof cell === 'string' ? cell.replace(CONTROLS, '\uFFFD') : cell);

/** One row for each topic that a post matches, or one if it matches none. */
export function csvRows(posts: readonly ScoredPost[]): Buffer {
  const rows = posts.flatMap((post) => {
    const verdicts = post.analysis.topics.length > 0 ? post.analysis.topics : [undefined];
    return verdicts.map((verdict) => Object.values(COLUMNS).map((column) => harmless(column(post, verdict))));
  });
  return Buffer.from(csvLines(rows));
}
