import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Panel } from '../layout.js';
import { sliceOf } from '../slice.js';
import { SLOW_RENEWAL_MS, useAnswer } from '../use-answer.js';
import { postsLink, type View } from '../view.js';
import { capitalized, count, languageName, plural, points, shortCount } from '../wording.js';
import { Ranking } from './ranking.js';

const AUTHORS_SHOWN = '8';
const LANGUAGES_SHOWN = 8;
const MEASURES = ['posts', 'reach'] as const;

export function Authors({ scope, hasReach }: { scope: View; hasReach: boolean }): JSX.Element {
  const [chosen, setChosen] = useState<(typeof MEASURES)[number]>('posts');
  const measure = hasReach ? chosen : 'posts';
  const parameters = { ...sliceOf(scope), sort: `-${measure}`, limit: AUTHORS_SHOWN };
  const { answer, error } = useAnswer('authors', parameters, SLOW_RENEWAL_MS);
  const rows = (answer?.authors ?? []).map(({ author, posts, reach, net }) => ({
    name: author,
    href: postsLink({ ...scope, author }),
    ...(measure === 'posts'
      ? { size: posts, note: `net ${points(net)}` }
      : { size: reach ?? 0, figure: shortCount(reach), note: `${plural(posts, 'post')} · net ${points(net)}` }),
  }));
  const choice = (
    <div class="segments">
      {MEASURES.map((name) => (
        <button key={name} type="button" aria-pressed={name === measure} onClick={() => setChosen(name)}>
          By {name}
        </button>
      ))}
    </div>
  );
  const lack = error ?? (answer?.total === 0 && 'These posts name no authors.');
  return (
    <Panel title="Authors" aside={hasReach ? choice : 'Posts'} lack={lack}>
      <Ranking rows={rows} />
    </Panel>
  );
}

/** Emotions show only under a model that gives them. */
export function Breakdown({ scope, unscored }: { scope: View; unscored: number | null }): JSX.Element {
  const { answer, error } = useAnswer('breakdown', sliceOf(scope), SLOW_RENEWAL_MS);
  const { languages = [], emotions = [] } = answer ?? {};
  const languageRows = languages.slice(0, LANGUAGES_SHOWN).map(({ lang, posts, net }) => ({
    name: languageName(lang),
    size: posts,
    note: net === null ? 'unscored' : `net ${points(net)}`,
    href: postsLink({ ...scope, lang }),
  }));
  const emotionRows = emotions.map(({ emotion, posts }) => ({
    name: capitalized(emotion),
    size: posts,
    href: postsLink({ ...scope, emotion }),
  }));
  return (
    <>
      <Panel title="Languages" aside="Posts" lack={error}>
        <Ranking rows={languageRows} />
        {answer && languages.length === 0 && <p class="quiet">No post's language is known.</p>}
        {languages.length > LANGUAGES_SHOWN && (
          <p class="card-note">And {count(languages.length - LANGUAGES_SHOWN)} more.</p>
        )}
        {unscored ? (
          <p class="card-note">
            <a href={postsLink({ ...scope, label: 'unscored' })}>{plural(unscored, 'post')} went unscored</a>.
            {answer && emotions.length === 0 && (
              <>
                {' '}
                This model reads only English: <code>--model deep</code> reads other languages too, and tells emotions.
              </>
            )}
          </p>
        ) : null}
      </Panel>
      {emotions.length > 0 && (
        <Panel title="Emotions" aside="Posts">
          <Ranking rows={emotionRows} />
        </Panel>
      )}
    </>
  );
}
