import type { ComponentChildren, JSX } from 'preact';
import { isMostlyUnscored } from '../panes/counts.js';
import type { KnownFigures, Totals } from '../server/api/answers.js';
import { isClearChange } from '../server/api/comparing.js';
import { Icon } from './icon.js';
import { capitalized, NO_FIGURE, percent, plural, points } from './wording.js';

/** In the order in which the page shows them, which is that of their keys in the review queue. */
export const SIDES = ['negative', 'neutral', 'positive'] as const;

type Figures = Pick<KnownFigures, 'net' | 'net_low' | 'net_high'>;

const along = (net: number): string => `${(net + 1) * 50}%`;

export const intervalOf = ({ net_low, net_high }: Figures): string => `${points(net_low)} to ${points(net_high)}`;

export const whyNoNet = (figures: KnownFigures): string =>
  isMostlyUnscored(figures) ? 'most posts are unscored' : 'no scored posts';

/** A figure takes a side's colour only when its whole interval is on that side. */
function sideOf({ net_low, net_high }: Figures): (typeof SIDES)[number] {
  if ((net_low ?? 0) > 0) return 'positive';
  return (net_high ?? 0) < 0 ? 'negative' : 'neutral';
}

export function Net({ figures }: { figures: Figures }): JSX.Element {
  return <span class={`figure ${sideOf(figures)}`}>{points(figures.net)}</span>;
}

/** Net sentiment and its interval, on a scale from −100 to +100. */
export function ErrorBar({ figures }: { figures: KnownFigures }): JSX.Element {
  const { net, net_low, net_high } = figures;
  const label = net === null ? capitalized(whyNoNet(figures)) : `95% interval: ${intervalOf(figures)}`;
  return (
    <svg class={`error-bar ${sideOf(figures)}`} role="img">
      <title>{label}</title>
      <line class="track" x1="0" x2="100%" y1="50%" y2="50%" />
      <line class="zero" x1="50%" x2="50%" y1="0" y2="100%" />
      {net !== null && (
        <>
          <line class="interval" x1={along(net_low ?? net)} x2={along(net_high ?? net)} y1="50%" y2="50%" />
          <circle cx={along(net)} cy="50%" r="0.27em" />
        </>
      )}
    </svg>
  );
}

export function Change({ totals }: { totals: Totals }): JSX.Element {
  if (totals.change === null) return <span class="change neutral">{NO_FIGURE}</span>;
  const shown = points(totals.change);
  if (!isClearChange(totals))
    return (
      <span class="change neutral" title="Within the margin of error">
        {shown}
      </span>
    );
  return (
    <span class={`change ${totals.change > 0 ? 'positive' : 'negative'}`} title="Beyond the margin of error">
      <Icon name={totals.change > 0 ? 'up' : 'down'} />
      {shown}
    </span>
  );
}

interface StatProps {
  title: string;
  /** What a program finds it by. */
  name: string;
  value: ComponentChildren;
  /** Where its posts are. */
  href?: string;
  children: ComponentChildren;
}

/** One large figure of a `dl.headline`, with a note under it. */
export function Stat({ title, name, value, href, children }: StatProps): JSX.Element {
  return (
    <div>
      <dt>{title}</dt>
      <dd class="large" data-figure={name}>
        {href ? <a href={href}>{value}</a> : value}
      </dd>
      <dd>{children}</dd>
    </div>
  );
}

export function Meter({ share }: { share: number }): JSX.Element {
  return (
    <span class="meter">
      <span style={{ width: `${share * 100}%` }} />
    </span>
  );
}

export function Mix({ figures, linkOf }: { figures: KnownFigures; linkOf(label: string): string }): JSX.Element {
  // Shares of the few scored posts would give away the net that is withheld.
  const labels = isMostlyUnscored(figures) ? ([...SIDES, 'unscored'] as const) : SIDES;
  const sides = labels.map((side) => ({ side, posts: figures[side] ?? 0, href: linkOf(side) }));
  const total = sides.reduce((sum, { posts }) => sum + posts, 0);
  return (
    <>
      <div class="mix">
        {sides.map(
          ({ side, posts, href }) =>
            posts > 0 && (
              <a
                key={side}
                class={side}
                href={href}
                style={{ flexGrow: posts }}
                tabIndex={-1}
                title={plural(posts, `${side} post`)}
              >
                <span hidden>{side}</span>
              </a>
            ),
        )}
      </div>
      <div class="mix-key">
        {sides.map(({ side, posts, href }) => (
          <a key={side} href={href}>
            <b class={side}>{percent(total ? posts / total : null)}</b> {side}
          </a>
        ))}
      </div>
    </>
  );
}
