import type { Archive } from '../archive/archive.js';
import { LimitedArchive } from '../archive/limited-archive.js';
import type { Sight } from '../workspace/sight.js';
import type { Past } from './api/answers.js';
import { spanOf } from './api/scope.js';
import { EventStream } from './event-stream.js';
import { ProcessMetrics } from './metrics/process-metrics.js';
import type { Present } from './present.js';
import { SharedWork } from './shared-work.js';

const MAX_ANSWERS = 100;
/** A longer answer is shared only while it is being made. */
const MAX_CHARACTERS_KEPT = 300_000;
const MAX_CORNERS = 200;

/** What is kept for the callers who see the same topics. */
export interface Corner {
  archive: Archive | undefined;
  lastPast?: Past;
  renewals: number;
}

/** What all of a server's callers share. A route sees it only through its caller's `Site`. */
export class Commons {
  readonly events = new EventStream();
  readonly metrics = new ProcessMetrics();
  private readonly corners = new Map<string | undefined, Corner>();
  private readonly answers = new Map<string, SharedWork>();
  private answeredRevision = 0;

  constructor(
    readonly present: Present,
    private readonly archive: Archive | undefined,
    private readonly workspace: { revision: number },
  ) {}

  /** Each of its parts only ever goes up. */
  get revision(): number {
    const { archive, present, workspace } = this;
    return (
      present.revision + workspace.revision + (archive ? archive.revision + (spanOf(archive.history)?.to ?? 0) : 0)
    );
  }

  cornerOf(sight: Sight | undefined): Corner {
    const { corners, archive } = this;
    if (corners.size >= MAX_CORNERS) corners.clear();
    const corner = corners.get(sight?.key) ?? {
      archive: archive && sight ? new LimitedArchive(archive, sight) : archive,
      renewals: 0,
    };
    corners.set(sight?.key, corner);
    return corner;
  }

  /** Keeps answers until the archive changes, so that a hundred screens with one view cost what one does. */
  shared<Answer>(
    sight: Sight | undefined,
    question: string,
    answer: (unwanted: AbortSignal) => Promise<Answer>,
    left?: AbortSignal,
  ): Promise<Answer> {
    left?.throwIfAborted();
    const { answers, revision } = this;
    const key = `${sight?.key} ${question}`;
    if (this.answeredRevision !== revision || answers.size >= MAX_ANSWERS) answers.clear();
    this.answeredRevision = revision;
    let work = answers.get(key);
    if (!work || work.isGivenUp) {
      work = new SharedWork(answer);
      answers.set(key, work);
      const forget = (): unknown => answers.get(key) === work && answers.delete(key);
      work.result.then((made) => typeof made === 'string' && made.length > MAX_CHARACTERS_KEPT && forget(), forget);
    }
    return work.join(left) as Promise<Answer>;
  }
}
