import { messageOf } from '../../errors.js';
import type { ShownWorkspace } from '../../server/api/workspace-answers.js';
import { type AlertRule, parseAlertRules } from '../../topics/alert-rules.js';
import type { RuleSpec } from '../../topics/spec.js';
import { ALL_POSTS } from '../../topics/topic.js';
import { valuesOf } from './entries.js';

type Setting = [key: string, label: string];

const AUTHORS: Setting = ['min_authors', 'From at least so many authors'];
const WITHIN: Setting = ['window', 'Within'];

export const RULE_KINDS: Record<AlertRule['kind'], { about: string; settings: Setting[] }> = {
  drop: {
    about: 'Net sentiment falls well below the usual.',
    settings: [['points', 'Points of net lost'], WITHIN, AUTHORS],
  },
  spike: {
    about: 'Posts come much faster than usual.',
    settings: [['factor', 'Times the usual volume'], WITHIN, AUTHORS],
  },
  bad_day: {
    about: 'Negative posts run above the usual for hours.',
    settings: [['factor', 'Times the usual negative posts'], AUTHORS],
  },
  threshold: {
    about: 'Net sentiment is below a fixed line, or so many authors post.',
    settings: [['net_below', 'Net below, from -1 to 1'], WITHIN, AUTHORS],
  },
  audience: {
    about: 'One plainly negative post reaches many people.',
    settings: [
      ['min_followers', 'Followers'],
      ['min_engagement', 'Or reactions'],
      ['window', 'Ends after'],
    ],
  },
  dead_feed: { about: 'No posts arrive.', settings: [['after', 'After a silence of, such as 15m']] },
  broken_feed: {
    about: 'Much of the feed cannot be read.',
    settings: [['lost_share', 'Share of records lost']],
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
    return messageOf(error);
  }
}

export const isOff = ({ enabled = true }: RuleSpec): boolean => !/^(true|yes|on)$/i.test(String(enabled));
