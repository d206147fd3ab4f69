export const REVIEW_LABELS = ['positive', 'neutral', 'negative', 'irrelevant'] as const;

/** A person's label for a post towards one topic, or with the topic `all`, for the whole post. */
export interface Review {
  topic: string;
  /** `irrelevant` takes the post out of the topic. */
  label: (typeof REVIEW_LABELS)[number];
  /** The post was dealt out at random, and not picked. */
  random?: true;
}

/** Another post, as far as it is known. */
export interface Pointer {
  id?: string;
  author?: string;
}

/** A post, whatever shape it arrived in. */
export interface Post {
  id?: string;
  text: string;
  createdAtMs?: number;
  /** When this version was written, if it is an edit. Of two versions with one id, the later one stands. */
  editedAtMs?: number;
  author?: string;
  lang?: string;
  repost?: boolean;
  reply?: boolean;
  repost_of?: Pointer;
  reply_to?: Pointer;
  quote_of?: Pointer;
  /** Where the post can be seen. Always http or https. */
  url?: string;
  /** The author's, when the post was collected. */
  followers?: number;
  /** Likes, reposts, replies and quotes together. */
  engagement?: number;
  /** Its file gave it no date, so it has a stand-in, which never moves a post that is known. */
  undated?: boolean;
  /** The user's own columns. */
  fields?: Record<string, string>;
  /** Those that it brings from an export, with topics by name. */
  reviews?: Review[];
}

/** A `flag` is written only when it is set. A `map` is from any names to texts. */
export type Shape = 'text' | 'flag' | 'count' | 'map' | { readonly [member: string]: Shape };

export type CarriedField = Exclude<keyof Post, 'id' | 'text' | 'createdAtMs' | 'editedAtMs' | 'lang' | 'reviews'>;

/** The fields that go as they are, and under these names, into `posts`, `scored` and the archive. */
export const CARRIED_SHAPES: Record<CarriedField, Shape> = {
  author: 'text',
  repost: 'flag',
  reply: 'flag',
  repost_of: { id: 'text', author: 'text' },
  reply_to: { id: 'text', author: 'text' },
  quote_of: { id: 'text', author: 'text' },
  url: 'text',
  followers: 'count',
  engagement: 'count',
  undated: 'flag',
  fields: 'map',
};

export const CARRIED_FIELDS = Object.keys(CARRIED_SHAPES) as CarriedField[];

export const POINTER_FIELDS = ['repost_of', 'reply_to', 'quote_of'] as const;

/** What one record or row turned out to be. A `reason` is a short snake_case word, fit for a metric label. */
export type Decoded =
  | { kind: 'post'; post: Post }
  | { kind: 'delete'; id: string }
  | { kind: 'skip'; reason: string }
  | { kind: 'reject'; reason: string; detail: string };
