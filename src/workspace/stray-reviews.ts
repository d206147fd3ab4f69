import { messageOf } from '../errors.js';
import { takingTurns } from '../taking-turns.js';
import type { Edit } from './change.js';
import { ADOPTER, type Judged } from './review.js';
import type { Workspace } from './workspace.js';

const RETRY_MS = 5000;

/** Saves the reviews that posts bring for a topic which they do not match here. No result holds those, so no archive can. */
export class StrayReviews {
  private readonly waiting = new Map<string, Judged>();
  private readonly inTurn = takingTurns(1);
  private isTold = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly adopting: (post: Judged) => Edit[],
  ) {}

  add(post: Judged): void {
    const isFirst = this.waiting.size === 0;
    this.waiting.set(post.id, post);
    if (isFirst) void this.save();
  }

  /** Resolves once all that were added are in the workspace, or that has failed and will be tried again. */
  save(): Promise<void> {
    const { workspace, waiting } = this;
    const { logger } = workspace.place;
    return this.inTurn(async () => {
      while (waiting.size > 0) {
        const posts = [...waiting.values()];
        const made = await workspace.change(ADOPTER, () => posts.flatMap(this.adopting));
        for (const { id } of posts) waiting.delete(id);
        if (!made || this.isTold) continue;
        this.isTold = true;
        logger.warn('some posts bring reviews for topics that they do not match here; those are kept until they do');
      }
    }).catch((error: unknown) => {
      logger.warn(`reviews are waiting: ${messageOf(error)}`);
      setTimeout(() => this.save(), RETRY_MS).unref();
    });
  }
}
