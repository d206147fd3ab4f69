import type { Analysis, ScoredPost } from '../analysis/scored-post.js';
import type { CarriedField, Post } from '../formats/post.js';
import type { Exclusion } from './outcomes.js';

/** A record of `scored`, and a line of `moodwire score`. */
export interface ScoredRecord extends Analysis, Pick<Post, CarriedField> {
  id: string;
  created_at: string;
  text: string;
  edited_at?: string;
  excluded?: Exclusion;
}

export function scoredPost(post: Post, analysis: Analysis, id: string, arrivalMs: number): ScoredPost {
  return { id, createdAtMs: post.createdAtMs ?? arrivalMs, post, analysis };
}
