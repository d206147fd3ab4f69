import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Answers, PostExplanation, Status } from '../server/api/answers.js';
import type { WorkspaceAnswers } from '../server/api/workspace-answers.js';
import type { Filters } from './filters.js';

/** All that the page may ask, by the path after `/api/`. */
export type PageAnswers = Answers & WorkspaceAnswers;

/** The source was reached, and said no. From status 500 on, it may say yes later. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status = 400,
  ) {
    super(message);
  }
}

/** A change to make on the server. Send it through `write`. */
export interface Write {
  method?: 'POST' | 'PATCH' | 'DELETE';
  /** Under `api/`. */
  path: string;
  body?: object;
  /** The revision that it was made on. */
  ifMatch?: string;
}

/** Where the page gets its figures: a server, or the data inside a report. */
export interface Source {
  /** `saved` is what the report's figures were narrowed by, set against and broken down by. */
  report?: {
    title: string | undefined;
    hasTopics: boolean;
    saved: Filters & Partial<Record<'against' | 'by', string | undefined>>;
  };
  /** Calls back with every status, and with null when the connection is lost. */
  watch(onStatus: (status: Status | null) => void): void;
  ask<Name extends keyof PageAnswers>(
    name: Name,
    query: URLSearchParams,
    signal?: AbortSignal,
  ): Promise<PageAnswers[Name]>;
  explain?(text: string): Promise<PostExplanation>;
  write?(request: Write): Promise<unknown>;
  /** By its path after `/api/`. */
  file?(path: string): Promise<Blob>;
}

export interface Feed {
  source: Source;
  /** The last one known. */
  status: Status;
  isConnected: boolean;
  /** Some part of the page has waited too long for its figures. */
  isLate: boolean;
}

export function stateOf({ status, isConnected, isLate }: Feed): Status['state'] | 'disconnected' | 'late' | 'stored' {
  if (!isConnected) return 'disconnected';
  if (isLate) return 'late';
  return status.state === 'live' && status.archive === 'stored' ? 'stored' : status.state;
}

/** Whether there is an archive with posts to ask about. */
export const hasFigures = ({ end, archive }: Status): boolean => end !== null && archive !== 'off';

export const FeedContext = createContext<Feed>(undefined as never);

export const useFeed = (): Feed => useContext(FeedContext);

export type Parameters = Record<string, string | readonly string[] | undefined>;

export function toQuery(parameters: Parameters): URLSearchParams {
  const pairs = Object.entries(parameters).flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => [name, value]),
  );
  return new URLSearchParams(pairs.filter(([, value]) => value !== ''));
}
