import type { Archive } from '../../archive/archive.js';
import { goneIn } from '../../archive/queries/totals.js';
import type { Present } from '../present.js';
import { alerts } from './alerts.js';
import type { Answers } from './answers.js';
import { breakdown, fields } from './breakdown.js';
import { backtest } from './editing/backtest.js';
import { suggestions } from './editing/suggestions.js';
import { estimate } from './estimate.js';
import { findings } from './findings/findings.js';
import { notes } from './notes.js';
import { overview } from './overview.js';
import { valuesOf } from './parameters.js';
import { timesOf } from './periods.js';
import { posts, postsPage } from './posts.js';
import { askedOf, type Declaration, selectionIn } from './question.js';
import { replies } from './replies.js';
import { reviewQueue } from './review-queue.js';
import { reviews } from './reviews.js';
import { inScope, type Scope } from './scope.js';
import { timeline, trial } from './series.js';
import { spread, thread } from './spread.js';
import { authors, summary } from './summary.js';
import { copies, themes } from './themes.js';
import { trends } from './trends.js';
import { words } from './words.js';

export type Question = keyof Answers;

/** What can be asked of an archive, by the path after `/api/`. */
export const QUESTIONS: { [Name in Question]: Declaration<Answers[Name]> } = {
  topics: overview,
  summary,
  timeline,
  alerts,
  posts,
  'posts/page': postsPage,
  authors,
  breakdown,
  fields,
  trial,
  reviews,
  'reviews/queue': reviewQueue,
  'reviews/estimate': estimate,
  trends,
  words,
  themes,
  copies,
  spread,
  thread,
  replies,
  notes,
  findings,
  suggestions,
  backtest,
};

export async function answerIn<Name extends Question>(
  scope: Scope,
  name: Name,
  query: URLSearchParams,
): Promise<Answers[Name]> {
  const declaration = QUESTIONS[name];
  const own = valuesOf(declaration.takes, query);
  const asked = await askedOf(scope, selectionIn(declaration, query), declaration);
  const answer = await declaration.answer(scope, { ...asked, ...own });
  const posts_gone = await goneIn(scope.snapshot, asked.period, asked.topic);
  return { ...timesOf(scope, asked.period), posts_gone, ...answer } as Answers[Name];
}

export function ask<Name extends Question>(
  archive: Archive,
  name: Name,
  query: URLSearchParams,
  present?: Present,
  signal?: AbortSignal,
): Promise<Answers[Name]> {
  return inScope(archive, (scope) => answerIn(scope, name, query), present, signal);
}
