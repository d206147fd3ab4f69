import type { JSX } from 'preact';
import { Button } from '../controls/fields.js';
import { postsLink, type View } from '../view.js';
import { count, periodName, plural } from '../wording.js';
import { PostsBehind } from './moved.js';
import { useSlowAnswer } from './trying.js';

const RENEWED_MS = 120_000;
const FIELDS = {
  none: { key: 'exclude', title: 'Words to exclude', act: 'Exclude', effect: 'removes' },
  any: { key: 'missed', title: 'Words it misses', act: 'Add', effect: 'adds' },
} as const;

export interface Suggesting {
  fields: (keyof typeof FIELDS)[];
  take(field: keyof typeof FIELDS, term: string): void;
}

export function Suggestions(props: Suggesting & { list: View; topic: string | undefined }): JSX.Element {
  const { fields, take, list, topic } = props;
  const { answer, error } = useSlowAnswer(
    'suggestions',
    { window: list.window, topic: list.topic, q: list.query, marked_in: topic },
    RENEWED_MS,
  );
  // Of a long period, only the end may have been read.
  const part = answer?.window === null ? { from: answer.start ?? '', to: answer.end ?? '' } : undefined;
  return (
    <>
      {fields.map((field) => {
        const { key, title, act, effect } = FIELDS[field];
        return (
          <section key={key} class="card" aria-label={title}>
            <div class="card-title">
              <h2>{title}</h2>
              {field === 'none' && topic && (
                <a href={postsLink({ ...list, topic, query: undefined })}>Mark irrelevant posts to get more</a>
              )}
            </div>
            {!answer?.[key].length && <p class="quiet">{error ?? (answer ? 'None stands out.' : 'Looking…')}</p>}
            <ul class="suggestions">
              {answer?.[key].map(({ term, posts, marked, q }) => (
                <li key={term}>
                  <PostsBehind list={{ ...list, ...part, query: q }}>
                    <b dir="auto">{term}</b> {effect} {plural(posts, 'post')}
                    {marked > 0 && `, ${count(marked)} marked irrelevant`}
                  </PostsBehind>
                  <Button aria-label={`${act} ${term}`} onClick={() => take(field, term)}>
                    {act}
                  </Button>
                </li>
              ))}
            </ul>
            {answer && part && <p class="card-note">Counted for {periodName(answer)}.</p>}
          </section>
        );
      })}
    </>
  );
}
