import type { JSX } from 'preact';

export function Button(props: JSX.ButtonHTMLAttributes<HTMLButtonElement>): JSX.Element {
  return <button type="button" class="button" {...props} />;
}

export const TextButton: typeof Button = (props) => <Button class="text-button" {...props} />;

interface Field {
  label: string;
  value: string | undefined;
  onValue(value: string): void;
}

export function Select(props: Field & { choices: string[][]; id?: string }): JSX.Element {
  const { label, value = '', onValue, choices, id } = props;
  return (
    <select
      id={id}
      class="button"
      aria-label={label}
      value={value}
      onChange={(event) => onValue(event.currentTarget.value)}
    >
      {choices.map(([choice, text]) => (
        <option key={choice} value={choice}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function SearchBox({ label, value = '', onValue, hint = label }: Field & { hint?: string }): JSX.Element {
  const type = (event: JSX.TargetedEvent<HTMLInputElement>): void => onValue(event.currentTarget.value);
  return <input type="search" aria-label={label} placeholder={hint} value={value} onInput={type} />;
}
