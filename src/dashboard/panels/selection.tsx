import type { JSX } from 'preact';
import type { ListedAlert, Summary } from '../../server/api/answers.js';
import { detailOf, titleOf } from '../alerts.js';
import { CopyButton } from '../controls/toast.js';
import { useBroughtIntoView } from '../focus.js';
import { Net } from '../marks.js';
import { Highlighted } from '../posts/highlighted.js';
import { SomePosts } from '../posts/some-posts.js';
import { addressOf, linkTo, NO_SELECTION, postsLink, type View } from '../view.js';
import { periodName, plural } from '../wording.js';

const POSTS_SHOWN = 4;

function AlertFacts({ alert, scope }: { alert: ListedAlert; scope: View }): JSX.Element {
  const { rising = [], origin } = alert;
  return (
    <div class="alert-facts">
      <p>
        <bdi>{detailOf(alert)}</bdi>
      </p>
      {origin && (
        <a class="thread" href={postsLink({ ...scope, points_to: origin.id })}>
          {origin.text && <Highlighted text={origin.text} />}
          <small>See the {plural(origin.posts, 'post')} that repost, answer or quote it</small>
        </a>
      )}
      {rising.length > 0 && (
        <div class="chips">
          <small>Rising</small>
          {rising.map(({ term, q }) => (
            <a key={term} class="chip" href={postsLink({ ...scope, query: q })}>
              <bdi>{term}</bdi>
            </a>
          ))}
        </div>
      )}
      <p class="post-details dotted">
        <CopyButton label="Copy the alert's id" text={alert.id} />
        <CopyButton label="Copy its link" text={addressOf({ topic: alert.topic, alert: alert.id })} />
      </p>
    </div>
  );
}

/** A drop is told by its negative posts, and a post with a large audience by itself. */
const alertFilters = (alert: ListedAlert | undefined): View =>
  alert?.post
    ? { id: alert.post.id }
    : { label: alert?.kind === 'drop' || alert?.kind === 'bad_day' ? 'negative' : undefined };

/** The posts of the step that is picked on the chart, or of an alert's own minutes. */
export function Selection(props: { summary: Summary; scope: View; alert: ListedAlert | undefined }): JSX.Element {
  const { summary, scope, alert } = props;
  const card = useBroughtIntoView(`${summary.start} ${alert?.id}`);
  return (
    <section class="card selected" ref={card}>
      <div class="card-title">
        <h2>{alert ? titleOf(alert) : 'Selected posts'}</h2>
        <p aria-live="polite">
          <time>{periodName(summary)}</time> · net <Net figures={summary} /> in {plural(summary.posts, 'post')}
        </p>
        <a class="button" href={linkTo(NO_SELECTION)}>
          Clear selection
        </a>
      </div>
      {alert && <AlertFacts alert={alert} scope={scope} />}
      <SomePosts list={{ ...scope, ...alertFilters(alert) }} limit={POSTS_SHOWN} />
    </section>
  );
}
