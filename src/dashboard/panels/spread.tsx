import type { JSX } from 'preact';
import type { Original } from '../../server/api/answers.js';
import { SHOWN } from '../../server/report/contents.js';
import { Panel } from '../layout.js';
import { Highlighted } from '../posts/highlighted.js';
import { PostLink } from '../posts/post-link.js';
import { useThread } from '../posts/thread.js';
import { sliceOf } from '../slice.js';
import { useFeed } from '../source.js';
import { SLOW_RENEWAL_MS, useAnswer } from '../use-answer.js';
import { postsLink, type View } from '../view.js';
import { moment, plural, points, shortCount } from '../wording.js';

/** One reply is no spread. */
const FEWEST_POSTS = 2;

function Story({ original, scope }: { original: Original; scope: View }): JSX.Element {
  const { id, author, text, url, created_at, first_at, reposts, replies, quotes, net, reach, carriers } = original;
  const { report } = useFeed().source;
  const thread = useThread(id);
  const all = { ...scope, points_to: id };
  return (
    <li>
      <div>
        <p class="byline dotted">
          <bdi class="author">{author ?? 'Unknown author'}</bdi>
          {created_at && <time>{moment(created_at)}</time>}
          <a href={postsLink(report ? all : { ...all, order: 'time' })}>spreading from {moment(first_at)}</a>
          <PostLink url={url} />
          {replies > 0 && thread.button}
        </p>
        {text === null ? <p class="quiet">Its text is not in the archive.</p> : <Highlighted text={text} />}
        <p class="spread-figures dotted">
          {reposts > 0 && <a href={postsLink({ ...scope, repost_of: id })}>{plural(reposts, 'repost')}</a>}
          {replies > 0 && <a href={postsLink({ ...scope, reply_to: id })}>{plural(replies, 'reply', 'replies')}</a>}
          {quotes > 0 && <a href={postsLink({ ...scope, quote_of: id })}>{plural(quotes, 'quote')}</a>}
          {net !== null && <a href={postsLink(all)}>net {points(net)}</a>}
          {reach !== null && <a href={postsLink({ ...all, order: '-reach' })}>reach {shortCount(reach)}</a>}
        </p>
        {carriers.length > 0 && (
          <p class="post-details dotted">
            <span>Carried by</span>
            {carriers.map(({ author, followers }) => (
              <a key={author} href={report ? undefined : postsLink({ ...all, author })}>
                <bdi>{author}</bdi>
                {followers !== null && ` (${shortCount(followers)})`}
              </a>
            ))}
          </p>
        )}
        {thread.list}
      </div>
    </li>
  );
}

/** It shows only where something did spread. */
export function Spread({ scope }: { scope: View }): JSX.Element | null {
  const { answer } = useAnswer('spread', { ...sliceOf(scope), limit: SHOWN.originals }, SLOW_RENEWAL_MS);
  const originals = answer?.posts.filter(({ posts }) => posts >= FEWEST_POSTS) ?? [];
  if (originals.length === 0) return null;
  return (
    <Panel title="Spread most" aside="What these posts repost, answer or quote">
      <ol class="posts originals">
        {originals.map((original) => (
          <Story key={original.id} original={original} scope={scope} />
        ))}
      </ol>
    </Panel>
  );
}
