import type { OptionTable } from '../core/options.ts';
import type { Pacer } from '../core/pacer.ts';
import type { Corpus, Sequence } from '../corpus/corpus.ts';
import type { SparseCounts } from '../corpus/counts.ts';
import type { EngineRequest, KernelName, Matrix, Table } from '../engine/engine.ts';
import type { Workspace } from '../engine/workspace.ts';
import type { FitPlan } from './fit-plan.ts';
import type { Inference, Model, ModelData, Training } from './model-types.ts';
import type { CorpusStream } from './options.ts';
import type { Rule } from './rules/rule.ts';
import type { Run } from './run.ts';

/** What a method adds to the public types. */
export interface MethodTypes {
  /** The model that it fits, as `fit` and `model.kind` name it. */
  readonly kind: string;
  readonly options: OptionTable;
  /** Its part of `training.settings`, which describes the fit. */
  readonly settings?: object;
  /** Its part of `model.state`, which only a later fit needs. */
  readonly state?: object;
  /** Its own arrays on a model. */
  readonly tensors?: object;
}

export interface TensorSpec {
  readonly dtype: 'F32' | 'U16';
  /** Equal names are equal sizes. A tensor names at most one size that no earlier tensor has. */
  readonly axes: readonly string[];
}

/** How a method fits a corpus that is held on the engine. */
export interface Trainer {
  /** Checks the corpus, and adds the method's own needs to the usual estimate of memory. */
  memory?(usual: EngineRequest, corpus: Corpus, plan: FitPlan, pacer: Pacer): Promise<EngineRequest>;
  /** Fits the workspace, starting with `initialise`. */
  train(run: Run, space: Workspace, corpus: Corpus): Promise<Model>;
}

/** How a method fits documents that it reads again for every pass. It opens its own engine. */
export interface StreamTrainer {
  trainOnStream(source: Corpus | CorpusStream, plan: FitPlan): Promise<Model>;
}

/** New documents' sentences, folded in. */
export interface FoldedSentences {
  /** Its rows are the sentences, with their priors added. */
  readonly space: Workspace;
  /** D x K counts. */
  readonly documents: Table;
  results(pacer: Pacer): Promise<Partial<Inference>>;
}

/** What a method that gives each sentence its own topics adds to inference. */
export interface SentenceModel {
  /** The method to use in its place where tokens are held out, which breaks sentences. */
  readonly standIn: string;
  /** Refuses a corpus without sentences. */
  sequenceOf(corpus: Corpus): Sequence;
  memory(usual: EngineRequest, sequence: Sequence): EngineRequest;
  /** Goes on from the documents' fold-in. `counts` has a row for each sentence, and `offsets` one for each document. */
  foldIn(
    documents: Workspace,
    model: ModelData,
    counts: SparseCounts,
    offsets: Uint32Array,
    pacer: Pacer,
  ): Promise<FoldedSentences>;
}

/** The rule that fits new documents. Its passes are fixed, so that a result does not depend on the rest of the batch. */
export interface FoldIn {
  readonly rule: Rule;
  readonly passes: number;
}

/** What a method that gives a whole document one topic adds to scoring, since its tokens do not choose topics apart. */
export interface OneTopicModel {
  /** The log-likelihood of the tokens of `whole` that the workspace's documents lack, given those that they have. */
  scoreRest(space: Workspace, model: ModelData, used: Uint32Array, whole: Matrix): Promise<number>;
}

/** All that the library, the command and the workbench know about one way of fitting one model. */
export interface Method<Types extends MethodTypes = MethodTypes> {
  /** Never set: it only carries the types. */
  readonly types?: Types;
  readonly kind: Types['kind'];
  /** Whether it is the usual method for its kind. */
  readonly isDefault?: true;
  /** Its name and a line of advice, for choosing it. */
  readonly label: string;
  readonly advice: string;
  /** The model and the algorithm, as a paper would name them. */
  readonly citation: readonly [model: string, algorithm: string];

  /** Beside those that every method has. */
  readonly options: Types['options'];
  readonly maxPasses: number;
  /** Options that a continued or repeated fit takes from the model's settings, unless they are given. */
  readonly inherits?: readonly string[];
  /** Refuses options that do not go together. */
  check?(plan: FitPlan): void;

  /** Whether it would empty a weak topic, and so needs a warm start that leaves none. */
  readonly needsSoftStart?: true;
  /** Whether it can begin, without a warm start, from documents of a few topics each. Others would freeze there. */
  readonly leavesSharpStart?: true;
  /** Whether it always runs `maxPasses`, having no test of convergence. */
  readonly runsEveryPass?: true;
  /** Whether it is a StreamTrainer, and adds new documents to a model that it continues. */
  readonly streams?: true;
  /** The kernels that it uses after the warm start, for a GPU to compile early. */
  readonly kernels: readonly KernelName[];
  /** Training code is loaded when needed, so that a page which only infers does not download it. */
  trainer(): Promise<Trainer | StreamTrainer>;

  /** Word w of the workspace is the model's `used[w]`. A rule that no other method has should be loaded when needed. */
  foldIn(space: Workspace, model: ModelData, used: Uint32Array): FoldIn | Promise<FoldIn>;
  /** Set if a document has one topic. A row of `docTopic` is then the chance of each. */
  readonly oneTopic?: () => Promise<OneTopicModel>;
  readonly sentences?: SentenceModel;

  readonly tensors?: Readonly<Record<string, TensorSpec>>;
  /** Sentences on its own settings, for a paper's methods section. */
  describe?(training: Training): (string | false | undefined)[];
}
