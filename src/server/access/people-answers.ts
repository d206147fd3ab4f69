// What the API says of people. Only types, so that the page can share them.
import type { Grant } from '../../workspace/people.js';

/** A key has a `name`, and a person who uses single sign-on an `email`. */
export interface ListedGrant extends Grant {
  id: string;
  name?: string;
  email?: string;
  revision: number;
  by: string;
  at: string;
  /** Only in the answer that makes it. */
  key?: string | undefined;
}

/** By the path after `/api/`. */
export interface PeopleAnswers {
  'workspace/keys': { keys: ListedGrant[] };
  'workspace/people': { people: ListedGrant[]; single_sign_on: boolean };
}
