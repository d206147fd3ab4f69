// Who may come in, and what they may do.
import { checkLine } from '../topics/check-topic.js';
import { YamlValue } from '../topics/yaml-value.js';
import type { Kind } from './change.js';

/** Each may do all that those before it may. */
export const ROLES = ['viewer', 'editor', 'admin'] as const;
export type Role = (typeof ROLES)[number];

/** With neither `topics`, which are ids, nor `groups`, it is for all topics. */
export interface Grant {
  role: Role;
  topics?: string[];
  groups?: string[];
}

export const isLimited = ({ topics, groups }: Grant): boolean => topics !== undefined || groups !== undefined;

/** Only ASCII is folded, as Unicode would make one address of two: the Kelvin sign turns into k. */
export const plainEmail = (email: string): string => email.trim().replace(/[A-Z]/g, (letter) => letter.toLowerCase());

const GRANT_KEYS = ['role', 'topics', 'groups'] as const;

function checkGrant(item: YamlValue, fields: Partial<Record<keyof Grant, YamlValue>>): Grant {
  const role = ROLES.find((one) => one === fields.role?.text()) ?? item.fail(`"role" must be ${ROLES.join(', ')}`);
  const [topics, groups] = [fields.topics, fields.groups].map(
    (list) => list && [...new Set(list.items().map((one) => one.text()))],
  );
  if ((topics || groups) && !topics?.length && !groups?.length)
    item.fail('name a topic or a group, or leave out "topics" and "groups" to give all topics');
  return { role, ...(topics && { topics }), ...(groups && { groups }) };
}

/** A personal key, of which only the hash is kept. */
export const KEY: Kind<Grant & { name: string; sha256: string }> = {
  name: 'key',
  check(value) {
    const item = YamlValue.of(value, 'a key');
    const { name, sha256, ...grant } = item.fields('name', ...GRANT_KEYS, 'sha256');
    if (!name || !sha256) return item.fail('a key needs a "name"');
    return { name: checkLine(name, 'a name'), ...checkGrant(item, grant), sha256: sha256.text() };
  },
};

/** Someone who signs in through the identity provider. */
export const PERSON: Kind<Grant & { email: string }> = {
  name: 'person',
  check(value) {
    const item = YamlValue.of(value, 'a person');
    const { email, ...grant } = item.fields('email', ...GRANT_KEYS);
    const address = email && plainEmail(checkLine(email, 'an email address'));
    if (!address || !/^[^\s@<>,;]+@[^\s@<>,;]+$/.test(address))
      return item.fail('"email" must be one address, such as ana@example.com');
    return { email: address, ...checkGrant(item, grant) };
  },
};

export interface SignOuts {
  /** The ids of the sessions that were ended last. An id starts with its time, so they sort by age. */
  sessions: string[];
  /** This session and all older ones have ended too. */
  upTo: string;
}

/** By the id of a key or a person, or `token`. */
export const SIGN_OUTS: Kind<SignOuts> = {
  name: 'sign-outs',
  check(value) {
    const { sessions = [], upTo = '' } = { ...(value as Partial<SignOuts>) };
    return { sessions: [sessions].flat().map(String), upTo: String(upTo) };
  },
};

export const ACCESS_KINDS = [KEY, PERSON, SIGN_OUTS].map(({ name }) => name);
