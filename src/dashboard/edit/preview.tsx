import type { JSX } from 'preact';
import type { Status } from '../../server/api/answers.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { Chart } from '../chart/chart.js';
import { PostList } from '../posts/post.js';
import { useFeed } from '../source.js';
import { SLOW_RENEWAL_MS, useAnswer } from '../use-answer.js';
import { NO_DATES, postsLink, type View } from '../view.js';
import { periodName, plural } from '../wording.js';
import { Moved } from './moved.js';
import { faultOf } from './plain-query.js';
import { type Suggesting, Suggestions } from './suggestions.js';
import { useSettled } from './use-draft.js';

const POSTS_SHOWN = '6';
/** The totals read the whole period, so they wait for a longer pause in the typing. */
const TOTALS_PAUSE_MS = 600;

/** Drafts are tried on the last 30 days, whatever period the other pages show. */
export const triedWindow = ({ windows }: Status): string => (windows.includes('30d') ? '30d' : 'all');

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
  const { answer } = useAnswer('timeline', { window, topic, q: query }, SLOW_RENEWAL_MS);
  const { total } = useAnswer('posts', { window, topic, q: query, limit: '0' }, SLOW_RENEWAL_MS).answer ?? {};
  return (
    <>
      <div class="card-title">
        <h2 data-figure="total">{total === undefined ? 'Counting…' : plural(total, 'post')}</h2>
        <p>{answer && periodName(answer)}</p>
      </div>
      <div inert>{answer && Boolean(total) && <Chart timeline={answer} alerts={[]} view={{}} isVolumeOnly />}</div>
    </>
  );
}

/** What a query finds in the archive: its newest posts at once, and the totals after them. */
export function Preview({ query, within, saved, suggests }: Props): JSX.Element {
  const { status } = useFeed();
  const window = triedWindow(status);
  const sound = status.end && status.archive !== 'off' && !faultOf(query) ? query : '';
  const [typed, counted] = [useSettled(sound), useSettled(sound, TOTALS_PAUSE_MS)];
  const asked = typed ? { window, topic: within, q: typed, limit: POSTS_SHOWN } : undefined;
  const { answer, error } = useAnswer('posts/newest', asked, SLOW_RENEWAL_MS);
  const list: View = { ...NO_DATES, window, topic: within, query: counted };
  const lack = status.end ? 'The posts that match show here as you type.' : 'There are no posts to try it on yet.';
  if (!typed || error) return <p class="card quiet">{error ?? lack}</p>;
  return (
    <>
      {counted && (
        <section class={counted === typed ? 'card trial' : 'card trial behind'} aria-label="Volume">
          <Volume list={list} />
          {saved && saved.query !== counted && !faultOf(saved.query) && (
            <>
              {!within && <Moved title="Adds" list={{ ...list, query: `(${counted}) NOT (${saved.query})` }} />}
              <Moved
                title="Removes"
                list={{ ...list, topic: saved.topic, query: `(${saved.query}) NOT (${counted})` }}
              />
            </>
          )}
        </section>
      )}
      <section class="card" aria-label="Newest posts">
        <div class="card-title">
          <h2>Newest posts</h2>
          <a href={postsLink({ ...list, query: typed })}>See all</a>
        </div>
        {answer?.posts.length === 0 && <p class="quiet">No post matches.</p>}
        <PostList posts={answer?.posts ?? []} topic={within ?? ALL_POSTS} isBrief />
      </section>
      {suggests && counted && <Suggestions {...suggests} list={list} topic={saved?.topic} />}
    </>
  );
}
