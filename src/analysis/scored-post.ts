import type { AspectVerdict } from '../aspects/verdict.js';
import type { Post, Review } from '../formats/post.js';
import type { Quoted } from '../scoring/quotes.js';
import type { Driver, Explanation } from '../scoring/scorer.js';
import type { Label, TopicVerdict, Verdict } from '../scoring/verdict.js';
import type { EMOTIONS } from '../topics/topic.js';

export type Emotion = (typeof EMOTIONS)[number];

export type Stage = 'learned' | 'transformer';

export interface PostExplanation extends Explanation {
  /** With a transformer: which stage decided the post's verdict, and each topic's. In English, `tokens` are always `learned`'s. */
  stage?: Stage;
  topic_stages?: Record<string, Stage>;
}

/** A review, with the verdict that it stands in place of. */
export interface Reviewed extends Review {
  model_label: Label;
  model_score: number | null;
}

/** An analysis in the hands of the models that make it. */
export interface DraftAnalysis extends Verdict {
  /** The watched topics that the post matches. The built-in topic of all posts is not listed. */
  topics: readonly TopicVerdict[];
  model: string;
  /** The digest of its recipe, from an analyzer that follows a workspace. */
  made_by?: string;
  lang?: string;
  emotion?: Emotion;
  /** Where the text quotes another account. */
  quoted?: Quoted;
  drivers?: Driver[];
  hashtags?: string[];
  mentions?: string[];
  urls?: string[];
  aspects?: AspectVerdict[];
  reviewed?: Reviewed[];
  /** Only from an analyzer that was asked to explain. */
  explanation?: PostExplanation;
}

export type Frozen<T> = { readonly [Key in keyof T]: Frozen<T[Key]> };

/** What the models make of one post. Nothing in it changes when the next post is read, and reposts share one. */
export interface Analysis extends Frozen<DraftAnalysis> {}

export type ExplainedAnalysis = Omit<Analysis, 'explanation'> & PostExplanation;

export function flattened({ explanation, ...analysis }: Analysis): ExplainedAnalysis {
  return { ...analysis, ...(explanation as PostExplanation) };
}

/** A post with an id and a time, as it is counted. */
export interface ScoredPost {
  id: string;
  createdAtMs: number;
  /** As it came. */
  post: Omit<Post, 'id' | 'createdAtMs' | 'lang'>;
  analysis: Analysis;
}

/** What a post added to the panes, which is all that is needed to take it out again. */
export interface Contribution extends Verdict {
  minute: number;
  topics: readonly TopicVerdict[];
}
