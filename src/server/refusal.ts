import { ArchiveError, NotFoundError } from '../archive/store/faults.js';
import { InputError } from '../errors.js';
import { WorkspaceOutage } from '../workspace/workspace-log.js';
import { HttpError } from './http.js';

/** What a caller may be told of an error. One that was not foreseen goes to the log alone. */
export function refusalOf(error: unknown): HttpError {
  if (error instanceof HttpError) return error;
  if (error instanceof ArchiveError || error instanceof WorkspaceOutage) return new HttpError(503, error.message);
  if (error instanceof NotFoundError) return new HttpError(404, error.message);
  if (error instanceof InputError) return new HttpError(400, error.message);
  console.error(error);
  return new HttpError(500, 'Something failed; see the log.');
}
