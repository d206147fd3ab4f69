/** A failure that the user can mend. Its message is one line that names the cause, and is shown with no stack. */
export class InputError extends Error {
  override name = 'InputError';
}

/** A wrong flag or setting: exit status 2. */
export class UsageError extends InputError {
  override name = 'UsageError';
}

/** A request that is sound in itself, and does not fit what there is or who is asking. */
export class RefusedError extends InputError {
  override name = 'RefusedError';

  constructor(
    readonly reason: 'forbidden' | 'missing' | 'conflict' | 'stale',
    message: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
