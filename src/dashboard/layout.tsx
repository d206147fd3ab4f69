import type { ComponentChildren, JSX } from 'preact';
import { Icon } from './icon.js';

interface TitleProps {
  title: string;
  period: string;
  back?: { name: string; href: string } | undefined;
  /** The page's tools. */
  children?: ComponentChildren;
}

export function TitleRow({ title, period, back, children }: TitleProps): JSX.Element {
  return (
    <div class="title-row">
      {back && (
        <a class="button square" href={back.href} aria-label={back.name} title={back.name}>
          <Icon name="back" />
        </a>
      )}
      <h1>{title}</h1>
      <p>{period}</p>
      <div class="tools">{children}</div>
    </div>
  );
}

interface PanelProps {
  title: string;
  /** What the figures are, or a control. */
  aside?: ComponentChildren;
  /** Why there is nothing to show. */
  lack?: string | false | undefined;
  children: ComponentChildren;
}

export function Panel({ title, aside, lack, children }: PanelProps): JSX.Element {
  return (
    <section class="card" aria-label={title}>
      <div class="card-title">
        <h3>{title}</h3>
        {typeof aside === 'string' ? <p>{aside}</p> : aside}
      </div>
      {lack ? <p class="quiet">{lack}</p> : children}
    </section>
  );
}
