import { InputError, RefusedError } from '../../errors.js';
import type { Edit, Entry, Kind } from '../../workspace/change.js';
import { adding, missing, newId, patching, retiring } from '../../workspace/page-edits.js';
import { type Grant, KEY, PERSON } from '../../workspace/people.js';
import { TOPIC } from '../../workspace/setup.js';
import type { Sight } from '../../workspace/sight.js';
import type { Workspace } from '../../workspace/workspace.js';
import { checkFields, checkParameters } from '../api/parameters.js';
import type { ListedGrant } from '../api/workspace-answers.js';
import { type Exchange, readJson } from '../http.js';
import type { Route, Site } from '../site.js';
import { answer, editable, revisionSeen, store } from '../workspace-writes.js';
import { hashOf, newKey } from './keys.js';
import { checkOwn, isSeen } from './own-entries.js';

const LISTS: Record<string, Kind<Grant>> = { keys: KEY, people: PERSON };
const MOST_IN_A_LIST = 10_000;

function shown({ id, value, revision, by, at }: Entry): ListedGrant {
  const { sha256: _, ...grant } = value as Grant & { sha256?: string };
  return { id, ...grant, revision, by, at };
}

/** Only these are taken from a request, so that nobody can choose a key. */
async function fieldsIn(kind: Kind<Grant>, { request }: Exchange): Promise<Record<string, unknown>> {
  const fields = await readJson(request);
  checkFields(fields, [kind === KEY ? 'name' : 'email', 'role', 'topics', 'groups']);
  return fields;
}

/** The edits, once it is sure that the grant names what there is, and a person only once. */
function sound(workspace: Workspace, kind: Kind<Grant>, [edit]: Edit[], sight: Sight | undefined): Edit[] {
  const value: Grant & { email?: string } = kind.check(edit.value);
  // First, so that a limited admin is told the same of another's topic as of none.
  checkOwn(workspace, [{ ...edit, value }], sight);
  const unknown = value.topics?.find((id) => !workspace.entry(TOPIC, id));
  if (unknown !== undefined) throw new InputError(`topics: no topic has the id "${unknown}"`);
  const others = workspace.entries<typeof value>(kind).filter(({ id }) => id !== edit.id);
  if (others.length >= MOST_IN_A_LIST) throw new InputError(`At most ${MOST_IN_A_LIST} can be listed: remove some.`);
  if (value.email && others.some((other) => other.value.email === value.email))
    throw new RefusedError('conflict', `${value.email} has a role already.`);
  return [edit];
}

function list(name: string, { options: { workspace }, access }: Site, exchange: Exchange): void {
  checkParameters(exchange.query, []);
  const entries = workspace.entries(LISTS[name]).filter((entry) => isSeen(entry, exchange.caller.sight));
  const provider = LISTS[name] === PERSON && { single_sign_on: access.provider !== undefined };
  answer(exchange, 200, workspace, { [name]: entries.map(shown), ...provider });
}

async function add(kind: Kind<Grant>, site: Site, exchange: Exchange): Promise<void> {
  const [workspace, id, key] = [editable(site), newId(), kind === KEY ? newKey() : undefined];
  const given = Object.entries(await fieldsIn(kind, exchange)).filter(([, field]) => field !== null);
  const value = { ...Object.fromEntries(given), ...(key && { sha256: hashOf(key) }) };
  const plan = (): Edit[] => sound(workspace, kind, adding(workspace, kind, id, value), exchange.caller.sight);
  await store(workspace, exchange, plan);
  answer(exchange, 201, workspace, { ...shown(workspace.entry(kind, id) as Entry), key });
}

/** What is revoked never comes back. */
async function alter(kind: Kind<Grant>, site: Site, exchange: Exchange): Promise<void> {
  const [workspace, seen, { id = '', caller, request }] = [editable(site), revisionSeen(exchange), exchange];
  const fields = request.method === 'PATCH' ? await fieldsIn(kind, exchange) : undefined;
  await store(workspace, exchange, () => {
    const entry = workspace.entry(kind, id);
    if (!entry || !isSeen(entry, caller.sight) || (fields && entry.retired)) throw missing(kind.name, id);
    if (!fields) return retiring(workspace, kind, id, seen);
    return sound(workspace, kind, patching(workspace, kind, id, fields, seen), caller.sight);
  });
  answer(exchange, 200, workspace, shown(workspace.entry(kind, id) as Entry));
}

export const PEOPLE_ROUTES: Record<string, Route> = Object.fromEntries(
  Object.entries(LISTS).flatMap(([name, kind]): [string, Route][] => {
    const handle: Route['handle'] = (site, exchange) =>
      exchange.request.method === 'POST' ? add(kind, site, exchange) : list(name, site, exchange);
    return [
      [`/api/workspace/${name}`, { kind: 'data', role: 'admin', methods: ['GET', 'HEAD', 'POST'], handle }],
      [
        `/api/workspace/${name}/{id}`,
        { kind: 'data', role: 'admin', methods: ['PATCH', 'DELETE'], handle: alter.bind(null, kind) },
      ],
    ];
  }),
);
