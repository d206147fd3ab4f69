/** By phrase, a score from -1 to 1. */
export type OverridesSpec = Record<string, number>;
/** The scores that may be written as words. */
export const OVERRIDE_SCORES: OverridesSpec = { positive: 0.7, neutral: 0, negative: -0.7 };
/** By name, the aspect's words. */
export type AspectsSpec = Record<string, string[]>;

/** One topic, with the keys of the topics file. */
export interface TopicSpec {
  id?: string;
  name: string;
  query: string;
  group?: string;
  own_accounts?: string[];
  notify?: string[];
  overrides?: OverridesSpec;
  aspects?: AspectsSpec;
}

/** One entry of `alerts:`, as it was written. */
export interface RuleSpec {
  [key: string]: unknown;
  topics?: string[];
}

/** What a topics file or a workspace says, checked, as plain JSON. Rules name their topics by name. */
export interface TopicsSpec {
  topics: TopicSpec[];
  overrides: OverridesSpec;
  aspects: AspectsSpec;
  alerts: RuleSpec[];
}

export const EMPTY_SPEC: TopicsSpec = { topics: [], overrides: {}, aspects: {}, alerts: [] };
