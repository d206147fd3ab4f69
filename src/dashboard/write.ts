import { messageOf } from '../errors.js';
import { takingTurns } from '../taking-turns.js';
import { toast } from './controls/toast.js';
import { Refusal, type Source, type Write } from './source.js';
import { lastWriteMs } from './use-answer.js';

const inTurn = takingTurns(1);

interface Mishap {
  /** Does the reader's whole act again. */
  retry(): void;
  /** True if the caller explains this refusal itself, as beside a field. */
  explains?(refusal: Refusal): boolean;
}

/**
 * The page's one way to change anything. Writes go out in the order in which they were made, and every figure is asked
 * for again after each. One that fails gives undefined, and the reader gets the server's reason and a retry.
 */
export async function write<Answer>(source: Source, request: Write, mishap: Mishap): Promise<Answer | undefined> {
  try {
    const answer = await inTurn(async () => source.write?.(request));
    return answer as Answer;
  } catch (error) {
    const isRefusal = error instanceof Refusal;
    // With no answer, nobody knows whether the request arrived.
    const text = `${isRefusal ? 'That was not saved:' : 'That may not have been saved:'} ${messageOf(error)}`;
    if (!isRefusal || !mishap.explains?.(error)) toast.set({ text, retry: mishap.retry });
    return undefined;
  } finally {
    lastWriteMs.set(Date.now());
  }
}
