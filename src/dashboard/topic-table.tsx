import type { JSX } from 'preact';
import { isMostlyUnscored } from '../panes/counts.js';
import type { TopicRow } from '../server/api/answers.js';
import { Icon } from './icon.js';
import { Change, ErrorBar, Meter, Net } from './marks.js';
import { Sparkline } from './sparkline.js';
import { linkTo, postsLink, topicLink } from './view.js';
import { count, percent, shortCount } from './wording.js';

const MIN_SPARKLINE_EXTENT = 0.3;

function SortHeading(props: { name: string; by: string; first: string; sort: string | undefined }): JSX.Element {
  const { name, by, first, sort } = props;
  const direction = { [by]: 'ascending' as const, [`-${by}`]: 'descending' as const }[sort ?? ''];
  const reversed = direction === 'ascending' ? `-${by}` : by;
  return (
    <th scope="col" class={`cell-${by}`} aria-sort={direction}>
      <a href={linkTo({ sort: direction ? reversed : first })}>
        {name}
        {direction && <Icon name={direction === 'ascending' ? 'up' : 'down'} />}
      </a>
    </th>
  );
}

/** A click anywhere on a row follows its first link, unless it is on another link or ends a selection of text. */
function openRow({ target, currentTarget }: JSX.TargetedMouseEvent<HTMLElement>): void {
  if ((target as Element).closest('a') || getSelection()?.toString()) return;
  const link = currentTarget.querySelector('a');
  link?.focus({ preventScroll: true });
  link?.click();
}

function Reason({ row, side }: { row: TopicRow; side: 'blamed' | 'praised' }): JSX.Element | null {
  const term = row[side];
  if (!term) return null;
  const label = side === 'blamed' ? 'negative' : 'positive';
  const filters = row[`${side}_kind`] === 'aspect' ? { aspect: term, aspect_label: label } : { driver: term, label };
  return (
    <a class="reason" href={postsLink({ topic: row.topic, ...filters })} title={`Most ${side}`}>
      <b class={label}>{side === 'blamed' ? '−' : '+'}</b> <bdi>{term}</bdi>
    </a>
  );
}

function Row(props: {
  row: TopicRow;
  extent: number;
  hasChange: boolean;
  hasReach: boolean;
  hasGroups: boolean;
}): JSX.Element {
  const { row, extent, hasChange, hasReach, hasGroups } = props;
  return (
    <tr class={row.alerts.length > 0 ? 'alerted' : ''} onClick={openRow}>
      <th scope="row" class="cell-topic">
        <a href={topicLink(row.topic)}>{row.topic}</a>
        {row.alerts.length > 0 && (
          <span class="badge" title={`Firing: ${row.alerts.join(', ')}`}>
            <Icon name="warning" />
            Alert
          </span>
        )}
        {row.lacks_past && <span class="badge caution">{row.posts === null ? 'No data' : 'Partial'}</span>}
        {!row.lacks_past && row.results !== 'current' && <span class="badge caution">Mixed</span>}
        {isMostlyUnscored(row) && <span class="badge caution">Mostly unscored</span>}
        <p class="reasons">
          <Reason row={row} side="blamed" />
          <Reason row={row} side="praised" />
        </p>
      </th>
      <td class="cell-net">
        <div>
          <Net figures={row} />
          <ErrorBar figures={row} />
        </div>
      </td>
      {hasChange && (
        <td class="cell-change">
          <Change totals={row} />
        </td>
      )}
      <td class="cell-posts">
        <a href={postsLink({ topic: row.topic })}>{count(row.posts)}</a>
      </td>
      {hasReach && (
        <td class="cell-reach">
          <a href={postsLink({ topic: row.topic, order: '-reach' })}>{shortCount(row.reach)}</a>
        </td>
      )}
      <td class="cell-share">
        <div>
          <span>{percent(row.share)}</span>
          <Meter share={row.share ?? 0} />
        </div>
        {hasGroups && row.share !== null && <small class="quiet">in {row.group ?? 'the ungrouped'}</small>}
      </td>
      <td class="cell-trend">
        <Sparkline nets={row.sparkline} extent={extent} />
      </td>
    </tr>
  );
}

export function TopicTable(props: { rows: TopicRow[]; sort: string | undefined; hasChange: boolean }): JSX.Element {
  const { rows, sort, hasChange } = props;
  const hasReach = rows.some(({ reach }) => reach !== null);
  const hasGroups = rows.some(({ group }) => group);
  const extent = rows
    .flatMap(({ sparkline }) => sparkline)
    .reduce<number>((most, net) => Math.max(most, Math.abs(net ?? 0)), MIN_SPARKLINE_EXTENT);
  return (
    <table class="topics">
      <thead>
        <tr>
          <SortHeading name="Topic" by="topic" first="topic" sort={sort} />
          <SortHeading name="Net sentiment" by="net" first="net" sort={sort} />
          {hasChange && <SortHeading name="Change" by="change" first="change" sort={sort} />}
          <SortHeading name="Posts" by="posts" first="-posts" sort={sort} />
          {hasReach && <SortHeading name="Reach" by="reach" first="-reach" sort={sort} />}
          <SortHeading name="Share of voice" by="share" first="-share" sort={sort} />
          <th scope="col" class="cell-trend">
            Trend
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <Row
            key={row.topic}
            row={row}
            extent={extent}
            hasChange={hasChange}
            hasReach={hasReach}
            hasGroups={hasGroups}
          />
        ))}
      </tbody>
    </table>
  );
}
