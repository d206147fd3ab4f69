import { InputError } from '../errors.js';
import { backupOf } from '../workspace/backup.js';
import type { Edit, Kind } from '../workspace/change.js';
import { adding, newId, patching, RefusedEdit, retiring, undoing } from '../workspace/page-edits.js';
import { TOPIC } from '../workspace/setup.js';
import type { Workspace } from '../workspace/workspace.js';
import { checkParameters } from './api/parameters.js';
import { COLLECTIONS, changesOf, isEditable, shownEntry, workspaceOf } from './api/workspace.js';
import { type Exchange, HttpError, readJson, send, sendJson } from './http.js';
import type { Route, Site } from './site.js';

const STATUSES = { missing: 404, conflict: 409, stale: 412 };

function revisionSeen({ request }: Exchange): number | undefined {
  const header = request.headers['if-match'];
  if (header === undefined || header === '*') return undefined;
  const [, revision] = /^(?:W\/)?"?(\d{1,15})"?$/.exec(header) ?? [];
  if (revision) return Number(revision);
  throw new InputError('If-Match takes a revision of the workspace, such as "12".');
}

function answer({ response }: Exchange, status: number, { revision }: Workspace, body: object): void {
  response.setHeader('etag', `"${revision}"`);
  sendJson(response, status, body);
}

function editable({ options }: Site): Workspace {
  if (!options.edit) throw new HttpError(403, 'This server takes no changes. It needs --edit.');
  return options.workspace;
}

async function store(workspace: Workspace, { caller }: Exchange, plan: () => Edit[]): Promise<void> {
  await workspace.change(caller.name, plan).catch((error: unknown) => {
    throw error instanceof RefusedEdit ? new HttpError(STATUSES[error.reason], error.message) : error;
  });
}

async function add(kind: Kind<unknown>, site: Site, exchange: Exchange): Promise<void> {
  const workspace = editable(site);
  const { id: given, ...value } = await readJson(exchange.request);
  const id = given === undefined ? newId() : (TOPIC.check({ id: given, name: 'any' }).id as string);
  await store(workspace, exchange, () => adding(workspace, kind, id, value));
  answer(exchange, 201, workspace, shownEntry(workspace, kind, id));
}

async function alter(kind: Kind<unknown>, site: Site, exchange: Exchange): Promise<void> {
  const [workspace, seen, id] = [editable(site), revisionSeen(exchange), exchange.id ?? ''];
  if (exchange.request.method === 'DELETE') await store(workspace, exchange, () => retiring(workspace, kind, id, seen));
  else {
    const { id: given = id, ...keys } = await readJson(exchange.request);
    if (given !== id) throw new InputError('An id never changes.');
    await store(workspace, exchange, () => patching(workspace, kind, id, keys, seen));
  }
  answer(exchange, 200, workspace, shownEntry(workspace, kind, id));
}

async function undo(site: Site, exchange: Exchange): Promise<void> {
  const workspace = editable(site);
  const { revision } = await readJson(exchange.request);
  await store(workspace, exchange, () => {
    const change = workspace.history.findLast((each) => each.revision === revision);
    if (!change) throw new RefusedEdit('missing', 'Expected {"revision": N}, with one of the history.');
    if (!change.entries.every(isEditable)) throw new RefusedEdit('conflict', 'That change cannot be undone here.');
    return undoing(workspace, change);
  });
  answer(exchange, 200, workspace, { revision: workspace.revision });
}

async function erase(site: Site, exchange: Exchange): Promise<void> {
  editable(site);
  const { author } = await readJson(exchange.request);
  if (typeof author !== 'string') throw new InputError('Expected {"author": "a name"}.');
  const erased = await site.options.erase?.(author);
  if (!erased) throw new HttpError(503, 'This process has no archive to erase from.');
  sendJson(exchange.response, erased.done ? 200 : 202, erased);
}

function show({ options }: Site, exchange: Exchange): void {
  checkParameters(exchange.query, []);
  const webhooks = [...new Set(options.webhook?.map(({ name }) => name))];
  answer(exchange, 200, options.workspace, { ...workspaceOf(options.workspace, options.modelFault()), webhooks });
}

function download({ options }: Site, { response, query }: Exchange): void {
  checkParameters(query, []);
  send(response, 200, 'application/yaml', backupOf(options.workspace));
}

function history({ options: { workspace } }: Site, exchange: Exchange): void {
  checkParameters(exchange.query, ['before']);
  const before = Number(exchange.query.get('before') ?? Number.MAX_SAFE_INTEGER);
  if (!Number.isInteger(before)) throw new InputError('"before" takes a revision.');
  answer(exchange, 200, workspace, { changes: changesOf(workspace, before) });
}

export const WORKSPACE_ROUTES: Record<string, Route> = {
  '/api/erase': { kind: 'data', methods: ['POST'], role: 'admin', needsAllTopics: true, handle: erase },
  '/api/workspace': { kind: 'data', handle: show },
  '/api/workspace/history': { kind: 'data', handle: history },
  '/api/workspace/export': { kind: 'data', role: 'admin', needsAllTopics: true, handle: download },
  '/api/workspace/undo': { kind: 'data', methods: ['POST'], handle: undo },
  ...Object.fromEntries(
    Object.entries(COLLECTIONS).flatMap(([name, kind]): [string, Route][] => [
      [`/api/workspace/${name}`, { kind: 'data', methods: ['POST'], handle: add.bind(null, kind) }],
      [`/api/workspace/${name}/{id}`, { kind: 'data', methods: ['PATCH', 'DELETE'], handle: alter.bind(null, kind) }],
    ]),
  ),
};
