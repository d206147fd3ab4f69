import { ArchiveError } from '../archive/store/faults.js';
import { InputError, RefusedError } from '../errors.js';
import { WorkspaceOutage } from '../workspace/workspace-log.js';
import { HttpError } from './http.js';

const STATUSES = { forbidden: 403, missing: 404, conflict: 409, stale: 412 };

/** What a caller may be told of an error. One that was not foreseen goes to the log alone. */
export function refusalOf(error: unknown): HttpError {
  if (error instanceof HttpError) return error;
  if (error instanceof ArchiveError || error instanceof WorkspaceOutage) return new HttpError(503, error.message);
  if (error instanceof RefusedError) return new HttpError(STATUSES[error.reason], error.message);
  if (error instanceof InputError) return new HttpError(400, error.message);
  console.error(error);
  return new HttpError(500, 'Something failed; see the log.');
}
