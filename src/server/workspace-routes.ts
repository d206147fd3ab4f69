import { InputError, RefusedError } from '../errors.js';
import { backupOf } from '../workspace/backup.js';
import type { Edit, Entry, Kind } from '../workspace/change.js';
import { formerNames } from '../workspace/former-names.js';
import { adding, missing, newId, patching, retiring, undoing } from '../workspace/page-edits.js';
import { TOPIC } from '../workspace/setup.js';
import { destinationsIn, isReadable, isSeen, notified } from './access/own-entries.js';
import { checkParameters, valuesOf } from './api/parameters.js';
import {
  COLLECTIONS,
  changesOf,
  isEditable,
  OF_HISTORY,
  shownEntry,
  storedKeys,
  workspaceOf,
} from './api/workspace.js';
import { type Exchange, HttpError, readJson, send, sendJson } from './http.js';
import type { Route, Site } from './site.js';
import { answer, editable, revisionSeen, store } from './workspace-writes.js';

/** An alert for a mistyped destination would go to another. A limited caller is held to fewer names as it is. */
function withKnownDestinations({ options }: Site, { caller }: Exchange, edits: Edit[]): Edit[] {
  if (caller.sight) return edits;
  const known = destinationsIn(options.workspace);
  for (const { name } of options.webhook ?? []) known.add(name);
  const unknown = edits.flatMap(notified).find((name) => !known.has(name));
  if (unknown === undefined) return edits;
  throw new InputError(`notify: this server has no webhook named "${unknown}"; expected ${[...known].join(', ')}`);
}

async function add(kind: Kind<unknown>, site: Site, exchange: Exchange): Promise<void> {
  const workspace = editable(site);
  const { id: given, ...value } = await readJson(exchange.request);
  // Being told that it is taken would tell of another's entry.
  if (given !== undefined && exchange.caller.sight)
    throw new HttpError(403, 'Only someone with all topics may choose an id.');
  const id = given === undefined ? newId() : (TOPIC.check({ id: given, name: 'any' }).id as string);
  await store(workspace, exchange, () => {
    const stored = storedKeys(kind, value, workspace, exchange.caller.sight);
    return withKnownDestinations(site, exchange, adding(workspace, kind, id, stored));
  });
  answer(exchange, 201, workspace, shownEntry(workspace, kind, id));
}

async function alter(kind: Kind<unknown>, site: Site, exchange: Exchange): Promise<void> {
  const [workspace, seen, id] = [editable(site), revisionSeen(exchange), exchange.id ?? ''];
  const isRetiring = exchange.request.method === 'DELETE';
  const { id: given = id, ...keys } = isRetiring ? { id } : await readJson(exchange.request);
  if (given !== id) throw new InputError('An id never changes.');
  await store(workspace, exchange, () => {
    const entry = workspace.entry(kind, id);
    if (entry && !isReadable(entry, exchange.caller.sight)) throw missing(kind.name, id);
    if (isRetiring) return retiring(workspace, kind, id, seen);
    const stored = storedKeys(kind, keys, workspace, exchange.caller.sight);
    return withKnownDestinations(site, exchange, patching(workspace, kind, id, stored, seen));
  });
  answer(exchange, 200, workspace, shownEntry(workspace, kind, id));
}

async function undo(site: Site, exchange: Exchange): Promise<void> {
  const workspace = editable(site);
  const { revision } = await readJson(exchange.request);
  await store(workspace, exchange, () => {
    const change = workspace.history.findLast((each) => each.revision === revision);
    const isOwn = (entry: Entry): boolean =>
      [entry, workspace.entry({ name: entry.kind }, entry.id) ?? entry].every((one) =>
        isSeen(one, exchange.caller.sight),
      );
    if (!change?.entries.every(isOwn))
      throw new RefusedError('missing', 'Expected {"revision": N}, with one of the history.');
    if (!change.entries.every(isEditable)) throw new RefusedError('conflict', 'That change cannot be undone here.');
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
  const [{ workspace }, { sight }] = [options, exchange.caller];
  const own = sight && destinationsIn(workspace.view, sight);
  const webhooks = [...new Set(options.webhook?.map(({ name }) => name))].filter((name) => own?.has(name) ?? true);
  const renamed = formerNames(workspace, sight);
  answer(exchange, 200, workspace, { ...workspaceOf(workspace, options.modelFault(), sight), renamed, webhooks });
}

function download({ options }: Site, { response, query }: Exchange): void {
  checkParameters(query, []);
  send(response, 200, 'application/yaml', backupOf(options.workspace));
}

function history({ options: { workspace } }: Site, exchange: Exchange): void {
  checkParameters(exchange.query, Object.keys(OF_HISTORY));
  const { before = Number.POSITIVE_INFINITY } = valuesOf(OF_HISTORY, exchange.query);
  answer(exchange, 200, workspace, { changes: changesOf(workspace, before, exchange.caller.sight) });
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
