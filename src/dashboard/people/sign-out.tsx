import type { JSX } from 'preact';
import { Button } from '../controls/fields.js';
import { toast } from '../controls/toast.js';
import { dropAllWork } from '../edit/unsaved.js';
import { Icon } from '../icon.js';
import { useFeed } from '../source.js';

/** It takes the page's place in the history, so Back does not lead to a page that is gone. */
async function signOut(): Promise<void> {
  const response = await fetch('sign-out', { method: 'POST', redirect: 'manual' }).catch(() => undefined);
  if (response?.type !== 'opaqueredirect')
    return toast.set({ text: 'You are still signed in: the server did not take that.', retry: signOut });
  dropAllWork();
  location.replace('./');
}

export function SignOut(): JSX.Element {
  const { name, role } = useFeed().status.caller;
  return (
    <Button class="button square" aria-label="Sign out" title={`Sign out ${name} (${role})`} onClick={signOut}>
      <Icon name="leave" />
    </Button>
  );
}
