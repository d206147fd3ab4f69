import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { SHOWN } from '../../server/report/contents.js';
import { Panel } from '../layout.js';
import { sliceOf } from '../slice.js';
import { SLOW_RENEWAL_MS, useAnswer } from '../use-answer.js';
import { postsLink, type View } from '../view.js';
import { plural, points, shortCount } from '../wording.js';
import { Ranking } from './ranking.js';

const MEASURES = ['posts', 'reach'] as const;

export function Authors({ scope, hasReach }: { scope: View; hasReach: boolean }): JSX.Element {
  const [chosen, setChosen] = useState<(typeof MEASURES)[number]>('posts');
  const measure = hasReach ? chosen : 'posts';
  const parameters = { ...sliceOf(scope), sort: `-${measure}`, limit: SHOWN.authors };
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
