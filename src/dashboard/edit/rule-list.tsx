import type { JSX } from 'preact';
import type { ShownWorkspace } from '../../server/api/workspace-answers.js';
import { isFeedKind, isFeedRule } from '../../topics/alert-rules.js';
import type { RuleSpec } from '../../topics/spec.js';
import { kindName } from '../alerts.js';
import { NEW_ENTRY, setupLink } from '../view.js';
import { namesOf, periodName, plural, topicName } from '../wording.js';
import { firedBy, useBacktest } from './backtest.js';
import { kindOf } from './entries.js';
import { EntryList, Row } from './entry-list.js';
import { isOff, namedRules, RULE_KINDS, rulesInForce } from './rule-kinds.js';
import { destinationsOf } from './ticks.js';

export function RuleList({ workspace }: { workspace: ShownWorkspace }): JSX.Element {
  const { answer, error } = useBacktest(workspace.rules, workspace);
  const detailOf = (rule: RuleSpec | undefined): string => {
    if (!rule || isOff(rule)) return rule ? 'Off' : 'Its topics are retired';
    const isOfFeed = isFeedKind(kindOf(rule));
    const facts = [
      isOfFeed ? 'The whole feed' : rule.topics ? namesOf(rule.topics.map(topicName)) : 'Every topic',
      destinationsOf(rule).length > 0 && `to ${destinationsOf(rule).join(', ')}`,
      answer && !isOfFeed && `would have fired ${plural(firedBy(rule, answer, workspace).length, 'alert')}`,
    ];
    return facts.filter(Boolean).join(' · ');
  };
  const inForce = rulesInForce(workspace.rules, workspace);
  const listed = namedRules(workspace.rules, workspace).filter((rule) => !isOff(rule));
  const builtIn = typeof inForce === 'string' ? [] : inForce.slice(listed.length);
  return (
    <>
      <EntryList
        list="rules"
        workspace={workspace}
        detailOf={(rule) => (rule.retired ? kindName(kindOf(rule)) : detailOf(namedRules([rule], workspace)[0]))}
      >
        {builtIn.map((rule) => (
          <Row
            key={rule.kind}
            title={kindName(rule.kind)}
            href={setupLink({ part: 'rules', entry: NEW_ENTRY, label: rule.kind })}
            mark={<span class="chip neutral">Built in</span>}
          >
            {RULE_KINDS[rule.kind].about}{' '}
            {detailOf({ kind: rule.kind, topics: isFeedRule(rule) ? undefined : rule.topics?.slice() })}
          </Row>
        ))}
      </EntryList>
      <p class="card-note">{error ?? (answer && `Tried on ${periodName(answer)}.`)}</p>
    </>
  );
}
