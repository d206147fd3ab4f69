/** How many posts were counted, and how many records were rejected or excluded, by reason. */
export interface FeedOutcomes {
  counted: number;
  lost: Record<string, number>;
}

/** Where one partition's task stands. It is the last record of each of its transactions. */
export interface Checkpoint {
  /** The next offset of `posts` to read. */
  offset: number;
  partitions: number;
  /** The partition's event time, or null before the first post. */
  newestMs: number | null;
  /** The first and the last date of the undated posts that have come since the last dated one. */
  undated: { firstMs: number; lastMs: number } | null;
  /** Earlier posts are past this partition's horizon. */
  horizonMinute: number | null;
  /** Its own posts have not moved its horizon for a while, so it takes the others'. */
  followsHorizon: boolean;
  /** How many records it has ever forwarded, and how many of all partitions' it has caught up with. */
  forwards: number;
  forwardsRead: number;
  /** A promise that no pane of this partition before this minute will change again. */
  floorMinute: number | null;
  /** Since the deployment began. */
  outcomes: FeedOutcomes;
  /** Whether its ledger is in `panes`. If not, it is read from `scored`. */
  hasLedger: boolean;
  /** The newest minute of any post that its ledger has forgotten. */
  forgottenMinute: number | null;
  /** The wall time of the last counted post. */
  countedAtMs: number;
  /** The same, given only while the task is caught up and counts nothing. */
  quietSinceMs: number | null;
  writtenAtMs: number;
}

/** Fills in what checkpoints of format 1 lack. */
export function completeCheckpoint(stored: Checkpoint): Checkpoint {
  const added: Partial<Checkpoint> = {
    undated: null,
    followsHorizon: false,
    outcomes: { counted: 0, lost: {} },
    hasLedger: false,
    forgottenMinute: null,
    countedAtMs: stored.quietSinceMs ?? stored.writtenAtMs,
  };
  return stored.outcomes ? stored : { ...added, ...stored };
}
