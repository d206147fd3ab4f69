import type { JSX } from 'preact';
import type { ShownWorkspace } from '../../server/api/workspace-answers.js';
import type { RuleSpec } from '../../topics/spec.js';
import { itemsOf } from './plain-query.js';

interface Props {
  /** Undefined for none. */
  ticked: string[] | undefined;
  onTicked(ticked: string[] | undefined): void;
}

export function Ticks(props: Props & { label: string; hint: string; choices: string[][] }): JSX.Element {
  const { label, hint, choices, ticked = [], onTicked } = props;
  const toggle = (choice: string): void => {
    const next = ticked.includes(choice) ? ticked.filter((other) => other !== choice) : [...ticked, choice];
    onTicked(next.length > 0 ? next : undefined);
  };
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="ticks">
        {choices.map(([choice, text]) => (
          <label key={choice}>
            <input type="checkbox" checked={ticked.includes(choice)} onChange={() => toggle(choice)} />
            <bdi>{text}</bdi>
          </label>
        ))}
      </div>
      <p>{hint}</p>
    </fieldset>
  );
}

/** A file may give one name, or several in one text. */
export const destinationsOf = ({ notify }: RuleSpec): string[] =>
  [notify ?? []].flat().flatMap((names) => itemsOf(String(names)));

/** Webhooks by their names. Their addresses stay with the operator. */
export function Destinations({ workspace, ticked, onTicked }: Props & { workspace: ShownWorkspace }): JSX.Element {
  const choices = new Map(workspace.webhooks.map((name) => [name, name]));
  const hint =
    choices.size === 0
      ? 'This server knows no destination. The operator sets them up.'
      : `With none ticked, alerts ${choices.has('default') ? 'go to default' : 'show only on this page'}.`;
  for (const name of ticked ?? []) if (!choices.has(name)) choices.set(name, `${name} (not set up)`);
  return <Ticks label="Send alerts to" hint={hint} choices={[...choices]} ticked={ticked} onTicked={onTicked} />;
}
