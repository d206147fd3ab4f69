import { ROLES, type Role } from '../../workspace/people.js';
import { Sight } from '../../workspace/sight.js';

/** Who is asking. */
export interface Caller {
  /** What the workspace's history says of them. */
  name: string;
  /** Null for someone who has not signed in. */
  role: Role | null;
  /** Their topics, or undefined for all. */
  sight: Sight | undefined;
}

/** Whoever has the token, or reaches a loopback server that has none. */
export const ADMIN: Caller = { name: 'admin', role: 'admin', sight: undefined };

export const NOBODY: Caller = { name: '', role: null, sight: new Sight({}, undefined) };

export const isAtLeast = ({ role }: Caller, least: Role): boolean =>
  role !== null && ROLES.indexOf(role) >= ROLES.indexOf(least);

/** The same for two requests that are to be answered alike. */
export const keyOf = ({ name, role, sight }: Caller): string => JSON.stringify([name, role, sight?.key]);
