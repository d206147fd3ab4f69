import { messageOf } from '../../errors.js';
import type { ShownWorkspace } from '../../server/api/workspace-answers.js';
import { type AlertRule, parseAlertRules } from '../../topics/alert-rules.js';
import type { RuleSpec } from '../../topics/spec.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { valuesOf } from './entries.js';

/** `usual` is what holds while the field is empty. */
type Setting = [key: string, label: string, usual: string];

const authors = (usual: string): Setting => ['min_authors', 'From at least so many authors', usual];
const within = (usual: string): Setting => ['window', 'Within', usual];

export const RULE_KINDS: Record<AlertRule['kind'], { about: string; settings: Setting[] }> = {
  drop: {
    about: 'Net sentiment falls well below the usual.',
    settings: [['points', 'Points of net lost', '20'], within('1h'), authors('15')],
  },
  spike: {
    about: 'Posts come much faster than usual.',
    settings: [['factor', 'Times the usual volume', '3'], within('15m'), authors('30')],
  },
  bad_day: {
    about: 'Negative posts run above the usual for hours.',
    settings: [['factor', 'Times the usual negative posts', '1.8'], authors('30')],
  },
  threshold: {
    about: 'Net sentiment is below a fixed line, or so many authors post.',
    settings: [['net_below', 'Net below, from -1 to 1', ''], within('15m'), authors('15')],
  },
  audience: {
    about: 'One plainly negative post reaches many people.',
    settings: [
      ['min_followers', 'Followers', '500000'],
      ['min_engagement', 'Or reactions', '5000'],
      ['window', 'Ends after', '1h'],
    ],
  },
  dead_feed: { about: 'No posts arrive.', settings: [['after', 'After a silence of, such as 15m', '']] },
  broken_feed: {
    about: 'Much of the feed cannot be read.',
    settings: [['lost_share', 'Share of records lost', '0.5']],
  },
};

/** The rules as a topics file would list them, with their topics by name. One whose topics are all retired rests. */
export function namedRules(rules: readonly RuleSpec[], { topics }: ShownWorkspace): RuleSpec[] {
  const names = new Map([[ALL_POSTS, ALL_POSTS], ...topics.map(({ id, name }) => [id, name] as const)]);
  return rules
    .map((rule) => valuesOf({ ...rule, topics: rule.topics?.flatMap((id) => names.get(id) ?? []) }) as RuleSpec)
    .filter((rule) => rule.topics?.length !== 0);
}

/** Those that would be in force, the built-in ones too; or what is wrong with them. */
export function rulesInForce(rules: readonly RuleSpec[], workspace: ShownWorkspace): AlertRule[] | string {
  try {
    return parseAlertRules(
      namedRules(rules, workspace),
      workspace.topics.map(({ name }) => name),
    );
  } catch (error) {
    return messageOf(error).replace(/^alert rule \d+: /, '');
  }
}

export const isOff = ({ enabled = true }: RuleSpec): boolean => !/^(true|yes|on)$/i.test(String(enabled));
