import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, RefusedError } from '../errors.js';
import type { Review } from '../formats/post.js';
import type { ScoredRecord } from '../task/scored-record.js';
import { withTopicIds } from '../task/topic-names.js';
import { ALL_POSTS } from '../topics/topic.js';
import type { Edit } from '../workspace/change.js';
import { replacing, type Standing, undoing, versionOf } from '../workspace/review.js';
import type { ReviewBook } from '../workspace/review-book.js';
import type { Archive } from './archive.js';
import { recordsOf } from './queries/posts.js';

const WAIT = { mostMs: 3000, restMs: 100 };

export interface Request {
  id: string;
  /** A name. */
  topic: string;
  /** Null takes the review back, and `undo` goes back to what was there before it. */
  label: Review['label'] | null | 'undo';
  isRandom: boolean;
  /** The review that its sender saw, where null is none. */
  was?: Review['label'] | null | undefined;
}

async function postsIn(archive: Archive, ids: readonly string[]): Promise<Map<string, ScoredRecord>> {
  await archive.refresh();
  const posts = await archive.read((snapshot) => recordsOf(snapshot, ids));
  return new Map(posts.map((post) => [post.id, post]));
}

/** Takes people's labels for archived posts into the workspace. */
export class Reviewer {
  constructor(
    private readonly archive: Archive,
    private readonly book: ReviewBook,
    /** Brings the archive up to date, unless another process does. */
    private readonly lay: () => Promise<void> | undefined,
    private readonly seen = archive,
  ) {}

  /** For a person who sees only a part of the archive. */
  seeing(part: Archive): Reviewer {
    return new Reviewer(this.archive, this.book, this.lay, part);
  }

  /** All or none. Gives each post as it then stands, or undefined if the archive takes too long to show that. */
  async review(by: string, requests: readonly Request[]): Promise<ScoredRecord[] | undefined> {
    const { book, archive, seen } = this;
    const ids = [...new Set(requests.map(({ id }) => id))];
    const posts = await postsIn(seen, ids);
    await book.workspace.change(by, () => requests.flatMap((request) => this.editFor(request, posts.get(request.id))));
    const endMs = Date.now() + WAIT.mostMs;
    // The reviews are saved, whatever keeps the archive from showing them.
    await Promise.race([this.lay()?.catch(() => undefined), sleep(WAIT.mostMs, undefined, { ref: false })]);
    for (; Date.now() < endMs; await sleep(WAIT.restMs)) {
      let shown = await postsIn(archive, ids);
      if ([...shown.values()].some((post) => book.laidOver(withTopicIds(post)))) continue;
      if (seen !== archive) shown = await postsIn(seen, ids);
      return ids.flatMap((id) => shown.get(id) ?? []);
    }
    return undefined;
  }

  private editFor({ id, topic: name, label, isRandom, was }: Request, shown: ScoredRecord | undefined): Edit[] {
    if (!shown) throw new RefusedError('missing', `The archive has no post with the id "${id}".`);
    const post = withTopicIds(shown);
    const [topic, version] = [this.seen.history.idOf(name), versionOf(post.text)];
    if (topic === ALL_POSTS && this.seen.history.sight) throw new InputError('topic: expected one of your topics');
    if (topic !== ALL_POSTS && ![...post.topics, ...(post.reviewed ?? [])].some((verdict) => verdict.topic === topic))
      throw new InputError(`topic: the post "${id}" is not about "${name}"`);
    const holding = this.book.of(post).find((review) => review.topic === topic);
    const standing: Standing | undefined =
      this.book.entry(id, topic) ?? (holding && { value: { ...holding, post: id, version } });
    // A request that is sent again, as after a lost answer, changes nothing.
    if (!isRandom && label === (standing?.value.label ?? null) && (holding || label === null)) return [];
    if ((was !== undefined && was !== (holding?.label ?? null)) || (isRandom && holding?.random)) {
      const now = holding ? `labelled it ${holding.label}` : 'taken its review back';
      throw new RefusedError('conflict', `The post has changed meanwhile: ${standing?.by ?? 'someone'} has ${now}.`);
    }
    if (label === 'undo') return standing ? [undoing(standing)] : [];
    return [
      replacing(standing, { post: id, topic, label, random: (isRandom && label !== null) || undefined, version }),
    ];
  }
}
