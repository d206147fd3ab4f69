import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon, type IconName } from '../icon.js';
import { Button } from './fields.js';

interface Props {
  label: string;
  icon?: IconName;
  isCurrent?: boolean;
  children: ComponentChildren;
}

/** A button with a panel under it. It closes on Escape, on a link or a form inside it, and on anything outside. */
export function Menu({ label, icon, isCurrent, children }: Props): JSX.Element {
  const menu = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => {
    if (!isOpen) return;
    const listening = new AbortController();
    const { signal } = listening;
    const isInside = ({ target }: Event): boolean => menu.current?.contains(target as Node) ?? false;
    const finish = (): void => {
      setOpen(false);
      menu.current?.querySelector('button')?.focus();
    };
    for (const type of ['pointerdown', 'focusin'])
      addEventListener(type, (event) => isInside(event) || setOpen(false), { signal });
    addEventListener('keydown', ({ key }) => key === 'Escape' && finish(), { signal });
    addEventListener('submit', finish, { signal });
    addEventListener('click', ({ target }) => (target as Element).closest('a') && finish(), { signal });
    return () => listening.abort();
  }, [isOpen]);
  return (
    <div class="menu" ref={menu}>
      <Button aria-expanded={isOpen} aria-current={isCurrent} onClick={() => setOpen(!isOpen)}>
        {icon && <Icon name={icon} />}
        {label}
      </Button>
      {isOpen && <div class="menu-panel">{children}</div>}
    </div>
  );
}
