import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Answers } from '../../server/api/answers.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { ExportMenu } from '../controls/exports.js';
import { CoverageNote } from '../coverage.js';
import { filtersIn, sliceFiltersIn } from '../filters.js';
import { useBroughtIntoView } from '../focus.js';
import { TitleRow } from '../layout.js';
import { PickablePosts } from '../review/pickable-posts.js';
import { postsParameters, sliceOf } from '../slice.js';
import { FilterBar } from '../slicing/filter-bar.js';
import { useFeed } from '../source.js';
import { SLOW_RENEWAL_MS, useAnswer } from '../use-answer.js';
import { linkTo, topicLink, type View } from '../view.js';
import { count, periodName, plural, topicName } from '../wording.js';
import { type Counted, usePosts } from './some-posts.js';
import { Trial } from './trial.js';

const PAGE_POSTS = '50';

/** A cursor only leads on, so the way back is remembered. Without it, the way back is to the first page. */
const earlierCursors = new Map<string, string | undefined>();

interface PagingProps {
  answer: Answers['posts/page'];
  counted: Counted | undefined;
  cursor: string | undefined;
}

function Paging({ answer: { next, posts }, counted, cursor }: PagingProps): JSX.Element | null {
  if (!next && !cursor) return null;
  return (
    <nav class="paging" aria-label="Pages of posts">
      {cursor && (
        <a class="button" href={linkTo({ cursor: earlierCursors.get(cursor) })}>
          {earlierCursors.has(cursor) ? 'Previous' : 'First page'}
        </a>
      )}
      <p>
        {counted && `${count(counted.offset + 1)}–${count(counted.offset + posts.length)} of ${count(counted.total)}`}
      </p>
      {next && (
        <a class="button" href={linkTo({ cursor: next })} onClick={() => earlierCursors.set(next, cursor)}>
          Next
        </a>
      )}
    </nav>
  );
}

export function PostsView({ view }: { view: View }): JSX.Element {
  const { report } = useFeed().source;
  const { topic = ALL_POSTS, window, from, to, query, cursor, at, until, alert } = view;
  const parameters = postsParameters(view);
  const { answer, isEarlier, counted, error, watch } = usePosts({ ...parameters, cursor, limit: PAGE_POSTS });
  // A trial searches the whole period, and so waits until the posts are there.
  const tried = useRef<string>();
  if (answer && !isEarlier) tried.current = query;
  const summary = useAnswer(
    'summary',
    { ...sliceOf({ topic, window, from, to, at, until }), limit: '1' },
    SLOW_RENEWAL_MS,
  ).answer;
  const list = useBroughtIntoView(at);
  const lost = (summary?.posts ?? 0) - (summary?.posts_kept ?? 0);
  const isSlice = Object.keys(sliceFiltersIn(view)).length === Object.keys(filtersIn(view)).length;
  const title = topic === ALL_POSTS ? 'Posts' : `Posts about ${topic}`;
  const back = { name: `Back to ${topicName(topic)}`, href: topicLink(topic, { at, until, alert }) };
  return (
    <>
      <TitleRow title={title} period={summary ? periodName(summary) : ''} back={view.topic ? back : undefined}>
        {!report && isSlice && (
          <a class="button" href={linkTo({ view: undefined, topic, order: undefined, cursor: undefined })}>
            Chart these
          </a>
        )}
        {!report && !error && <ExportMenu parameters={parameters} />}
      </TitleRow>
      <FilterBar view={view} />
      {summary && <CoverageNote rows={[summary]} times={summary} />}
      {query && tried.current && topic === ALL_POSTS && !report && !error && (
        <Trial query={tried.current} view={view} />
      )}
      <section class={answer && !isEarlier ? 'card post-list current' : 'card post-list'} aria-label="Posts" ref={list}>
        {error && (
          <p class="negative" role="alert">
            {error}
          </p>
        )}
        {answer && (
          <div class="card-title">
            <h2 data-figure="total">{counted ? plural(counted.total, 'post') : 'Counting…'}</h2>
            {report && counted && answer.posts.length < counted.total && (
              <p>This report holds {count(answer.posts.length)} of them.</p>
            )}
            {lost > 0 && <p>The archive no longer holds the text of {plural(lost, 'post')} of this period.</p>}
          </div>
        )}
        <div {...watch}>
          <PickablePosts key={topic} posts={answer?.posts ?? []} topic={topic} />
        </div>
        {answer && <Paging answer={answer} counted={counted} cursor={cursor} />}
      </section>
    </>
  );
}
