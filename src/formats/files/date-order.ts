import { InputError } from '../../errors.js';
import type { DateOrder } from '../decode-options.js';
import { ordersFitting } from '../parts/dates.js';
import { canReadAgain, fileRows } from './file-rows.js';
import type { ReadOptions, Row } from './row.js';

/** Reads as far as the first date that has only one order of day and month. */
async function dateOrderIn(path: string, options: ReadOptions): Promise<DateOrder | undefined> {
  const dates = new Set<string>();
  for await (const _ of fileRows(path, { ...options, onLayout: undefined, onDate: (date) => dates.add(date) })) {
    const orders = ordersFitting([...dates]);
    if (orders.length < 2) return orders[0];
    dates.clear();
  }
  return undefined;
}

/** A file's rows. At a date such as 01/02/2027, the rest of the file is asked whether day or month comes first. */
export async function* datedRows(path: string, options: ReadOptions): AsyncGenerator<Row[]> {
  let given = 0;
  let doubt: Row | undefined;
  for await (const rows of fileRows(path, options)) {
    doubt = rows.find((row) => row.kind === 'reject' && row.reason === 'ambiguous_date');
    if (doubt) break;
    given += rows.length;
    yield rows;
  }
  if (doubt?.kind !== 'reject') return;
  const dateOrder = canReadAgain(path) ? await dateOrderIn(path, options) : undefined;
  // Reading on would keep the posts of some days of each month and drop the others.
  if (!dateOrder) throw new InputError(`${doubt.file}:${doubt.line}: ${doubt.detail}`);
  for await (const rows of fileRows(path, { ...options, dateOrder, onLayout: undefined })) {
    yield rows.slice(given);
    given = Math.max(0, given - rows.length);
  }
}
