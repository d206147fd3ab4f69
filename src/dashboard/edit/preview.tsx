import type { JSX } from 'preact';
import { ALL_POSTS } from '../../topics/topic.js';
import { Chart } from '../chart/chart.js';
import { PostList } from '../posts/post.js';
import { hasFigures, useFeed } from '../source.js';
import { SLOW_RENEWAL_MS, useAnswer } from '../use-answer.js';
import { NO_DATES, postsLink, type View } from '../view.js';
import { periodName, plural } from '../wording.js';
import { Moved } from './moved.js';
import { faultOf } from './plain-query.js';
import { type Suggesting, Suggestions } from './suggestions.js';
import { triedWindow, useSettled, useSlowAnswer } from './trying.js';

const POSTS_SHOWN = '6';
const PAUSE_MS = 80;

interface Props {
  query: string;
  /** A topic, to whose posts it keeps. */
  within?: string | undefined;
  /** What the query is to replace. */
  saved?: { query: string; topic?: string } | undefined;
  suggests?: Suggesting | undefined;
}

function Volume({ list }: { list: View }): JSX.Element {
  const { window, topic, query } = list;
  const { answer } = useSlowAnswer('timeline', { window, topic, q: query }, SLOW_RENEWAL_MS);
  const { answer: counted, error } = useSlowAnswer('posts', { window, topic, q: query, limit: '0' }, SLOW_RENEWAL_MS);
  const total = counted?.total;
  return (
    <>
      <div class="card-title">
        <h2 data-figure="total">{total === undefined ? (error ?? 'Counting…') : plural(total, 'post')}</h2>
        <p>{counted && periodName(counted)}</p>
      </div>
      <p class="glance" role="status">
        {total !== undefined && `Matches ${plural(total, 'post')}`}
      </p>
      <div inert>{answer && <Chart timeline={answer} alerts={[]} view={{}} isVolumeOnly />}</div>
    </>
  );
}

/** What a query finds in the archive: its newest posts at once, and the totals after them. */
export function Preview({ query, within, saved, suggests }: Props): JSX.Element {
  const { status } = useFeed();
  const window = triedWindow(status);
  const sound = hasFigures(status) && !faultOf(query) ? query : '';
  const typed = useSettled(sound, PAUSE_MS);
  const asked = typed ? { window, topic: within, q: typed, limit: POSTS_SHOWN } : undefined;
  const { answer, error } = useAnswer('posts/page', asked, SLOW_RENEWAL_MS);
  const list: View = { ...NO_DATES, window, topic: within, query: typed };
  const lack = status.end ? 'The posts that match show here as you type.' : 'There are no posts to try it on yet.';
  if (!typed || error) return <p class="card quiet">{error ?? lack}</p>;
  return (
    <>
      <section class="card trial" aria-label="Volume">
        <Volume list={list} />
        {saved && saved.query !== typed && !faultOf(saved.query) && (
          <>
            {!within && <Moved title="Adds" list={{ ...list, query: `(${typed}) NOT (${saved.query})` }} />}
            <Moved title="Removes" list={{ ...list, query: `(${saved.query}) NOT (${typed})` }} />
          </>
        )}
      </section>
      <section class="card" aria-label="Newest posts">
        <div class="card-title">
          <h2>Newest posts</h2>
          <a href={postsLink(list)}>See all</a>
        </div>
        {answer?.posts.length === 0 && <p class="quiet">No post matches.</p>}
        <PostList posts={answer?.posts ?? []} topic={within ?? ALL_POSTS} isBrief />
      </section>
      {suggests && <Suggestions {...suggests} list={list} topic={saved?.topic} />}
    </>
  );
}
