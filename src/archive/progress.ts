import { ALL_POSTS } from '../topics/topic.js';
import type { Archive } from './archive.js';
import { MATCHED_ONLY } from './provenance.js';
import { staleSegments, stepsOf } from './staleness.js';

/** The topics whose results are being brought up to date, and how far that has come, in posts. */
export interface Progress {
  /** With `all` where more changes than the topics that are watched. */
  topics: string[];
  done: number;
  total: number;
}

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

/** Of an archive that has stale results. */
export function progressOf({ history, store }: Archive): Progress {
  const { provenance, topicNames } = history;
  const { manifest, nextSerial, made } = store.contents;
  const steps = stepsOf(provenance);
  const ids = new Set(steps.flatMap(({ about, sought }) => (Array.isArray(about) ? [...about, ...sought] : sought)));
  const isEvery = steps.some(({ about }) => about === 'any');
  const topics = topicNames.filter((name) => isEvery || ids.has(history.idOf(name)));
  if (topics.length === 0 || steps.some(({ about, to }) => about === 'none' || to.endsWith(MATCHED_ONLY)))
    topics.unshift(ALL_POSTS);

  const recent = nextSerial - manifest.nextSerial;
  const total = recent + sum(manifest.segments.map(({ count }) => count));
  const left = staleSegments(manifest.segments, steps).map(({ segment, steps: [{ about }] }) =>
    about === 'none' ? segment.unmatched : segment.count,
  );
  if (made.some(({ recipe }) => recipe !== provenance.current)) left.push(recent);
  return { topics, done: total - sum(left), total };
}
