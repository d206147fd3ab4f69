import type { Analysis, ScoredPost } from '../../src/analysis/scored-post.js';
import { MINUTE_MS } from '../../src/duration.js';
import { Rig, START_MINUTE, seeded } from '../../test/rollup/rig.js';
import { type Pool, TOPIC, type Tweet } from './pool.js';

export type ExtraPost = Partial<ScoredPost['post']> & Partial<Pick<ScoredPost, 'analysis' | 'createdAtMs'>>;

export const DAY_MINUTES = 1440;
const AUTHORS = Array.from({ length: 50_000 }, (_, index) => `author${index}`);
const NO_DRIVERS = (): [] => [];
const COMPLAINT = { label: 'negative', score: -0.8 } as const;

interface Conditions {
  /** Volume swings between a fifth and nine fifths of its mean each day. */
  hasCycle?: boolean;
  /** The published net swings by so much either way each day. */
  moodSwing?: number;
  /** Multiplies the volume. */
  busier?: number;
  angryShare?: number;
  turnedShare?: number;
  dropAtMs?: number;
  /** Posts on top of the traffic. Unless `post` says more, each is a complaint by someone new. */
  extra?: { perMinute: number; post?: () => ExtraPost };
  /** Half of the posts come from a poller, which brings them every so many minutes. */
  pollMinutes?: number;
}

/** One topic's posts, as Poisson arrivals from authors of whom a few post often. */
export class Stream {
  /** From a minute's end to its alert: the default grace, a commit and a publication. */
  static readonly DELAY_MS = 12_000;
  readonly random: () => number;
  nowMs = START_MINUTE * MINUTE_MS;
  private readonly polled: ScoredPost[] = [];
  private readonly rig = new Rig({ partitions: 1, topics: [TOPIC], windows: [], keepsLog: false });

  constructor(
    readonly pool: Pool,
    private readonly perMinute: number,
    seed: number,
  ) {
    this.random = seeded(Math.imul(seed, 0x9e3779b1));
  }

  get fired(): { kind: string; atMs: number }[] {
    const firing = this.rig.alerts.filter(({ status }) => status === 'firing');
    return firing.map(({ kind, fired_at }) => ({ kind, atMs: Date.parse(fired_at) }));
  }

  /** Plays whole minutes, and lets the last one settle. */
  play(
    minutes: number,
    {
      hasCycle,
      moodSwing = 0,
      busier = 1,
      angryShare = 0,
      turnedShare = 0,
      dropAtMs = 0,
      extra,
      pollMinutes,
    }: Conditions = {},
  ): void {
    const { pool, random, rig } = this;
    const pick = (tweets: Tweet[]): Tweet => tweets[Math.floor(random() * tweets.length)];
    const swingShare = moodSwing && pool.angryShareFor(moodSwing, 'published');
    for (let minute = 1; minute <= minutes; minute++) {
      const phase = (2 * Math.PI * this.nowMs) / (DAY_MINUTES * MINUTE_MS);
      const meanGapMs = MINUTE_MS / (busier * this.perMinute * (hasCycle ? 1 + 0.8 * Math.sin(phase) : 1));
      const moodShare = swingShare * (1 + Math.cos(phase));
      const endMs = this.nowMs + MINUTE_MS;
      const gapMs = (): number => -meanGapMs * Math.log(1 - random());
      for (let atMs = this.nowMs + gapMs(); atMs < endMs; atMs += gapMs()) {
        const tweets = random() < moodShare + (atMs >= dropAtMs ? angryShare : 0) ? pool.angry : pool.all;
        const tweet = pick(tweets);
        const isTurned = turnedShare > 0 && atMs >= dropAtMs && tweet.published === 1 && random() < turnedShare;
        const post = this.postOf((isTurned ? pick(pool.calledNegative) : tweet).analysis, Math.floor(atMs));
        if (pollMinutes && random() < 0.5) this.polled.push(post);
        else rig.add(post, 0, NO_DRIVERS);
      }
      for (let index = 0; index < (extra?.perMinute ?? 0); index++) {
        const analysis = { ...COMPLAINT, topics: [{ topic: TOPIC, ...COMPLAINT }], model: '' };
        const { analysis: own = analysis, createdAtMs = endMs - 1, ...post } = extra?.post?.() ?? {};
        rig.add(this.postOf(own, createdAtMs, post), 0, NO_DRIVERS);
      }
      this.nowMs = endMs;
      if (pollMinutes && (this.nowMs / MINUTE_MS) % pollMinutes === 0) {
        rig.step();
        for (const post of this.polled.splice(0)) rig.add(post, 0, NO_DRIVERS);
        rig.step(rig.nowMs);
      } else if (minute % 120 === 0 && minute < minutes) rig.step();
    }
    rig.settle();
  }

  /** It has no text, since drawing from a pool again and again would make copies where people write none. */
  private postOf(analysis: Analysis, createdAtMs: number, own?: Partial<ScoredPost['post']>): ScoredPost {
    const author = AUTHORS[Math.floor(this.random() ** 2 * AUTHORS.length)];
    return { id: '', createdAtMs, post: { text: '', author, ...own }, analysis };
  }
}
