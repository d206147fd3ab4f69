import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { CopyButton } from '../controls/toast.js';
import { focusOn } from '../focus.js';

export function NewLink({ name, secret }: { name: string; secret: string }): JSX.Element {
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    focusOn(card.current);
    card.current?.scrollIntoView({ block: 'nearest' });
  }, [secret]);
  const link = new URL(`./?token=${secret}`, location.href).href;
  return (
    <section class="card new-link" aria-label="The new link" ref={card} tabIndex={-1}>
      <div class="card-title">
        <h2>
          The link for <bdi>{name}</bdi>
        </h2>
        <p>Shown only now</p>
      </div>
      <samp>{link}</samp>
      <div class="tools">
        <CopyButton label="Copy the link" text={link} />
        <CopyButton label="Copy the key, for the API" text={secret} />
        <a class="text-button" href={link}>
          Sign in as them
        </a>
      </div>
    </section>
  );
}
