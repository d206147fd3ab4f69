import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Erased } from '../../archive/erase-author.js';
import { TextField } from '../edit/form.js';
import { useFeed } from '../source.js';
import { postsLink } from '../view.js';
import { plural } from '../wording.js';
import { write } from '../write.js';
import { AskingTwice } from './asking-twice.js';

export function EraseAuthor(): JSX.Element {
  const { source } = useFeed();
  const [typed, setTyped] = useState('');
  const [outcome, setOutcome] = useState('');
  const author = typed.trim();
  const erase = async (): Promise<void> => {
    const erased = await write<Erased>(source, { path: 'erase', body: { author } }, { retry: erase });
    if (!erased) return;
    setOutcome(`${erased.done ? 'Erased' : 'Erasing'} ${plural(erased.posts, 'post')} by ${author}. ${erased.notice}`);
    setTyped('');
  };
  return (
    <section class="card" aria-label="Erase an author">
      <div class="card-title">
        <h2>Erase an author</h2>
      </div>
      <TextField
        label="Author"
        value={typed}
        onValue={setTyped}
        hint="For someone who asks to be forgotten. Their posts leave the archive, and its totals."
      />
      <div class="tools">
        <AskingTwice key={author} verb="Erase" object={author} act={erase} />
        {author && (
          <a class="button" href={postsLink({ author, window: 'all' })}>
            See their posts
          </a>
        )}
      </div>
      <p class="card-note" role="status">
        {outcome}
      </p>
    </section>
  );
}
