import { z } from 'zod';
import { ROLES } from '../../../workspace/people.js';
import { count, time } from './figures.js';

const [name, names] = [z.string(), z.array(z.string())];
const grant = {
  role: z.enum(ROLES),
  topics: names.optional().describe('Ids. With groups, all that it may see.'),
  groups: names.optional(),
};

/** By its name in a path, what an entry of each list decides. */
export const VALUES = {
  topics: z.object({
    name,
    query: z.string().describe('By default, the name.'),
    group: z.string().nullable(),
    own_accounts: names.optional(),
    notify: names.optional(),
    overrides: z.record(z.string(), z.number()).optional(),
    aspects: z.record(z.string(), names).optional(),
  }),
  aspects: z.object({ name, words: names }),
  overrides: z.object({ phrase: z.string(), score: z.number().min(-1).max(1) }),
  rules: z.looseObject({ topics: names.optional().describe('Ids.') }).describe("An entry of the topics file's alerts."),
  views: z.object({ name, address: z.string().describe("What follows # in the page's address.") }),
  notes: z.object({ text: z.string(), date: z.string(), topic: z.string().optional().describe('An id.') }),
  keys: z.object({ name, ...grant }),
  people: z.object({ email: z.string(), ...grant }),
};

const made = { revision: count, by: z.string(), at: time };
export const EntryFacts = z.object({
  id: z.string(),
  ...made,
  source: z.enum(['file', 'page']).optional(),
  retired: z.literal(true).optional(),
});

const listOf = <Shape extends z.ZodRawShape, Config extends z.core.$ZodObjectConfig>(
  value: z.ZodObject<Shape, Config>,
) => z.array(value.extend(EntryFacts.shape));
const Lists = z.object({
  topics: listOf(VALUES.topics),
  aspects: listOf(VALUES.aspects),
  overrides: listOf(VALUES.overrides),
  rules: listOf(VALUES.rules),
  views: listOf(VALUES.views),
  notes: listOf(VALUES.notes),
});

export const ShownEdit = z.object({
  kind: z.string(),
  before: EntryFacts.loose().nullable(),
  after: EntryFacts.loose(),
});
export const ShownChange = z.object({ ...made, edits: z.array(ShownEdit), more_edits: count });

/** By the path after `/api/`. */
export const WORKSPACE_ANSWERS = {
  workspace: Lists.extend({
    revision: count,
    model: z.string().nullable(),
    model_digest: z.string().nullable(),
    model_fault: z.string().nullable(),
    retired: Lists,
    renamed: z.array(z.object({ from: name, to: name })).describe("Topics' former names, which old links still use."),
    webhooks: names.describe('Their names. Their URLs are secrets.'),
  }),
  'workspace/history': z.object({ changes: z.array(ShownChange) }),
  'workspace/keys': z.object({ keys: listOf(VALUES.keys) }),
  'workspace/people': z.object({ people: listOf(VALUES.people), single_sign_on: z.boolean() }),
};
