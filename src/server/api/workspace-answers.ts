// What the API says of the workspace, free of Node and of the schemas, so that the page can share it.
import type { z } from 'zod';
import type * as schemas from './answers/workspace.js';

export const CHANGES_A_PAGE = 50;

type Inferred<Schemas> = { [Name in keyof Schemas]: z.infer<Schemas[Name]> };

export type WorkspaceAnswers = Inferred<typeof schemas.WORKSPACE_ANSWERS>;
export type ShownWorkspace = WorkspaceAnswers['workspace'];
export type ShownEdit = z.infer<typeof schemas.ShownEdit>;
export type ShownChange = z.infer<typeof schemas.ShownChange>;

export type EntryValues = Inferred<typeof schemas.VALUES>;
export type EntryFacts = z.infer<typeof schemas.EntryFacts>;
/** The lists that a topics file can hold. */
export type ListName = 'topics' | 'aspects' | 'overrides' | 'rules';
export type Listed<List extends ListName = ListName> = EntryValues[List] & EntryFacts;

/** A key has a `name`, and a person an `email`. The `key` itself is only in the answer that makes it. */
export type ListedGrant = Omit<EntryValues['keys'], 'name'> &
  EntryFacts &
  Partial<Record<'name' | 'email' | 'key', string>>;
