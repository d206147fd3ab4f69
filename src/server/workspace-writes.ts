// What every route that changes the workspace goes through.
import { InputError } from '../errors.js';
import type { Edit } from '../workspace/change.js';
import type { Workspace } from '../workspace/workspace.js';
import { checkOwn } from './access/own-entries.js';
import { type Exchange, HttpError, sendJson } from './http.js';
import type { Site } from './site.js';

export function revisionSeen({ request }: Exchange): number | undefined {
  const header = request.headers['if-match'];
  if (header === undefined || header === '*') return undefined;
  const [, revision] = /^(?:W\/)?"?(\d{1,15})"?$/.exec(header) ?? [];
  if (revision) return Number(revision);
  throw new InputError('If-Match takes a revision of the workspace, such as "12".');
}

export function answer({ response }: Exchange, status: number, { revision }: Workspace, body: object): void {
  response.setHeader('etag', `"${revision}"`);
  sendJson(response, status, body);
}

export function editable({ options }: Site): Workspace {
  if (!options.edit) throw new HttpError(403, 'This server takes no changes. It needs --edit.');
  return options.workspace;
}

/** In the caller's name, and only within their topics. */
export async function store(workspace: Workspace, { caller }: Exchange, plan: () => Edit[]): Promise<void> {
  await workspace.change(caller.name, () => checkOwn(workspace, plan(), caller.sight));
}
