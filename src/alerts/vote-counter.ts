import type { Counts } from '../panes/counts.js';
import { LABELS } from '../scoring/verdict.js';
import { type AuthorSample, distinctAuthors, ENTRY_LENGTH, postsAt } from '../summaries/author-sample.js';
import { joined, mergePeople, type Summary, sum } from '../summaries/summary.js';
import { type SampledText, sampleOf } from '../summaries/text-sample.js';
import { CopyGroups } from '../text/copy-groups.js';
import type { Votes } from './votes.js';

/** An author who keeps writing more than one in so many of a topic's posts has no vote. */
const MOST_LOUD = 16;
const MUTED_FROM_EXCESS = 1.2;
const EXCESS_KEPT_PER_MINUTE = 0.98;
/** A counter that has seen so many minutes knows the loud authors and the copied texts. */
export const RECALLED_MINUTES = 30;
const MOST_COPY_KEYS = 1500;
/** In volume, a copy counts for this much, so that a large campaign is still a spike. */
const COPY_VOICE = 0.1;

const namesAuthors = (summary: Summary | undefined): summary is Summary => Boolean(summary?.authors.length);

export interface CountedMinute {
  votes: Votes;
  /** The negative votes, scaled up where they are a sample. */
  complaints: number;
  /** How many the votes cover, since a summary may trail its counts. */
  posts: number;
}

/** Turns one topic's minutes into votes, in order. A post with no author, or with no summary, is a voice of its own. */
export class VoteCounter {
  /** Authors' hashes, each with how many more posts than a fair share it has lately written. */
  private loud = new Map<number, number>();
  private readonly copies = new CopyGroups();
  private lastMinute = Number.NEGATIVE_INFINITY;

  /** Both lists go by partition. */
  count(
    minute: number,
    panes: readonly (Counts | undefined)[],
    summaries: readonly (Summary | undefined)[],
  ): CountedMinute {
    const { posts, anonymous, authors } = mergePeople(summaries.filter(namesAuthors));
    const sampledShare = authors.length > 0 ? authors.length / ENTRY_LENGTH / distinctAuthors(authors) : 1;
    const muted = this.findMuted(minute, authors, sum(posts));
    const byLabel = anonymous.map((count) => count * sampledShare);
    for (let entry = 0; entry < authors.length; entry += ENTRY_LENGTH) {
      if (muted.includes(authors[entry])) continue;
      const own = postsAt(authors, entry);
      for (let label = 0; label < LABELS.length; label++) byLabel[label] += authors[entry + 1 + label] / own;
    }
    const texts = sampleOf<SampledText>(joined(summaries, (summary) => summary?.texts));
    const unmuted = texts.filter(([who]) => !muted.includes(who));
    const copiedShares = this.copiedShares(minute, unmuted);
    let [voices, covered] = [0, 0];
    const [positive, neutral, negative] = LABELS.map((label, index) => {
      const postsOf = (isSummarised: boolean): number =>
        sum(panes.map((counts, at) => (namesAuthors(summaries[at]) === isSummarised ? (counts?.[label] ?? 0) : 0)));
      const [summarised, unseen] = [postsOf(true), postsOf(false)];
      // Summaries do not forget deleted posts, but the counts do.
      const votes = byLabel[index] * Math.min(1, summarised / Math.max(1, posts[index])) + unseen * sampledShare;
      covered += Math.min(summarised, posts[index]) + unseen;
      voices += (votes * (1 - copiedShares[index] * (1 - COPY_VOICE))) / sampledShare;
      return votes * (1 - copiedShares[index]);
    });
    return { votes: { positive, neutral, negative, voices }, complaints: negative / sampledShare, posts: covered };
  }

  /** Gives those who were loud before this minute, and notes who is after it. */
  private findMuted(minute: number, authors: AuthorSample, posts: number): number[] {
    const kept = EXCESS_KEPT_PER_MINUTE ** (minute - this.lastMinute);
    this.lastMinute = minute;
    const excesses = this.loud;
    const muted: number[] = [];
    excesses.forEach((excess, hash) => {
      excesses.set(hash, excess * kept);
      if (excess * kept >= MUTED_FROM_EXCESS) muted.push(hash);
    });
    const fairPosts = posts / MOST_LOUD;
    for (let entry = 0; entry < authors.length; entry += ENTRY_LENGTH) {
      const excess = (excesses.get(authors[entry]) ?? 0) + postsAt(authors, entry);
      if (excess > fairPosts) excesses.set(authors[entry], excess);
    }
    const loudest = [...excesses].filter(([, excess]) => excess > fairPosts).sort((a, b) => b[1] - a[1]);
    this.loud = new Map(loudest.slice(0, MOST_LOUD).map(([hash, excess]) => [hash, excess - fairPosts]));
    return muted;
  }

  /** For each label, the share of its votes that copies lose. A text's third post has half a vote, its fourth a third. */
  private copiedShares(minute: number, texts: readonly SampledText[]): number[] {
    const [all, lost] = [LABELS.map(() => 0), LABELS.map(() => 0)];
    this.copies.trim(minute - RECALLED_MINUTES, MOST_COPY_KEYS);
    for (const [, label, ...fingerprint] of texts) {
      all[label]++;
      lost[label] += 1 - 1 / Math.max(1, this.copies.add(fingerprint, minute).posts - 1);
    }
    return lost.map((votes, label) => votes / Math.max(1, all[label]));
  }
}
