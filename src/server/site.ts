import type { Archive } from '../archive/archive.js';
import type { Erased } from '../archive/erase-author.js';
import type { ProcessorStatus } from '../runtime/monitor.js';
import type { Role } from '../workspace/people.js';
import { ADMIN, type Caller, isAtLeast } from './access/caller.js';
import { limitedSources, type Sources } from './access/sources.js';
import type { Access, AccessOptions } from './access.js';
import type { Past, Status } from './api/answers.js';
import { inScope } from './api/scope.js';
import { isFillingIn, noPast, pastIn, stateOf } from './api/status.js';
import type { Commons, Corner } from './commons.js';
import { type Exchange, HttpError } from './http.js';
import { LANES } from './lanes.js';
import type { Present } from './present.js';

export interface ServerOptions extends AccessOptions, Sources {
  port: number;
  /** The most topics that `/metrics` names. */
  metricTopics: number;
  isDemo: boolean;
  /** Whether the server takes changes to the workspace. */
  edit?: boolean;
  /** The workspace ends with the process. */
  isTemporary?: boolean;
  /** Only their names may be served. */
  webhook?: readonly { name: string }[] | undefined;
  modelFault(): string | undefined;
  status(): ProcessorStatus;
  /** Undefined where there is nothing to erase from. */
  erase?(author: string): Promise<Erased> | undefined;
}

export interface Route {
  /** Probes are for scrapers and orchestrators, an entrance holds no data, and data needs a role. */
  kind: 'probe' | 'entrance' | 'data';
  /** By default GET and HEAD. Any other is a write: it is limited in rate, and never taken from another site. */
  methods?: string[];
  /** The least that it needs. By default a viewer may read, and an editor write. */
  role?: Role;
  /** Its POST changes nothing, and so is no write. */
  isReadOnly?: boolean;
  /** It is closed to a limited caller. */
  needsAllTopics?: boolean;
  handle(site: Site, exchange: Exchange): void | Promise<void>;
}

/** All that a request may need, as its caller may see it. Only `options.workspace` holds other topics too. */
export class Site {
  readonly options: ServerOptions;
  readonly events: Commons['events'];
  readonly metrics: Commons['metrics'];
  private readonly corner: Corner;

  constructor(
    options: ServerOptions,
    readonly access: Access,
    private readonly commons: Commons,
    readonly caller: Caller,
  ) {
    this.corner = commons.cornerOf(caller.sight);
    this.options = caller.sight
      ? { ...options, ...limitedSources(options, caller.sight, this.corner.archive) }
      : options;
    this.events = commons.events;
    this.metrics = commons.metrics;
  }

  get present(): Present {
    const { commons, caller } = this;
    return caller.sight ? commons.present.within(caller.sight) : commons.present;
  }

  /** As it stands now, also where another process writes it. */
  async archive(): Promise<Archive> {
    const { archive } = this.options;
    if (!archive)
      throw new HttpError(503, 'This process keeps no archive. Ask one that does, such as `moodwire dashboard`.');
    await archive.refresh();
    return archive;
  }

  /** An answer is shared only by those who see the same topics. */
  shared<Answer>(
    question: string,
    answer: (unwanted: AbortSignal) => Promise<Answer>,
    left?: AbortSignal,
  ): Promise<Answer> {
    return this.commons.shared(this.caller.sight, question, answer, left);
  }

  async status(): Promise<Status> {
    const { options, commons, caller } = this;
    const { archive } = options;
    await archive?.refresh();
    const [{ revision }, windows] = [commons, [...commons.present.polarity.keys()]];
    // Taken first, as the posts that the archive takes in meanwhile are not in `past`.
    const { lag, ...keeping } = options.keeping();
    const past = archive ? await this.pastOf(archive, windows) : noPast(windows);
    const mayWrite = isAtLeast(caller, 'editor');
    return {
      // A dead feed is every topic's.
      ...stateOf(
        options.status(),
        lag,
        archive ? past.start !== null : windows.length > 0,
        commons.present,
        options.isDemo && isFillingIn(past),
      ),
      ...past,
      demo: options.isDemo || past.demo,
      revision,
      ...keeping,
      caller: {
        name: caller.name,
        role: caller.role ?? 'viewer',
        limited: caller.sight !== undefined,
        topics: caller.sight?.names ?? [],
        groups: [...(caller.sight?.groups ?? [])],
      },
      is_temporary: options.isTemporary || undefined,
      can_edit: mayWrite && Boolean(options.edit),
      can_review: mayWrite && options.reviewer !== undefined,
      can_sign_out: this.access.hasToken || caller !== ADMIN,
    };
  }

  /** A status does not wait behind searches: it then gives the last that was known, while that is renewed. */
  private async pastOf(archive: Archive, windows: string[]): Promise<Past> {
    const { corner } = this;
    const known = LANES.searches.isBusy ? corner.lastPast : undefined;
    if (known && corner.renewals > 0) return known;
    corner.renewals++;
    const fresh = this.shared(`status ${windows}`, () => inScope(archive, pastIn, this.present));
    fresh
      .then((past) => {
        corner.lastPast = past;
      })
      .catch(() => undefined)
      .finally(() => corner.renewals--);
    return known ?? fresh;
  }
}
