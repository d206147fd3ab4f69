import type { ScoredPost } from '../analysis/scored-post.js';
import type { EncodedEntry, PaneRecord } from '../panes/pane-records.js';
import type { CommitTime, Pane, Summariser } from '../panes/pane-writer.js';
import type { Verdict } from '../scoring/verdict.js';
import { Draft } from './draft.js';
import { isBig } from './examples.js';
import { type HeldText, heldText, sideOf } from './post-words.js';
import { SharedTerms } from './shared-terms.js';
import { BUSY_POSTS, SummaryStore } from './summary-store.js';

/** In a pane, so many posts of each label are all noted. After that, fewer and fewer are, each standing for more. */
const POSTS_NOTED_IN_FULL = 64;
/** Notes have an allowance, which time and quiet renew. A fast replay uses it up, and then notes one post in a few. */
const NOTES_PER_MS = 1;
const MOST_NOTES_SAVED = 20_000;
const HURRIED_WEIGHT = 8;
const WRITE_EVERY_MS = 2000;
const DRAFTS_SHARE = 1 / 4;
const DRAFT_BYTES = 500;
/** A commit's posts may each match many topics. Past this, only busy panes, and topics that have just had one, get a summary. */
const MOST_DRAFT_BYTES = 4 << 20;
/** Its multiples are spread evenly, so that sampling cannot fall into step with a feed that repeats. */
const GOLDEN_RATIO = 0.6180339887498949;

/** Keeps one partition's summaries: cheap drafts as posts come, merged into the stored summaries now and then. */
export class SummaryWriter implements Summariser {
  private readonly store: SummaryStore;
  private readonly drafts = new Map<number, Map<string, Draft>>();
  private readonly sharedTerms = new SharedTerms();
  private draftBytes = 0;
  private writtenAtMs = Number.NEGATIVE_INFINITY;
  private newestMinute = Number.NEGATIVE_INFINITY;
  private notesLeft = MOST_NOTES_SAVED;
  private drainedAtMs = 0;
  /** From 0 to 1: the lower, the busier a pane in which the current post is still noted. */
  private lot = 0;
  private post: ScoredPost | undefined;
  private text!: HeldText;

  /** A budget of 0 turns summaries off. */
  constructor(
    private readonly budgetBytes: number,
    private readonly hasRules: (topic: string) => boolean = () => true,
  ) {
    this.store = new SummaryStore(budgetBytes * (1 - DRAFTS_SHARE));
  }

  add(pane: Pane, verdict: Verdict, post: ScoredPost): void {
    if (this.budgetBytes === 0) return;
    const draft = this.drafts.get(pane.minute)?.get(pane.topic) ?? this.open(pane, post);
    if (!draft) return;
    if (post !== this.post) {
      this.post = post;
      this.text = heldText(post);
      this.lot += GOLDEN_RATIO;
      this.lot -= Math.floor(this.lot);
    }
    const leastWeight = this.notesLeft > 0 ? 1 : HURRIED_WEIGHT;
    const weight = Math.max(leastWeight, Math.ceil(pane.counts[verdict.label] / POSTS_NOTED_IN_FULL));
    const isNoted = this.lot * weight < 1 && (draft.hasRules || sideOf(verdict.label) || post.analysis.aspects);
    if (isNoted) this.notesLeft--;
    this.draftBytes += draft.add(post, this.text, verdict, isNoted ? weight : 0);
    draft.panePosts = pane.counts.posts;
  }

  /** Never held back: after a crash, nothing would say that the post must go. */
  retract({ minute, topic }: Pane, id: string): void {
    this.drafts.get(minute)?.get(topic)?.forget(id);
    this.store.removePost(minute, topic, id);
  }

  restore(entry: EncodedEntry): void {
    this.store.restore(entry);
  }

  forget(key: string): void {
    if (key.startsWith('summary/')) this.store.restoreSummary(key, undefined);
  }

  drain(time: CommitTime, onNews: (minute: number, topic: string) => void): PaneRecord[] {
    const { nowMs, isSettling, closedBeforeMinute } = time;
    const earned = isSettling ? MOST_NOTES_SAVED : Math.max(0, nowMs - this.drainedAtMs) * NOTES_PER_MS;
    this.notesLeft = Math.min(MOST_NOTES_SAVED, Math.max(0, this.notesLeft) + earned);
    this.drainedAtMs = nowMs;
    const isFull = this.draftBytes > this.budgetBytes * DRAFTS_SHARE;
    const isAllDue = isSettling || isFull || nowMs - this.writtenAtMs >= WRITE_EVERY_MS;
    if (isAllDue && this.drafts.size > 0) this.writtenAtMs = nowMs;
    const endedBeforeMinute = Math.max(this.newestMinute, closedBeforeMinute ?? this.newestMinute);
    for (const [minute, drafts] of this.drafts) {
      // Rules would take counts with no summary for a crowd, and this commit may settle a minute that has ended.
      const due = [...drafts.values()].filter(
        ({ topic, bigPosts }) =>
          isAllDue || minute < endedBeforeMinute || bigPosts.length > 0 || !this.store.has(minute, topic),
      );
      for (const draft of due.sort((a, b) => b.panePosts - a.panePosts)) {
        drafts.delete(draft.topic);
        if (this.write(draft)) onNews(minute, draft.topic);
      }
      if (drafts.size === 0) this.drafts.delete(minute);
    }
    if (this.drafts.size === 0) this.draftBytes = 0;
    if (closedBeforeMinute !== undefined) this.store.close(closedBeforeMinute);
    this.store.fit(this.newestMinute - 1);
    return this.store.drain();
  }

  private open({ minute, topic, counts }: Pane, post: ScoredPost): Draft | undefined {
    const mayDraft = this.draftBytes < MOST_DRAFT_BYTES || this.store.has(minute - 1, topic);
    const hasRoom = mayDraft && this.store.hasRoom(0, minute, topic, false);
    if (!hasRoom && counts.posts < BUSY_POSTS && !isBig(post)) return undefined;
    this.draftBytes += DRAFT_BYTES;
    const draft = new Draft(minute, topic, this.hasRules(topic));
    this.drafts.set(minute, (this.drafts.get(minute) ?? new Map()).set(topic, draft));
    this.newestMinute = Math.max(this.newestMinute, minute);
    return draft;
  }

  private write(draft: Draft): boolean {
    const { minute, topic } = draft;
    const isBusy = draft.panePosts >= BUSY_POSTS || draft.bigPosts.length > 0;
    if (!isBusy && !this.store.hasRoom(0, minute, topic, false)) return false;
    this.store.add(minute, topic, isBusy, (earlier) => draft.summary(this.sharedTerms, earlier));
    return true;
  }
}
