import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../controls/fields.js';

interface Props {
  verb: string;
  object: string;
  act(): void;
}

/** A button for what cannot be undone. A double click counts as one, and leaving the button takes the first back. */
export function AskingTwice({ verb, object, act }: Props): JSX.Element {
  const [isSure, setSure] = useState(false);
  const press = ({ detail }: MouseEvent): void => {
    if (detail > 1) return;
    setSure(!isSure);
    if (isSure) act();
  };
  const text = isSure ? `${verb} for good?` : verb;
  return (
    <Button
      class={isSure ? 'button primary' : 'button'}
      aria-label={`${text} ${object}`}
      disabled={!object}
      onClick={press}
      onBlur={() => setSure(false)}
    >
      {text}
    </Button>
  );
}
