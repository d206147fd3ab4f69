import type { JSX } from 'preact';
import { useFeed } from '../source.js';
import { useAnswer } from '../use-answer.js';
import { NEW_ENTRY, setupLink } from '../view.js';
import { whyReadOnly } from './rights.js';

/** Leads those who may add a topic to the first one. */
export function FirstTopic(): JSX.Element | null {
  const mayAdd = !whyReadOnly(useFeed().status, 'topics');
  const { answer } = useAnswer('workspace', mayAdd ? {} : undefined);
  if (answer?.topics.length !== 0) return null;
  return (
    <section class="card first-topic">
      <div>
        <h2>What do you want to watch?</h2>
        <p class="quiet">Name a brand, a product or a rival. It gets its own figures and alerts, for past posts too.</p>
      </div>
      <a class="button primary" href={setupLink({ part: 'topics', entry: NEW_ENTRY })}>
        Add the first topic
      </a>
    </section>
  );
}
