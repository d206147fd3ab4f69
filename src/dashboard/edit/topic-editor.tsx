import type { JSX } from 'preact';
import type { EntryValues } from '../../server/api/workspace-answers.js';
import { Button } from '../controls/fields.js';
import { Icon } from '../icon.js';
import { hasFigures, useFeed } from '../source.js';
import { NO_DATES, noSlice, topicLink } from '../view.js';
import { Editor } from './editor.js';
import { readingName } from './entries.js';
import { ListField, TextField } from './form.js';
import { faultOf, itemsOf, matchedBy, termFor, withTerm } from './plain-query.js';
import { Preview } from './preview.js';
import { QueryFields } from './query-fields.js';
import { whyReadOnly } from './rights.js';
import { Destinations } from './ticks.js';
import { triedWindow } from './trying.js';
import { type Draft, type EditorProps, useDraft } from './use-draft.js';

const queryForName = (name: string): string => name.trim() && termFor(name.trim());

function slipInAccounts(typed: string): string | undefined {
  const wrong = itemsOf(typed).find((name) => /["“”„]|\s@/.test(name) || faultOf(`from:"${name}"`));
  return wrong && `${wrong}: give whole accounts, with commas between`;
}

/** The overrides and aspects that hold for this topic alone. */
function OwnWords({ draft: { values, change } }: { draft: Draft<'topics'> }): JSX.Element | null {
  const chips = (['overrides', 'aspects'] as const).flatMap((key) =>
    Object.entries<number | string[]>(values[key] ?? {}).map(([name, value], _, all) => ({
      text: `${name}: ${Array.isArray(value) ? value.join(', ') : readingName(value)}`,
      rest: { [key]: all.length > 1 ? Object.fromEntries(all.filter(([other]) => other !== name)) : undefined },
    })),
  );
  if (chips.length === 0) return null;
  return (
    <fieldset class="field">
      <legend>Its own overrides and aspects</legend>
      <div class="chips">
        {chips.map(({ text, rest }) => (
          <span key={text} class="chip">
            <bdi>{text}</bdi>
            <Button class="text-button remove" aria-label={`Remove ${text}`} onClick={() => change(rest)}>
              <Icon name="close" />
            </Button>
          </span>
        ))}
      </div>
    </fieldset>
  );
}

export function TopicEditor({ workspace, entry, view }: EditorProps<'topics'>): JSX.Element {
  const { status } = useFeed();
  const isLimited = status.caller.limited;
  const blank: EntryValues['topics'] = { name: '', query: view.query ?? '', group: null };
  const draft = useDraft('topics', entry, blank);
  const { values, change } = draft;
  const { name, query, group, own_accounts, notify } = values;
  const groups = [...new Set(workspace.topics.flatMap((topic) => topic.group ?? []))];
  // A new topic looks for its name, until it is told otherwise.
  const rename = (next: string): void =>
    change(!entry && query === queryForName(name) ? { name: next, query: queryForName(next) } : { name: next });
  const fields = (
    <>
      {!isLimited && <TextField label="Name" isRequired value={name} onValue={rename} />}
      <QueryFields query={query} onQuery={(next) => change({ query: next })} />
      {isLimited && status.can_edit && (
        <p class="quiet">You can narrow it. Only someone with all topics can widen it again.</p>
      )}
      {!isLimited && (
        <>
          <ListField
            label="Own accounts"
            hint="The brand's own posts are left out. On Bluesky, give the account's did:plc:…"
            items={own_accounts ?? []}
            onItems={(names) => change({ own_accounts: names.length > 0 ? names : undefined })}
            slipIn={slipInAccounts}
          />
          <TextField
            label="Group"
            hint="Share of voice is counted within a group."
            offers={groups}
            value={group ?? ''}
            onValue={(next) => change({ group: next || null })}
          />
        </>
      )}
      <Destinations workspace={workspace} ticked={notify} onTicked={(names) => change({ notify: names })} />
      <OwnWords draft={draft} />
    </>
  );
  const savedLink = hasFigures(status)
    ? topicLink(name.trim(), { ...NO_DATES, ...noSlice(), window: triedWindow(status) })
    : undefined;
  const take = (field: 'any' | 'none', term: string): void => change({ query: withTerm(query, field, term) });
  return (
    <Editor draft={draft} workspace={workspace} fields={fields} savedLink={savedLink}>
      <Preview
        query={query.trim() && !faultOf(query) ? matchedBy(values) : ''}
        within={isLimited ? entry?.name : undefined}
        saved={entry && !entry.retired ? { topic: entry.name, query: matchedBy(entry) } : undefined}
        suggests={
          whyReadOnly(status, 'topics', entry) ? undefined : { fields: isLimited ? ['none'] : ['none', 'any'], take }
        }
      />
    </Editor>
  );
}
