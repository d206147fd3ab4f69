import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Select } from '../controls/fields.js';
import { capitalized } from '../wording.js';
import { itemsOf } from './plain-query.js';

export interface FieldProps {
  label: string;
  value: string;
  onValue(value: string): void;
  hint?: ComponentChildren;
  /** What is wrong with the value. The form is not sent while there is one. */
  slip?: string | undefined;
  /** The value again, with the slip marked in it. */
  echo?: ComponentChildren;
  placeholder?: string;
  isRequired?: boolean;
  isLong?: boolean;
  offers?: readonly string[];
}

export function TextField(props: FieldProps): JSX.Element {
  const { label, value, onValue, hint, slip, echo, placeholder, isRequired, isLong, offers } = props;
  const id = useId();
  const control = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  useLayoutEffect(() => control.current?.setCustomValidity(slip ?? ''), [slip]);
  const attributes = {
    id,
    ref: control,
    value,
    placeholder,
    required: isRequired,
    dir: 'auto',
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: false,
    'aria-invalid': Boolean(slip),
    'aria-describedby': `${id}-note`,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onValue(currentTarget.value),
  } as const;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {isLong ? <textarea rows={3} {...attributes} /> : <input list={offers && `${id}-offers`} {...attributes} />}
      {offers && (
        <datalist id={`${id}-offers`}>
          {offers.map((offer) => (
            <option key={offer} value={offer} />
          ))}
        </datalist>
      )}
      <p id={`${id}-note`} class={slip ? 'slip' : undefined} aria-live="polite">
        {echo}
        {slip ? sentence(slip) : hint}
      </p>
    </div>
  );
}

/** A message that may start with the user's own word, which keeps its case. */
export const sentence = (message: string): string =>
  (/^\S+(:| holds)/.test(message) ? message : capitalized(message)).replace(/[^.?]$/, '$&.');

type ListProps = Omit<FieldProps, 'value' | 'onValue' | 'slip'> & {
  items: readonly string[];
  onItems(items: string[]): void;
  slipIn?(typed: string): string | undefined;
};

/** A list with commas between its items. What is typed stays as typed, until the list changes by other means. */
export function ListField({ items, onItems, slipIn, ...field }: ListProps): JSX.Element {
  const [typed, setTyped] = useState('');
  const value = itemsOf(typed).join() === items.join() ? typed : items.join(', ');
  const type = (text: string): void => {
    setTyped(text);
    onItems(itemsOf(text));
  };
  return <TextField {...field} value={value} onValue={type} slip={slipIn?.(value)} />;
}

export function Choice(
  props: Pick<FieldProps, 'label' | 'value' | 'onValue' | 'hint'> & { choices: string[][] },
): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <Select {...props} id={id} />
      <p>{props.hint}</p>
    </div>
  );
}
