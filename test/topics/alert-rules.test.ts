import { describe, expect, it } from 'vitest';
import { DEFAULT_ALERT_RULES, destinationsOf, parseAlertRules } from '../../src/topics/alert-rules.js';
import { parseTopicsFile } from '../../src/topics/topics-file.js';

const TOPICS = 'topics:\n  - name: acme\n    query: acme\n  - name: 711\n    query: slurpee\n';
const rulesOf = (yaml: string) => parseTopicsFile(TOPICS + yaml, 'brands.yaml').alerts;

describe('alert rules', () => {
  it.each(['', 'alerts:\n', 'alerts: []\n'])('are the defaults for %j', (yaml) => {
    expect(rulesOf(yaml)).toEqual(DEFAULT_ALERT_RULES);
  });

  it.each(['off', 'false', 'none'])('are all turned off by %s', (word) => {
    expect(rulesOf(`alerts: ${word}\n`)).toEqual([]);
  });

  it('replace a default only for their own kind and topics', () => {
    const yaml =
      'alerts:\n  - kind: drop\n    topics: [711]\n    points: 10\n    window: 2h\n  - kind: spike\n    enabled: no\n';
    expect(rulesOf(yaml)).toMatchObject([
      { kind: 'drop', topics: ['711'], points: 10, windowMinutes: 120 },
      { kind: 'drop', topics: ['acme'], points: 20 },
      { kind: 'bad_day' },
      { kind: 'audience' },
      { kind: 'dead_feed' },
      { kind: 'broken_feed' },
    ]);
  });

  it('go to the webhooks that the rule and the topic name', () => {
    const [drop, spike] = rulesOf('    notify: [Stores, press]\nalerts:\n  - kind: drop\n    notify: press\n');
    expect([destinationsOf(drop, '711'), destinationsOf(drop, 'acme')]).toEqual([['press', 'stores'], ['press']]);
    expect([destinationsOf(spike, '711'), destinationsOf(spike, 'acme')]).toEqual([['stores', 'press'], undefined]);
    expect(() => rulesOf('    notify: https://hooks.example/SECRET\n')).toThrow(/^brands.yaml:6.*never a URL$/);
  });

  it.each([
    [[{ kind: 'plunge' }], /"kind" must be one of drop/],
    [['drop', { kind: 'spike', points: 3 }], /a spike rule has no "points"/],
    [[{ kind: 'drop', points: 0.3 }], /"points" must be a number from 1 to 200/],
    [[{ kind: 'threshold', net_below: -30 }], /"net_below" must be a number from -1 to 1/],
    [[{ kind: 'threshold' }], /give "net_below"/],
    [[{ kind: 'drop', window: 5 }], /"window" must be a duration/],
    [[{ kind: 'drop', topics: 'acne' }], /no topic is named "acne"/],
    [['drop', 'drop'], /already has a rule named "drop"/],
    [{ drop: true }, /a list of rules/],
  ])('refuse %j', (section, message) => {
    expect(() => parseAlertRules(section, ['acme'])).toThrow(message);
  });
});
