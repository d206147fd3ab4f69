import type { Archive } from '../archive/archive.js';
import type { Reviewer } from '../archive/reviewer.js';
import type { ProcessorStatus } from '../runtime/monitor.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Access, AccessOptions } from './access.js';
import type { Past, PostExplanation, Status } from './api/answers.js';
import { inScope, spanOf } from './api/scope.js';
import { type Keeping, noPast, pastIn, stateOf } from './api/status.js';
import { EventStream } from './event-stream.js';
import { type Exchange, HttpError } from './http.js';
import { LANES } from './lanes.js';
import { ProcessMetrics } from './metrics/process-metrics.js';
import { Present } from './present.js';

const MAX_ANSWERS = 100;

export interface ServerOptions extends AccessOptions {
  port: number;
  /** The most topics that `/metrics` names. */
  metricTopics: number;
  isDemo: boolean;
  /** The watched topics, without the built-in one. Where unknown, every topic that a record names. */
  watchedTopics?: () => readonly string[] | undefined;
  workspace: Workspace;
  /** Whether the server takes changes to the workspace. */
  edit?: boolean;
  modelFault(): string | undefined;
  status(): ProcessorStatus;
  /** Without it, the server has no past to tell of. */
  archive?: Archive;
  keeping(): Keeping;
  /** Without it, the server takes no reviews. */
  reviewer?: Reviewer;
  explain(text: string): PostExplanation | Promise<PostExplanation>;
}

export interface Route {
  /** Probes are for scrapers and orchestrators, an entrance holds no data, and data needs the token. */
  kind: 'probe' | 'entrance' | 'data';
  methods?: string[];
  handle(site: Site, exchange: Exchange): void | Promise<void>;
}

/** All that a request may need. */
export class Site {
  readonly present: Present;
  readonly events = new EventStream(() => this.status());
  readonly metrics = new ProcessMetrics();
  private readonly answers = new Map<string, Promise<unknown>>();
  private answeredRevision = 0;
  private lastPast: Past | undefined;
  private renewals = 0;

  constructor(
    readonly options: ServerOptions,
    readonly access: Access,
  ) {
    const { workspace } = options;
    this.present = new Present(options.watchedTopics, () => workspace.topics);
    workspace.onSetup(() => this.present.renameAlerts());
  }

  /** Each of its parts only ever goes up. */
  private get revision(): number {
    const { archive } = this.options;
    return this.present.revision + (archive ? archive.revision + (spanOf(archive.history)?.to ?? 0) : 0);
  }

  /** As it stands now, also where another process writes it. */
  async archive(): Promise<Archive> {
    const { archive } = this.options;
    if (!archive)
      throw new HttpError(503, 'This process keeps no archive. Ask one that does, such as `moodwire dashboard`.');
    await archive.refresh();
    return archive;
  }

  /** Keeps answers until the archive changes, so that a hundred screens with one view cost what one does. */
  shared<Answer>(question: string, answer: () => Promise<Answer>): Promise<Answer> {
    const { answers, revision } = this;
    if (this.answeredRevision !== revision || answers.size >= MAX_ANSWERS) answers.clear();
    this.answeredRevision = revision;
    if (!answers.has(question)) {
      const fresh = answer();
      answers.set(question, fresh);
      fresh.catch(() => answers.delete(question));
    }
    return answers.get(question) as Promise<Answer>;
  }

  async status(): Promise<Status> {
    const { options, present } = this;
    const { archive } = options;
    await archive?.refresh();
    const [{ revision }, windows] = [this, [...present.polarity.keys()]];
    const past = archive ? await this.pastOf(archive, windows) : noPast(windows);
    const { lag, ...keeping } = options.keeping();
    return {
      ...stateOf(options.status(), lag, archive ? past.start !== null : windows.length > 0, present),
      ...past,
      demo: options.isDemo || past.demo,
      revision,
      ...keeping,
      can_edit: Boolean(options.edit),
      can_review: options.reviewer !== undefined,
      can_sign_out: this.access.hasToken,
    };
  }

  /** A status does not wait behind searches: it then gives the last that was known, while that is renewed. */
  private async pastOf(archive: Archive, windows: string[]): Promise<Past> {
    const known = LANES.searches.isBusy ? this.lastPast : undefined;
    if (known && this.renewals > 0) return known;
    this.renewals++;
    const fresh = this.shared(`status ${windows}`, () => inScope(archive, pastIn, this.present));
    fresh
      .then((past) => {
        this.lastPast = past;
      })
      .catch(() => undefined)
      .finally(() => this.renewals--);
    return known ?? fresh;
  }
}
