// What a question is. The API, its checks, OpenAPI, MCP's tools and reports all come from these declarations.
import type { Filter, PostFilter } from '../../archive/queries/selection.js';
import { ALL_POSTS } from '../../topics/topic.js';
import type { Times } from './answers.js';
import { FILTERS, fieldParameters, filterOf } from './filters.js';
import { givenSpan, TIMES } from './given-times.js';
import {
  checkParameters,
  choice,
  type Parameter,
  type Parameters,
  texts,
  type Values,
  valuesOf,
} from './parameters.js';
import { defaultWindow, type Period, WHOLE_HISTORY, windowPeriod } from './periods.js';
import { type Scope, topicsOf } from './scope.js';
import { Zone } from './zone.js';

/** The selection that every question takes. */
export interface Asked {
  period: Period;
  /** False where the period is the default one. */
  hasPeriod: boolean;
  zone: Zone;
  /** The first that is named, or else all posts. */
  topic: string;
  /** Those that are named, if any is. */
  topics: string[] | undefined;
  filter: Filter;
}

export interface Declaration<Answer, Own extends Parameters = Parameters> {
  /** What it answers, for programs and assistants. */
  about: string;
  /** Its parameters beside the selection's. One that has a filter's name takes that filter's place. */
  takes: Own;
  /** The window and its times are put before the answer. */
  answer(scope: Scope, asked: Asked & Values<Own>): Promise<Omit<Answer, keyof Times> & Partial<Times>>;
  hasManyTopics?: boolean;
  /** It takes as long as a search, even with no query. */
  isSlow?: boolean;
  /** With no period given, it looks at all time. */
  isOfAllTime?: boolean;
  /** The answer as a file. */
  files?: Partial<Record<string, (answer: Answer) => string>>;
}

/** Gives `answer` the types of `takes`. */
export const question =
  <Answer>() =>
  <Own extends Parameters>(declaration: Declaration<Answer, Own>): Declaration<Answer> =>
    declaration as unknown as Declaration<Answer>;

type Taking = Pick<Declaration<never>, 'takes' | 'hasManyTopics' | 'files'>;

const TOPIC = 'A watched topic, or all, the default.';
const ONE_TOPIC: Parameter<unknown> = { ...texts(TOPIC), schema: { type: 'string', description: TOPIC } };

export const formatOf = (formats: readonly string[]): Parameter<string | undefined> =>
  choice('Gives a file in place of JSON.', ['json', ...formats]);

export const parametersOf = ({ takes, hasManyTopics, files = {} }: Taking): Parameters => ({
  ...TIMES,
  topic: hasManyTopics ? texts(TOPIC) : ONE_TOPIC,
  ...FILTERS,
  format: formatOf(Object.keys(files)),
  ...takes,
});

/** Refuses what is wrong with a query by itself, before the archive is asked. */
export function checkQuery(declaration: Taking, query: URLSearchParams): void {
  const parameters = parametersOf(declaration);
  const names = Object.keys(parameters);
  const repeatable = names.filter((name) => parameters[name].schema.type === 'array');
  checkParameters(query, [...names, ...fieldParameters(query)], repeatable);
  valuesOf(parameters, query);
}

/** What of a query is for the selection. */
export function selectionIn({ takes }: Taking, query: URLSearchParams): URLSearchParams {
  const selection = new URLSearchParams([...query].filter(([name]) => !(name in takes)));
  // Where `q` has another use.
  if ('search' in takes && query.has('search')) selection.set('q', query.get('search') as string);
  return selection;
}

export async function askedOf(
  scope: Scope,
  query: URLSearchParams,
  { isOfAllTime, hasManyTopics }: Pick<Declaration<never>, 'isOfAllTime' | 'hasManyTopics'>,
): Promise<Asked> {
  const [{ window, tz: zone = new Zone() }, span] = [valuesOf(TIMES, query), givenSpan(query, scope.span)];
  // A limited caller who names no topic means their own: each by itself where that can be, else their posts together.
  const meansEach = scope.isLimited && (scope.topics.length === 1 || (hasManyTopics && !query.has('q')));
  const named = query.has('topic') ? query.getAll('topic') : meansEach ? scope.topics : undefined;
  const topics = named && topicsOf(scope, named);
  const period = span
    ? { window: null, ...span }
    : windowPeriod(scope, window ?? (isOfAllTime ? WHOLE_HISTORY : await defaultWindow(scope)));
  const filter = await filterOf(scope.snapshot, query);
  if (scope.isLimited && !topics) filter.isUntallied = true;
  return { period, hasPeriod: Boolean(span ?? window), zone, topic: topics?.[0] ?? ALL_POSTS, topics, filter };
}

/** The posts that a question is about. */
export const postsAsked = ({ period, topic, filter }: Asked): PostFilter => ({ ...filter, span: period, topic });

/** For a question of all time, which takes in the posts that are dated ahead. */
export const postsEverAsked = (asked: Asked): PostFilter => ({
  ...postsAsked(asked),
  span: asked.hasPeriod ? asked.period : undefined,
});
