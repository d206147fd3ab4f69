import type { JSX } from 'preact';
import { Icon, type IconName } from '../icon.js';

export function Button(props: JSX.ButtonHTMLAttributes<HTMLButtonElement>): JSX.Element {
  return <button type="button" class="button" {...props} />;
}

export const TextButton: typeof Button = (props) => <Button class="text-button" {...props} />;

export function Download(props: { href: string; icon: IconName; name: string; title: string }): JSX.Element {
  return (
    <a class="button" href={props.href} download title={props.title}>
      <Icon name={props.icon} />
      {props.name}
    </a>
  );
}

interface Field {
  label: string;
  value: string | undefined;
  onValue(value: string): void;
}

export function Select({ label, value = '', onValue, choices }: Field & { choices: string[][] }): JSX.Element {
  return (
    <select class="button" aria-label={label} value={value} onChange={(event) => onValue(event.currentTarget.value)}>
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
