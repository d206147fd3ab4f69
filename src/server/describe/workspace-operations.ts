import { z } from 'zod';
import { ROLES } from '../../workspace/people.js';
import { count, time } from '../api/answers/figures.js';
import { whole } from '../api/parameters.js';
import { COLLECTIONS } from '../api/workspace.js';
import type { Operation } from './operation.js';

const [name, names] = [z.string(), z.array(z.string())];
const grant = {
  role: z.enum(ROLES),
  topics: names.optional().describe('Ids. With groups, all that it may see.'),
  groups: names.optional(),
};

/** By its name in a path, what an entry of each list decides. */
const VALUES: Record<string, z.ZodObject> = {
  topics: z.object({
    name,
    query: z.string().optional().describe('By default, the name.'),
    group: z.string().nullish(),
    own_accounts: names.optional(),
    notify: names.optional(),
    overrides: z.record(z.string(), z.number()).optional(),
    aspects: z.record(z.string(), names).optional(),
  }),
  aspects: z.object({ name, words: names.optional() }),
  overrides: z.object({ phrase: z.string(), score: z.number().min(-1).max(1) }),
  rules: z.looseObject({ topics: names.optional().describe('Ids.') }).describe("An entry of the topics file's alerts."),
  views: z.object({ name, address: z.string().describe("What follows # in the page's address.") }),
  notes: z.object({ text: z.string(), date: z.string(), topic: z.string().optional().describe('An id.') }),
  keys: z.object({ name, ...grant }),
  people: z.object({ email: z.string(), ...grant }),
};

const made = { revision: count, by: z.string(), at: time };
const Facts = z.object({
  id: z.string(),
  ...made,
  source: z.enum(['file', 'page']).optional(),
  retired: z.literal(true).optional(),
});
const entryOf = (list: string): z.ZodObject => VALUES[list].extend(Facts.shape);
const Lists = z.object(Object.fromEntries(Object.keys(COLLECTIONS).map((list) => [list, z.array(entryOf(list))])));

function editing(list: string): [string, Operation][] {
  const [path, body, answer] = [`/api/workspace/${list}`, VALUES[list], entryOf(list)];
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
  'GET /api/workspace': {
    about: "The team's decisions.",
    answer: Lists.extend({
      revision: count,
      model: z.string().nullable(),
      model_digest: z.string().nullable(),
      model_fault: z.string().nullable(),
      retired: Lists,
      renamed: z.array(z.object({ from: name, to: name })),
      webhooks: names,
    }),
  },
  'GET /api/workspace/history': {
    about: 'The latest 50 changes, newest first.',
    takes: { before: whole('Only those before this revision.') },
    answer: z.object({
      changes: z.array(
        z.object({
          ...made,
          edits: z.array(z.object({ kind: z.string(), before: Facts.loose().nullable(), after: Facts.loose() })),
          more_edits: count,
        }),
      ),
    }),
  },
  'GET /api/workspace/export': { about: 'Every decision, as one file.', types: ['application/yaml'] },
  'POST /api/workspace/undo': {
    about: 'Puts back what one change replaced.',
    body: z.object({ revision: count }),
    answer: z.object({ revision: count }),
  },
  'GET /api/workspace/keys': {
    about: 'The keys, without their secrets.',
    answer: z.object({ keys: z.array(entryOf('keys')) }),
  },
  'GET /api/workspace/people': {
    about: 'Who may sign in through the identity provider.',
    answer: z.object({ people: z.array(entryOf('people')), single_sign_on: z.boolean() }),
  },
  ...Object.fromEntries(Object.keys(VALUES).flatMap(editing)),
};
