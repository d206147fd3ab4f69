import type { JSX } from 'preact';
import { laterHalf } from '../../server/api/later-half.js';
import { SHOWN } from '../../server/report/contents.js';
import { Panel } from '../layout.js';
import { Highlighted } from '../posts/highlighted.js';
import { sliceOf } from '../slice.js';
import { type Parameters, useFeed } from '../source.js';
import { SLOW_RENEWAL_MS, useAnswer } from '../use-answer.js';
import { postsLink, type View } from '../view.js';
import { count, period, plural, points } from '../wording.js';
import { Ranking } from './ranking.js';

const question = (scope: View, limit: string): Parameters => ({ ...sliceOf(scope), limit });

export function RisingTerms({ scope }: { scope: View }): JSX.Element {
  const { status } = useFeed();
  const against = scope.at ? undefined : scope.against;
  const whole = useAnswer('trends', { ...question(scope, SHOWN.terms), against }, SLOW_RENEWAL_MS);
  const half =
    whole.answer?.comparable === false && !whole.answer.is_mixed ? laterHalf(whole.answer, status) : undefined;
  const shown = half ? { ...scope, at: half.from, until: half.to } : scope;
  const later = useAnswer('trends', half && question(shown, SHOWN.terms), SLOW_RENEWAL_MS);
  const { answer, error } = half ? later : whole;
  const rows = (answer?.terms ?? []).map(({ term, posts, previous, q }) => ({
    name: term,
    size: posts,
    note: previous === 0 ? 'new' : `from ${count(previous)}${posts > previous ? '' : ', in fewer posts overall'}`,
    href: postsLink({ ...shown, query: q }),
  }));
  const whyNot = answer?.is_mixed
    ? 'There is no comparison, as another model or definition made some results.'
    : 'There are no earlier posts to set these against.';
  const nothing = answer?.comparable ? 'Nothing has risen by more than chance.' : whyNot;
  const lack = error ?? (answer && rows.length === 0 && nothing);
  return (
    <Panel title="Rising" aside="By their share of posts, against the period before" lack={lack}>
      <Ranking rows={rows} />
      {half && (
        <p class="card-note">With nothing earlier to compare, this is the later half: {period(half.from, half.to)}.</p>
      )}
      {!half && answer?.previous_coverage === 'partial' && (
        <p class="card-note">Part of the period before has no data.</p>
      )}
    </Panel>
  );
}

function Group(props: { href: string; name: string; children: JSX.Element; text: string }): JSX.Element {
  return (
    <li>
      <a href={props.href}>
        <strong>
          <bdi>{props.name}</bdi>
        </strong>
        {props.children}
        <Highlighted text={props.text} />
      </a>
    </li>
  );
}

export function Themes({ scope }: { scope: View }): JSX.Element {
  const { answer, error } = useAnswer('themes', question(scope, SHOWN.themes), SLOW_RENEWAL_MS);
  const lack = error ?? (answer?.themes.length === 0 && 'Too few posts to group.');
  return (
    <Panel title="Themes" aside="Each with a typical post" lack={lack}>
      <ol class="groups themes">
        {answer?.themes.map(({ name, posts, net, typical, q }) => (
          <Group key={name} name={name} text={typical.text} href={postsLink({ ...scope, query: q })}>
            <small>
              <span data-figure="posts">{plural(posts, 'post')}</span> · net {points(net)}
            </small>
          </Group>
        ))}
      </ol>
      {answer?.other ? <p class="card-note">{plural(answer.other, 'post')} fit none of these.</p> : null}
    </Panel>
  );
}

/** It shows only where there are some. */
export function Copies({ scope }: { scope: View }): JSX.Element | null {
  const { answer } = useAnswer('copies', question(scope, SHOWN.copies), SLOW_RENEWAL_MS);
  if (!answer?.copies.length) return null;
  return (
    <Panel title="Copies" aside="With near-copies. They count in the figures, and weigh little in alerts">
      <ol class="groups copies">
        {answer.copies.map(({ posts, authors, net, typical }) => (
          <Group
            key={typical.id}
            name={`${count(posts)} copies of one text`}
            text={typical.text}
            href={postsLink({ ...scope, copies_of: typical.id })}
          >
            <small>
              {authors !== null && `${plural(authors, 'author')} · `}net {points(net)}
            </small>
          </Group>
        ))}
      </ol>
    </Panel>
  );
}
