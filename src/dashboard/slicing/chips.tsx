import type { JSX } from 'preact';
import { filtersIn, withoutFilters } from '../filters.js';
import { Icon } from '../icon.js';
import { linkTo, NO_SELECTION, type View } from '../view.js';
import { capitalized, languageName, period } from '../wording.js';
import { dimensionName, unfiltered } from './dimensions.js';

type Chip = [text: string, removal: View];

/** Each filter in words, with the change that takes it off. */
function chipsOf(view: View): Chip[] {
  const { at, until, query, label, aspect, aspect_label, driver, hashtag, author, lang, emotion, id, copies_of } = view;
  const judged = { positive: 'Praises', negative: 'Blames' }[aspect_label ?? ''] ?? 'About';
  const fields = Object.entries(filtersIn(view)).filter(([name]) => name.startsWith('field.'));
  const chips: [string | undefined, View][] = [
    [view.view && at && until && period(at, until), NO_SELECTION],
    [query && `Matches ${query}`, { query: undefined }],
    [label && capitalized(label), { label: undefined }],
    [aspect && `${judged} ${aspect}`, unfiltered('aspect', view)],
    [driver && `Decided by “${driver}”`, { driver: undefined }],
    [hashtag, { hashtag: undefined }],
    [author && `By ${author}`, { author: undefined }],
    [lang && `In ${languageName(lang)}`, { lang: undefined }],
    [emotion && `Shows ${emotion}`, { emotion: undefined }],
    [id && `Post ${id}`, { id: undefined }],
    [copies_of && 'Copies of one text', { copies_of: undefined }],
    [view.points_to && 'Spread of one post', { points_to: undefined }],
    [view.repost_of && 'Reposts of one post', { repost_of: undefined }],
    [view.reply_to && 'Replies to one post', { reply_to: undefined }],
    [view.quote_of && 'Quotes of one post', { quote_of: undefined }],
    [view.answered && `${view.answered === 'true' ? 'Answered' : 'Unanswered'} complaints`, { answered: undefined }],
    ...fields.map(([by, value]): Chip => [`${dimensionName(by)}: ${value}`, unfiltered(by, view)]),
    ...(view.without ?? []).map((by): Chip => [`No known ${dimensionName(by)}`, unfiltered(by, view)]),
  ];
  return chips.filter((chip): chip is Chip => Boolean(chip[0]));
}

/** Those of a report's own slice are `fixed`. */
export function Chips({ view, fixed = {} }: { view: View; fixed?: View }): JSX.Element {
  const chips = chipsOf(view);
  return (
    <div class="chips">
      {chipsOf(fixed).map(([text]) => (
        <bdi key={`fixed ${text}`} class="chip">
          {text}
        </bdi>
      ))}
      {chips.map(([text, removal]) => (
        <span key={text} class="chip">
          <bdi>{text}</bdi>
          <a class="remove" href={linkTo({ ...removal, cursor: undefined })} aria-label={`Remove the filter ${text}`}>
            <Icon name="close" />
          </a>
        </span>
      ))}
      {chips.length > 1 && (
        <a class="more" href={linkTo({ ...withoutFilters(view), cursor: undefined })}>
          Clear filters
        </a>
      )}
    </div>
  );
}
