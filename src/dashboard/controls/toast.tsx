import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { SharedValue, useValue } from '../shared-value.js';
import { TextButton } from './fields.js';

const SHOWN_MS = { plain: 4000, withUndo: 20_000 };

/** What the reader's last act came to. A failure has a `retry`, and stays until the reader has dealt with it. */
export const toast = new SharedValue<{ text: string; undo?: () => void; retry?: () => void } | undefined>(undefined);

const closeAnd = (act?: () => void) => (): void => {
  toast.set(undefined);
  act?.();
};

export function Toast(): JSX.Element {
  const shown = useValue(toast);
  useEffect(() => {
    if (shown?.retry) return;
    const timer = setTimeout(closeAnd(), SHOWN_MS[shown?.undo ? 'withUndo' : 'plain']);
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div class="toast" role="status">
      {shown?.text}
      {shown?.undo && <TextButton onClick={closeAnd(shown.undo)}>Undo</TextButton>}
      {shown?.retry && <TextButton onClick={closeAnd(shown.retry)}>Retry</TextButton>}
      {shown?.retry && <TextButton onClick={closeAnd()}>Close</TextButton>}
    </div>
  );
}

async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast.set({ text: 'Copied.' });
  } catch {
    // A page on plain HTTP has no clipboard.
    prompt('Copy this:', text);
  }
}

export function CopyButton({ label, text }: { label: string; text: string }): JSX.Element {
  return (
    <TextButton title={text} onClick={() => copy(text)}>
      {label}
    </TextButton>
  );
}
