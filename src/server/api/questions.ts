import type { Archive } from '../../archive/archive.js';
import type { Present } from '../present.js';
import { alertListOf } from './alerts.js';
import type { Answers } from './answers.js';
import { timelineCsv, topicsCsv } from './csv.js';
import { estimateOf } from './estimate.js';
import { overviewOf } from './overview.js';
import { PERIOD } from './periods.js';
import { postsOf } from './posts.js';
import { reviewQueueOf } from './review-queue.js';
import { reviewListOf, reviewsCsv, reviewsJsonLines } from './reviews.js';
import { inScope, type Scope } from './scope.js';
import { seriesOf, trialOf } from './series.js';
import { authorsOf, breakdownOf, summaryOf } from './summary.js';
import { copiesOf, themesOf } from './themes.js';
import { trendsOf } from './trends.js';
import { wordsOf } from './words.js';

export type Question = keyof Answers;

interface Answering<Answer> {
  answer(scope: Scope, query: URLSearchParams): Answer | Promise<Answer>;
  /** Its parameters, besides `format`. Anything else is refused. */
  takes: string[];
  repeats?: string[];
  /** The answer as a file. Posts may be too many to hold, so they are exported apart. */
  files?: Partial<Record<string, (answer: Answer) => string>>;
  /** It may search for long, so it is given up when its asker leaves, and is never shared. */
  isSearch?: boolean;
}

const OF_TOPIC = [...PERIOD, 'topic'];
const POST_FILTERS = [
  ...['label', 'q', 'aspect', 'aspect_label', 'driver', 'hashtag', 'author', 'lang', 'emotion'],
  ...['id', 'copies_of', 'reviewed', 'excluded'],
];

/** What can be asked of an archive: by the API under `/api/`, and by a report. */
export const QUESTIONS: { [Name in Question]: Answering<Answers[Name]> } = {
  topics: {
    answer: overviewOf,
    takes: [...OF_TOPIC, 'against', 'q', 'sort', 'limit'],
    repeats: ['topic'],
    files: { csv: topicsCsv },
  },
  summary: { answer: summaryOf, takes: [...OF_TOPIC, 'against', 'limit'] },
  timeline: {
    answer: seriesOf,
    takes: [...OF_TOPIC, 'step', 'context'],
    repeats: ['topic'],
    files: { csv: timelineCsv },
  },
  alerts: { answer: alertListOf, takes: [...OF_TOPIC, 'id'], repeats: ['topic'] },
  posts: {
    answer: postsOf,
    takes: [...OF_TOPIC, ...POST_FILTERS, 'sort', 'limit', 'cursor'],
    repeats: ['id'],
    isSearch: true,
  },
  authors: { answer: authorsOf, takes: [...OF_TOPIC, 'sort', 'limit'] },
  breakdown: { answer: breakdownOf, takes: OF_TOPIC },
  trial: { answer: trialOf, takes: [...PERIOD, 'q', 'step'], isSearch: true },
  reviews: {
    answer: reviewListOf,
    takes: ['topic', 'label', 'random', 'edited', 'q', 'sort', 'limit', 'offset'],
    files: { csv: reviewsCsv, jsonl: reviewsJsonLines },
  },
  'reviews/queue': { answer: reviewQueueOf, takes: [...OF_TOPIC, 'limit', 'hand'] },
  'reviews/estimate': { answer: estimateOf, takes: OF_TOPIC },
  trends: { answer: trendsOf, takes: [...OF_TOPIC, 'against', 'limit'] },
  words: { answer: wordsOf, takes: [...OF_TOPIC, 'limit'] },
  themes: { answer: themesOf, takes: [...OF_TOPIC, 'label', 'limit'] },
  copies: { answer: copiesOf, takes: [...OF_TOPIC, 'limit'] },
};

export function ask<Name extends Question>(
  archive: Archive,
  name: Name,
  query: URLSearchParams,
  present?: Present,
  signal?: AbortSignal,
): Promise<Answers[Name]> {
  return inScope(archive, async (scope) => QUESTIONS[name].answer(scope, query), present, signal);
}
