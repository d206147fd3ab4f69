import type { ExplainedAnalysis } from '../../analysis/scored-post.js';
import type { Archive } from '../../archive/archive.js';
import type { Reviewer } from '../../archive/reviewer.js';
import { ALL_POSTS } from '../../topics/topic.js';
import type { Sight } from '../../workspace/sight.js';
import type { PostExplanation } from '../api/answers.js';
import type { Keeping } from '../api/status.js';

/** The parts of a server's options that tell of topics. */
export interface Sources {
  /** Without it, the server has no past to tell of. */
  archive?: Archive;
  /** The watched topics, without the built-in one. Where unknown, every topic that a record names. */
  watchedTopics?: () => readonly string[] | undefined;
  keeping(): Keeping;
  /** Without it, the server takes no reviews. */
  reviewer?: Reviewer;
  explain(text: string): PostExplanation | Promise<PostExplanation>;
}

function ownExplanation(whole: ExplainedAnalysis, sight: Sight): PostExplanation {
  const topics = whole.topics.filter(({ topic, id }) => sight.has(id ?? topic));
  const isOwn = (name: string): boolean => topics.some(({ topic }) => topic === name);
  const listing = <Part extends { topics?: readonly string[] }>(parts?: readonly Part[]): Part[] | undefined =>
    parts?.map((part) => ({ ...part, topics: part.topics?.filter(isOwn) })).filter((part) => part.topics?.length !== 0);
  const byTopic = <Value>(values?: Record<string, Value>): Record<string, Value> | undefined => {
    const own = Object.entries(values ?? {}).filter(([name]) => isOwn(name));
    return own.length > 0 ? Object.fromEntries(own) : undefined;
  };
  const { drivers, aspects, topic_tokens, topic_stages } = whole;
  const parts = { topic_tokens: byTopic(topic_tokens), topic_stages: byTopic(topic_stages) };
  return { ...whole, ...parts, topics, drivers: listing(drivers), aspects: listing(aspects) };
}

function ownKeeping({ backfill, ...keeping }: Keeping, { names }: Sight): Keeping {
  const topics = names.filter((name) => backfill?.topics.some((topic) => topic === name || topic === ALL_POSTS));
  return { ...keeping, backfill: backfill && topics.length > 0 ? { ...backfill, topics } : null };
}

/** As a limited caller may see them. `archive` is limited already. */
export function limitedSources(whole: Sources, sight: Sight, archive: Archive | undefined): Sources {
  return {
    archive,
    watchedTopics: () => sight.names,
    keeping: () => ownKeeping(whole.keeping(), sight),
    reviewer: archive && whole.reviewer?.seeing(archive),
    explain: async (text) => ownExplanation(await whole.explain(text), sight),
  };
}
