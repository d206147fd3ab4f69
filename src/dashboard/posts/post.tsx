import type { JSX } from 'preact';
import { driversFor } from '../../scoring/verdict.js';
import type { ScoredRecord } from '../../task/scored-record.js';
import { CopyButton } from '../controls/toast.js';
import { LabelControl } from '../review/label-control.js';
import { useFeed } from '../source.js';
import { addressOf, NEW_ENTRY, postsLink, setupLink, shownView, topicLink, type View } from '../view.js';
import { languageName, moment, shortCount, topicName } from '../wording.js';
import { Highlighted } from './highlighted.js';
import { PostLink } from './post-link.js';
import { useThread } from './thread.js';

/** A selected step can lie outside the period, and its posts with it. */
const selection = (): View => ({ at: shownView.value.at, until: shownView.value.until });

/** Which posts are selected. */
interface Picking {
  ticked: ReadonlySet<string>;
  toggle(id: string): void;
}

function Byline(props: { post: ScoredRecord; topic: string; hasTools: boolean; picking?: Picking }): JSX.Element {
  const { post, topic, hasTools, picking } = props;
  const { report } = useFeed().source;
  const { id, author, followers, engagement, created_at, url } = post;
  return (
    <p class="byline dotted">
      {picking && (
        <label>
          <input
            type="checkbox"
            aria-label="Select this post"
            checked={picking.ticked.has(id)}
            onChange={() => picking.toggle(id)}
          />
        </label>
      )}
      {author && (
        <a class="author" href={report ? undefined : postsLink({ ...selection(), topic, author })}>
          <bdi>{author}</bdi>
        </a>
      )}
      {followers !== undefined && <span>{shortCount(followers)} followers</span>}
      {engagement ? (
        <span>
          {shortCount(engagement)} {engagement === 1 ? 'reaction' : 'reactions'}
        </span>
      ) : null}
      <time>{moment(created_at)}</time>
      <PostLink url={url} />
      {hasTools && <CopyButton label="Copy id" text={id} />}
      {hasTools && !report && (
        <CopyButton label="Copy link" text={addressOf({ view: 'posts', topic, window: 'all', id })} />
      )}
    </p>
  );
}

function Details({ post, topic }: { post: ScoredRecord; topic: string }): JSX.Element {
  const { report } = useFeed().source;
  const thread = useThread(post.repost_of?.id ?? post.id);
  const others = post.topics.filter((other) => other.topic !== topic);
  const { lang, emotion, repost, edited_at, fields = {} } = post;
  const facts = [
    lang && lang !== 'en' && languageName(lang),
    emotion,
    repost && 'repost',
    edited_at && 'edited',
    ...Object.entries(fields).map(([name, value]) => `${name}: ${value}`),
  ];
  return (
    <>
      <p class="post-details dotted">
        {others.map((other) => (
          <a
            key={other.topic}
            href={report ? undefined : topicLink(other.topic, { ...selection(), view: 'posts', id: post.id })}
          >
            <bdi>{`${topicName(other.topic)}: ${other.label}`}</bdi>
          </a>
        ))}
        {facts.map((fact) => fact && <bdi key={fact}>{fact}</bdi>)}
        {thread.button}
      </p>
      {thread.list}
    </>
  );
}

/** Each with its label towards `topic`. A brief list has only the posts' text and byline. */
export function PostList(props: {
  posts: ScoredRecord[];
  topic: string;
  isBrief?: boolean;
  picking?: Picking;
}): JSX.Element {
  const { posts, topic, isBrief, picking } = props;
  const overrideLink = (query: string): string => setupLink({ part: 'overrides', entry: NEW_ENTRY, topic, query });
  const linkOf = useFeed().status.can_edit && !isBrief ? overrideLink : undefined;
  return (
    <ul class="posts">
      {posts.map((post) => (
        <li key={post.id}>
          <div>
            <Byline post={post} topic={topic} hasTools={!isBrief} picking={picking} />
            <Highlighted
              text={post.text}
              spans={driversFor(post.drivers, topic)}
              quoted={post.quoted}
              linkOf={linkOf}
            />
            {!isBrief && <Details post={post} topic={topic} />}
          </div>
          {!isBrief && <LabelControl key={topic} post={post} topic={topic} />}
        </li>
      ))}
    </ul>
  );
}
