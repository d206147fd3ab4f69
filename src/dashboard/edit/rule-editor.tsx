import type { JSX } from 'preact';
import { type AlertRule, isFeedKind, RULE_DEFAULTS } from '../../topics/alert-rules.js';
import type { RuleSpec } from '../../topics/spec.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { kindName } from '../alerts.js';
import { useFeed } from '../source.js';
import { firedBy, useBacktest, WouldHaveFired } from './backtest.js';
import { Editor } from './editor.js';
import { kindOf, nameOfTopic } from './entries.js';
import { Choice, sentence, TextField } from './form.js';
import { mayEditShared } from './rights.js';
import { isOff, namedRules, RULE_KINDS, rulesInForce } from './rule-kinds.js';
import { Destinations, destinationsOf, Ticks } from './ticks.js';
import { type EditorProps, useDraft } from './use-draft.js';

const KINDS = Object.keys(RULE_KINDS) as AlertRule['kind'][];
const NO_SETTINGS = Object.fromEntries(
  KINDS.flatMap((kind) => RULE_KINDS[kind].settings.map(([key]) => [key, undefined])),
);

/** A new one starts from the kind in the view's `label`. */
export function RuleEditor({ workspace, entry, view }: EditorProps<'rules'>): JSX.Element {
  const hasAll = mayEditShared(useFeed().status);
  const ids = workspace.topics.map(({ id }) => id);
  const blank: RuleSpec = {
    kind: KINDS.find((kind) => kind === view.label) ?? 'drop',
    topics: hasAll ? undefined : ids,
  };
  const draft = useDraft('rules', entry, blank);
  const { values: rule, change } = draft;
  const kind = kindOf(rule) as AlertRule['kind'];
  const isOfFeed = isFeedKind(kind);
  const rules = [...workspace.rules.filter(({ id }) => id !== entry?.id), rule];
  const inForce = rulesInForce(rules, workspace);
  const fault = typeof inForce === 'string' ? inForce : undefined;
  const [named] = namedRules([rule], workspace);
  const isTried = !fault && !isOfFeed && named && !isOff(rule);
  const { answer, error } = useBacktest(isTried ? rules : undefined, workspace, named?.topics);

  const field = (key: string, label: string, usual = String(RULE_DEFAULTS[kind][key] ?? '')): JSX.Element => (
    <TextField
      key={key}
      label={label}
      placeholder={usual}
      value={String(rule[key] ?? '')}
      onValue={(text) => change({ [key]: text || undefined })}
      slip={fault?.includes(`"${key}"`) ? fault.replace(`"${key}" must`, 'this must') : undefined}
    />
  );
  const pick = (next: string): void =>
    change({ ...NO_SETTINGS, kind: next, ...(isFeedKind(next) && { topics: undefined }) });
  const topics = [...new Set([...ids, ...(hasAll ? [ALL_POSTS] : []), ...(rule.topics ?? [])])];
  const fields = (
    <>
      <Choice
        label="Kind"
        hint={RULE_KINDS[kind].about}
        value={kind}
        choices={KINDS.filter((one) => hasAll || !isFeedKind(one)).map((one) => [one, kindName(one)])}
        onValue={pick}
      />
      {RULE_KINDS[kind].settings.map(([key, label]) => field(key, label))}
      {!isOfFeed && (
        <Ticks
          label="Topics"
          hint={hasAll ? 'With none ticked, it watches every topic.' : ''}
          choices={topics.map((id) => [id, nameOfTopic(workspace, id)])}
          ticked={rule.topics}
          onTicked={(ticked) => change({ topics: ticked })}
        />
      )}
      <Destinations workspace={workspace} ticked={destinationsOf(rule)} onTicked={(notify) => change({ notify })} />
      {field('name', 'Name', kindName(kind))}
      <Choice
        label="State"
        hint={isOff(rule) && 'The built-in rule of this kind is then off too, for these topics.'}
        value={isOff(rule) ? 'off' : 'on'}
        choices={[
          ['on', 'On'],
          ['off', 'Off'],
        ]}
        onValue={(state) => change({ enabled: state === 'on' ? undefined : false })}
      />
    </>
  );
  const lack = isOfFeed
    ? 'A rule on the feed goes by the clock, so it cannot be tried on past posts.'
    : 'This rule fires nothing.';
  return (
    <Editor draft={draft} workspace={workspace} fields={fields}>
      {answer && isTried ? (
        <WouldHaveFired backtest={answer} alerts={firedBy(named, answer, workspace)} />
      ) : (
        <p class="card quiet">{fault ? sentence(fault) : (error ?? (isTried ? 'Playing the last weeks…' : lack))}</p>
      )}
    </Editor>
  );
}
