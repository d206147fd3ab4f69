import type { Logger } from 'pino';
import { DEFAULT_MODEL } from '../../analysis/model-choice.js';
import type { AnalyzerSettings } from '../../analysis/open-analyzer.js';
import type { Archive } from '../../archive/archive.js';
import { beforeWorkspace } from '../../archive/before-workspace.js';
import { InputError } from '../../errors.js';
import { packagePath } from '../../package-path.js';
import type { ServerOptions } from '../../server/site.js';
import { withTopicNames } from '../../task/topic-names.js';
import type { TopicsSpec } from '../../topics/spec.js';
import { loadTopicsSpec } from '../../topics/topics-file.js';
import { type Edit, OPERATOR, put } from '../../workspace/change.js';
import { type AspectChoice, MODEL, MODEL_ID, type ModelChoice } from '../../workspace/model.js';
import { aspectChoiceOf, isShipped, modelChoiceOf } from '../../workspace/model-digest.js';
import { type EarlierTopic, provision } from '../../workspace/provision.js';
import { TOPIC } from '../../workspace/setup.js';
import type { Workspace } from '../../workspace/workspace.js';
import {
  type LoadedModel,
  loadChosenModel,
  loadNamedModel,
  WorkspaceAnalyzer,
} from '../../workspace/workspace-analyzer.js';
import { reloadTopics } from './reload-topics.js';

type SteeringValues = Omit<AnalyzerSettings, 'model' | 'topics'> & { model?: string; topics?: string };

/** What a command's `--topics` and `--model` say. */
export interface GivenSetup {
  values: SteeringValues;
  spec?: TopicsSpec;
  model?: LoadedModel;
  aspects?: AspectChoice;
}

interface Situation {
  archive?: Archive;
  /** The command only looks: what it was given holds for it alone. */
  looks?: boolean;
  /** It counts posts, and so cannot start without the model, and has the say on aspects. */
  counts?: boolean;
  isDemo?: boolean;
  /** The workspace ends with the process. */
  isTemporary?: boolean;
}

/** To be called before anything is opened, so that a mistake changes nothing. */
export async function readGiven(values: SteeringValues): Promise<GivenSetup> {
  const spec = values.topics ? loadTopicsSpec(values.topics) : undefined;
  const model = values.model ? await loadNamedModel(values.model, values) : undefined;
  return { values, spec, model, aspects: aspectChoiceOf(values) };
}

/** Brings a command's topics file and model into the workspace, and keeps its analyzer in step with that. */
export class Steering {
  readonly analyzer: WorkspaceAnalyzer;
  private endReloading: (() => void) | undefined;

  private constructor(
    readonly workspace: Workspace,
    private readonly given: GivenSetup,
    private readonly situation: Situation,
    private readonly earlier: { topics: EarlierTopic[]; model?: string },
    first: LoadedModel,
  ) {
    this.analyzer = new WorkspaceAnalyzer(workspace, first, given.values);
  }

  /** It writes nothing until `start`. */
  static async open(workspace: Workspace, given: GivenSetup, situation: Situation): Promise<Steering> {
    const { archive, counts } = situation;
    const earlier = archive && !workspace.has([TOPIC.name]) ? await beforeWorkspace(archive) : { topics: [] };
    const wanted = wantedModel(workspace, given, situation, earlier.model);
    const first =
      given.model ??
      (await loadChosenModel(wanted, given.values).catch((error: unknown) => {
        if (counts) throw error;
        return loadNamedModel(DEFAULT_MODEL, given.values);
      }));
    return new Steering(workspace, given, situation, earlier, first);
  }

  get serving(): Pick<ServerOptions, 'workspace' | 'modelFault' | 'explain'> {
    const { workspace, analyzer } = this;
    return {
      workspace,
      modelFault: () => analyzer.fault,
      explain: async (text) => withTopicNames(await analyzer.explain({ text }), analyzer.topics),
    };
  }

  async start(logger: Logger): Promise<void> {
    const { workspace, given } = this;
    const isNewDemo = this.situation.isDemo && !workspace.topics;
    await this.apply(given.spec ?? (isNewDemo ? loadTopicsSpec(packagePath('topics/demo.yaml')) : undefined), true);
    await this.analyzer.follow();
    const path = given.values.topics;
    if (path) this.endReloading = reloadTopics(path, logger, (spec) => this.apply(spec, false));
  }

  /** Rejects if the workspace is damaged, or once its model has been out of reach for so long. Never resolves. */
  untilFault(patienceMs: number): Promise<never> {
    const { analyzer, workspace } = this;
    let timer: NodeJS.Timeout | undefined;
    return new Promise((_, reject) => {
      workspace.fault.catch(reject);
      const check = (): void => {
        if (analyzer.fault) timer ??= setTimeout(() => reject(new InputError(analyzer.fault)), patienceMs).unref();
        else timer = void clearTimeout(timer);
      };
      analyzer.onChange(check);
      check();
    });
  }

  async close(): Promise<void> {
    this.endReloading?.();
    await this.analyzer.reviews.strays.save();
    await this.workspace.close();
  }

  private async apply(spec: TopicsSpec | undefined, isStart: boolean): Promise<void> {
    const { workspace, earlier } = this;
    // A newcomer may change the demo's topics. In a workspace that lasts, the first topics file must still replace them.
    const own = this.situation.isTemporary && !this.given.spec ? ({ source: 'page' } as const) : undefined;
    const topics = (): Edit[] =>
      spec ? provision(workspace, spec, earlier.topics).map((edit) => ({ ...edit, ...own })) : [];
    if (this.situation.looks) workspace.look(() => [...topics(), ...this.modelEdits()]);
    else await workspace.change(OPERATOR, () => [...topics(), ...(isStart ? this.modelEdits() : [])]);
  }

  private modelEdits(): Edit[] {
    const stored = this.workspace.get(MODEL, MODEL_ID);
    const wanted = wantedModel(this.workspace, this.given, this.situation, this.earlier.model);
    return JSON.stringify(wanted) === JSON.stringify(stored) ? [] : [put(MODEL, MODEL_ID, wanted)];
  }
}

/** A model that ships is the one of this version. An archive from before the workspace has only a model's name. */
function wantedModel(
  workspace: Workspace,
  given: GivenSetup,
  { counts }: Situation,
  earlierName = DEFAULT_MODEL,
): ModelChoice {
  const stored: ModelChoice = workspace.get(MODEL, MODEL_ID) ?? { name: earlierName, digest: '' };
  const { name, digest } = given.model?.choice ?? (isShipped(stored.name) ? modelChoiceOf(stored.name) : stored);
  return { name, digest, aspects: counts ? given.aspects : (given.aspects ?? stored.aspects) };
}
