import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { SideWords, Summary } from '../../server/api/answers.js';
import { SHOWN } from '../../server/report/contents.js';
import { Button } from '../controls/fields.js';
import { SomePosts } from '../posts/some-posts.js';
import { sliceOf } from '../slice.js';
import { SLOW_RENEWAL_MS, useAnswer } from '../use-answer.js';
import { postsLink, type View } from '../view.js';
import { capitalized, count, periodName, plural } from '../wording.js';
import { type Ranked, Ranking } from './ranking.js';

const SIDES = ['negative', 'positive'] as const;
const JUDGED = { positive: 'praised', negative: 'blamed' } as const;
const POSTS_SHOWN = 3;
export const TERMS = { shown: 5, asked: SHOWN.words };

type Side = (typeof SIDES)[number];

function termLists(
  { drivers, hashtags, aspects }: Summary,
  words: SideWords | undefined,
  label: Side,
  scope: View,
): Record<string, Ranked[]> {
  const ranked = (name: string, size: number, filters: View): Ranked => ({
    name,
    size,
    href: postsLink({ ...scope, ...filters }),
  });
  const judged = JUDGED[label];
  const other = label === 'positive' ? 'negative' : 'positive';
  // Those of a few English posts would pass for all the others'.
  const deciding = words && 2 * words.english < words.posts ? [] : drivers[label];
  return {
    [capitalized(judged)]: aspects[judged].map((row) => ({
      ...ranked(row.aspect, row[label], { aspect: row.aspect, aspect_label: label }),
      note: row[other] > 0 && `${count(row[other])} ${JUDGED[other]}`,
    })),
    Words: words?.terms.map(({ term, posts, q }) => ranked(term, posts, { query: q, label })) ?? [],
    'Deciding words': deciding.map(({ term, count: posts }) => ranked(term, posts, { driver: term, label })),
    Hashtags: hashtags[label].map(({ term, count: posts }) => ranked(term, posts, { hashtag: term, label })),
  };
}

function EnglishNote({ words }: { words: SideWords | undefined }): JSX.Element | null {
  if (!words || words.english === words.posts) return null;
  return (
    <p class="card-note">
      Built-in aspects and deciding words cover only the English posts: {count(words.english)} of {count(words.posts)}.
      Words and your own aspects cover all.
    </p>
  );
}

/** Why a period reads as it does. `scope` is its topic, times and filters. */
export function Evidence({ summary, scope }: { summary: Summary; scope: View }): JSX.Element {
  const question = { ...sliceOf(scope), limit: TERMS.asked };
  const { answer: words } = useAnswer('words', question, SLOW_RENEWAL_MS);
  const lists = SIDES.map((side) =>
    Object.entries(termLists(summary, words?.[side], side, scope)).filter(([, rows]) => rows.length > 0),
  );
  const [showsAll, setShowsAll] = useState(false);
  const hasMore = lists.flat().some(([, rows]) => rows.length > TERMS.shown);
  const largest = Math.max(1, ...lists.flat().flatMap(([, rows]) => rows.map(({ size }) => size)));
  return (
    <section class="group">
      <div class="title-row">
        <h2>What drives it</h2>
        <p>
          {periodName(summary)}
          {summary.posts_kept < (summary.posts ?? 0) &&
            `, in the ${count(summary.posts_kept)} posts whose text is still kept`}
        </p>
        {hasMore && (
          <Button onClick={() => setShowsAll(!showsAll)}>{showsAll ? 'Shorter lists' : 'Longer lists'}</Button>
        )}
      </div>
      <div class="columns">
        {SIDES.map((label, side) => (
          <section key={label} class={`card side side-${label}`}>
            <div class="card-title">
              <h3 class={label}>{capitalized(label)}</h3>
              <a href={postsLink({ ...scope, label })}>{plural(summary[label], 'post')}</a>
            </div>
            <div class="term-lists">
              {lists[side].map(([title, rows]) => (
                <div key={title}>
                  <h4>{title}</h4>
                  <Ranking rows={showsAll ? rows : rows.slice(0, TERMS.shown)} largest={largest} />
                </div>
              ))}
            </div>
            <div>
              <EnglishNote words={words?.[label]} />
              <h4>Latest posts</h4>
              <SomePosts list={{ ...scope, label }} limit={POSTS_SHOWN} isBrief />
            </div>
          </section>
        ))}
      </div>
    </section>
  );
}
