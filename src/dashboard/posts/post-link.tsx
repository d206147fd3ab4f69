import type { JSX } from 'preact';
import { Icon } from '../icon.js';

/** A post brings its own link, which must not be able to run a script. */
export function PostLink({ url }: { url: string | null | undefined }): JSX.Element | null {
  if (!url || !/^https?:\/\//i.test(url)) return null;
  return (
    <a href={url} target="_blank" rel="noopener noreferrer">
      Original <Icon name="outward" />
    </a>
  );
}
