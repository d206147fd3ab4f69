// What the API says of the workspace. Only types, so that the page can share them.
import type { RuleSpec, TopicSpec } from '../../topics/spec.js';
import type { SavedView } from '../../workspace/view.js';

/** By list, what one of its entries decides. */
export interface EntryValues {
  topics: Omit<TopicSpec, 'id' | 'group'> & { group: string | null };
  aspects: { name: string; words: string[] };
  overrides: { phrase: string; score: number };
  rules: RuleSpec;
}

export type ListName = keyof EntryValues;

export interface EntryFacts {
  id: string;
  source: 'file' | 'page';
  retired?: true;
  /** Of its last change. */
  revision: number;
  by: string;
  at: string;
}

export type Listed<List extends ListName = ListName> = EntryValues[List] & EntryFacts;

export type Lists = { [List in ListName]: Listed<List>[] };

export interface ShownWorkspace extends Lists {
  revision: number;
  model: string | null;
  model_digest: string | null;
  model_fault: string | null;
  views: (SavedView & EntryFacts)[];
  retired: Lists;
  /** Topics' former names, which old links still use. */
  renamed: { from: string; to: string }[];
  /** The names of this server's webhooks. Their URLs are secrets. */
  webhooks: string[];
}

export interface ShownEdit {
  kind: string;
  before: (EntryFacts & Record<string, unknown>) | null;
  after: EntryFacts & Record<string, unknown>;
}

export interface ShownChange {
  revision: number;
  by: string;
  at: string;
  edits: ShownEdit[];
  more_edits: number;
}

/** By the path after `/api/`. */
export interface WorkspaceAnswers {
  workspace: ShownWorkspace;
  'workspace/history': { changes: ShownChange[] };
}
