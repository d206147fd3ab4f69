import type { BatchAnalyzer, PostText } from '../analysis/batch-analyzer.js';
import { type AnalyzerSettings, openAnalyzer } from '../analysis/open-analyzer.js';
import { type Recipe, recipeOf } from '../analysis/recipe.js';
import type { Analysis, DraftAnalysis } from '../analysis/scored-post.js';
import { InputError, messageOf } from '../errors.js';
import { takingTurns } from '../taking-turns.js';
import { compileTopics, type Topics } from '../topics/compile-topics.js';
import { EMPTY_SPEC } from '../topics/spec.js';
import { areAlike, aspectsDigestOf, MODEL, MODEL_ID, type ModelChoice } from './model.js';
import { aspectChoiceOf, modelChoiceOf } from './model-digest.js';
import { ReviewBook } from './review-book.js';
import type { Workspace } from './workspace.js';

type Settings = Omit<AnalyzerSettings, 'model' | 'topics'>;

export interface LoadedModel {
  choice: ModelChoice;
  analyzer: BatchAnalyzer;
}

export const recipeFor = (model: ModelChoice, topics?: Topics): Recipe =>
  recipeOf(model.digest, topics, aspectsDigestOf(model));

export async function loadNamedModel(model: string, settings: Settings): Promise<LoadedModel> {
  const analyzer = await openAnalyzer({ ...settings, model, topics: compileTopics(EMPTY_SPEC) });
  return { analyzer, choice: { ...modelChoiceOf(model), aspects: aspectChoiceOf(settings) } };
}

/** Throws unless the very model that was chosen is still where it was. */
export async function loadChosenModel(choice: ModelChoice, settings: Settings): Promise<LoadedModel> {
  const { name, aspects } = choice;
  const chosen = { ...settings, aspects: aspects !== false, targetModel: aspects ? aspects.name : undefined };
  try {
    if (!areAlike(choice, { ...modelChoiceOf(name), aspects: aspectChoiceOf(chosen) }))
      throw new Error('another model now has that name');
    return await loadNamedModel(name, chosen);
  } catch (error) {
    throw new InputError(
      `the remembered model, ${name}, cannot be loaded (${messageOf(error)}): name it, or another, with --model`,
    );
  }
}

/** Analyses with the workspace's topics and model, as they are at each moment. */
export class WorkspaceAnalyzer implements BatchAnalyzer {
  /** Undefined while the workspace has never been told of any. */
  topics: Topics | undefined;
  /** Why the workspace's model is not the one in use. Nothing may then be counted or scored again. */
  fault: string | undefined;
  readonly reviews: ReviewBook;
  /** The workspace's, which each result names unless there is a fault. */
  recipe: Recipe;
  private loaded: LoadedModel;
  private failedModel: string | undefined;
  private readonly listeners = new Set<() => void>();
  private readonly inTurn = takingTurns(1);

  /** `first` serves until `follow`, and stands for the workspace's model whenever that has its digest. */
  constructor(
    private readonly workspace: Workspace,
    private readonly first: LoadedModel,
    private readonly settings: Settings,
  ) {
    this.loaded = first;
    this.reviews = new ReviewBook(workspace);
    this.recipe = recipeFor(first.choice);
  }

  get model(): ModelChoice {
    return this.loaded.choice;
  }

  /** Whether any process has yet told the workspace of topics or a model. */
  get isDecided(): boolean {
    return this.topics !== undefined || this.workspace.get(MODEL, MODEL_ID) !== undefined;
  }

  /** Resolves once it is in step with the workspace, as it then stays. */
  follow(): Promise<void> {
    this.workspace.onSetup(() => void this.catchUp());
    return this.catchUp();
  }

  /** Calls back after each change of `topics`, `model` or `fault`. */
  onChange(listener: () => void): void {
    this.listeners.add(listener);
  }

  watch(topics: Topics): void {
    this.loaded.analyzer.watch(topics);
    this.topics = topics;
  }

  analyzeBatch(posts: readonly PostText[]): ReturnType<BatchAnalyzer['analyzeBatch']> {
    const digest = this.fault ? undefined : this.recipe.digest;
    const stamped = (analyses: Analysis[]): Analysis[] => {
      // A new recipe starts the sharing afresh, so reposts that share an analysis share its recipe too.
      for (const analysis of analyses) (analysis as DraftAnalysis).made_by = digest;
      return analyses;
    };
    const analyses = this.loaded.analyzer.analyzeBatch(posts);
    return Array.isArray(analyses) ? stamped(analyses) : analyses.then(stamped);
  }

  explain(post: PostText): ReturnType<BatchAnalyzer['explain']> {
    return this.loaded.analyzer.explain(post);
  }

  /** Scoring goes on with the earlier model while another is being loaded. */
  private catchUp(): Promise<void> {
    return this.inTurn(async () => {
      const wanted = this.workspace.view.get(MODEL, MODEL_ID) ?? this.model;
      let [loaded, fault] = [[this.loaded, this.first].find(({ choice }) => areAlike(choice, wanted)), this.fault];
      if (loaded) fault = this.failedModel = undefined;
      else if (JSON.stringify(wanted) !== this.failedModel) {
        try {
          loaded = await loadChosenModel(wanted, this.settings);
          fault = this.failedModel = undefined;
        } catch (error) {
          [fault, this.failedModel] = [messageOf(error), JSON.stringify(wanted)];
        }
      }
      this.adopt(loaded ?? this.loaded, fault, wanted);
    });
  }

  private adopt(loaded: LoadedModel, fault: string | undefined, wanted: ModelChoice): void {
    const { topics, place } = this.workspace;
    if (loaded === this.loaded && topics === this.topics && fault === this.fault) return;
    if (fault && fault !== this.fault) place.logger.error(`${fault}. Until then, nothing is scored here`);
    if (loaded !== this.loaded) {
      place.logger.info(`scoring with the model ${loaded.choice.name}`);
      this.loaded.analyzer.rest?.(true);
      loaded.analyzer.rest?.(false);
    }
    [this.loaded, this.fault] = [loaded, fault];
    if (topics) this.watch(topics);
    this.recipe = recipeFor(wanted, topics);
    for (const listener of this.listeners) listener();
  }
}
