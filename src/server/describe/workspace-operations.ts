import { z } from 'zod';
import { count } from '../api/answers/figures.js';
import { EntryFacts, VALUES, WORKSPACE_ANSWERS } from '../api/answers/workspace.js';
import { OF_HISTORY } from '../api/workspace.js';
import { CHANGES_A_PAGE } from '../api/workspace-answers.js';
import type { Operation } from './operation.js';

/** What a new entry may leave out, though an answer has it. */
const BODIES: Record<string, z.ZodObject> = {
  ...VALUES,
  topics: VALUES.topics.partial({ query: true, group: true }),
  aspects: VALUES.aspects.partial({ words: true }),
};

function editing([list, value]: [string, z.ZodObject]): [string, Operation][] {
  const [path, body, answer] = [`/api/workspace/${list}`, BODIES[list], value.extend(EntryFacts.shape)];
  const added =
    list === 'keys' ? answer.extend({ key: z.string().describe('A bearer token. It is told only once.') }) : answer;
  return [
    [`POST ${path}`, { about: `Adds to the ${list}.`, body, answer: added, statuses: [201] }],
    [
      `PATCH ${path}/{id}`,
      {
        about: `Changes one of the ${list}. A key that is null goes.`,
        body: z.object(Object.fromEntries(Object.entries(body.shape).map(([key, type]) => [key, z.nullish(type)]))),
        answer,
      },
    ],
    [`DELETE ${path}/{id}`, { about: `Retires one of the ${list}.`, answer }],
  ];
}

export const WORKSPACE_OPERATIONS: Record<string, Operation> = {
  'GET /api/workspace': { about: "The team's decisions.", answer: WORKSPACE_ANSWERS.workspace },
  'GET /api/workspace/history': {
    about: `The latest ${CHANGES_A_PAGE} changes, newest first.`,
    takes: OF_HISTORY,
    answer: WORKSPACE_ANSWERS['workspace/history'],
  },
  'GET /api/workspace/export': { about: 'Every decision, as one file.', types: ['application/yaml'] },
  'POST /api/workspace/undo': {
    about: 'Puts back what one change replaced.',
    body: z.object({ revision: count }),
    answer: z.object({ revision: count }),
  },
  'GET /api/workspace/keys': { about: 'The keys, without their secrets.', answer: WORKSPACE_ANSWERS['workspace/keys'] },
  'GET /api/workspace/people': {
    about: 'Who may sign in through the identity provider.',
    answer: WORKSPACE_ANSWERS['workspace/people'],
  },
  ...Object.fromEntries(Object.entries(VALUES).flatMap(editing)),
};
