import { expect, it } from 'vitest';
import { post, Rig, type RigOptions } from '../rollup/rig.js';
import { Feed, rulesOf } from './feed.js';

/** A quiet topic in a steady mood, five times as busy in the second half of each day. */
class QuietTopic extends Rig {
  hour = 0;

  constructor(options: RigOptions = {}) {
    super({ partitions: 1, windows: [], ...options });
  }

  play(hours: number, times = 1, author?: string) {
    for (const end = this.hour + hours; this.hour < end; this.hour++) {
      const count = times * (this.hour % 24 < 12 ? 4 : 20);
      for (let index = 0; index < count; index++) {
        const more = { text: '', ...(author && index % times > 0 && { author }) };
        const label = index % 5 === 0 ? 'neutral' : 'negative';
        this.add(post(60 * this.hour + Math.floor((60 * index) / count), label, more));
      }
      this.step();
    }
    return this;
  }

  get story() {
    return this.alerts.map(({ kind, status }) => `${kind} ${status}`);
  }
}

it('fires once when a quiet topic has over twice its complaints for hours, across restarts, and resolves after', () => {
  const topic = new QuietTopic().play(84);
  expect(topic.story).toEqual([]);
  topic.restartRollup(true);
  topic.play(12, 2.5).restartRollup(true);
  expect(topic.alerts).toMatchObject([{ kind: 'bad_day', fired_at: expect.stringMatching(/^2026-01-08T1[2-7]/) }]);
  expect(topic.alerts[0].message).toMatch(
    /^acme: negative posts are 2\.\d times the usual for these hours: \d+ of \d+ posts/,
  );
  expect(topic.play(24).story).toEqual(['bad_day firing', 'bad_day resolved']);
});

it('fires neither for one loud account, after an outage of days, nor before it knows the usual day', () => {
  expect(new QuietTopic().play(84).play(12, 3, 'megaphone').story).toEqual([]);
  expect(new QuietTopic().play(36).play(12, 2.5).story).toEqual([]);
  const topic = new QuietTopic().play(60);
  topic.hour += 100;
  expect(topic.play(48).story).toEqual([]);
});

it('does not tell again what a spike has told', () => {
  expect(new QuietTopic().play(86).play(1, 30).play(20).story).toEqual(['spike firing', 'spike resolved']);
});

it('gives no net where most posts are unscored: a drop says so, and a threshold on net does not fire', () => {
  const feed = new Feed({ rules: rulesOf({ kind: 'threshold', net_below: -0.3 }) });
  const each = (minute: number) => Array.from({ length: 60 }, () => feed.add(post(minute, 'unscored')));
  feed.run(40, { each }).run(20, { net: -0.7, each });
  expect(feed.alerts).toMatchObject([{ kind: 'drop', figures: { net: null, baseline_net: null } }]);
  expect(feed.alerts[0].message).toMatch(/^acme: sentiment fell among the scored ones of .*--model deep/);
});
