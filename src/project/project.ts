import {
  planSearch,
  type Search,
  type SearchOptions,
  searchTopics,
  type Stability,
  type StabilityOptions,
  topicStability,
} from '../analysis/index.ts';
import { indices } from '../core/arrays.ts';
import { checkKeys, invalidOption } from '../core/checks.ts';
import { throwIfAborted } from '../core/errors.ts';
import type { Corpus } from '../corpus/corpus.ts';
import type { InputFile, InputRow } from '../formats/read/index.ts';
import { type ExportFile, listExports, type Results } from '../formats/write/index.ts';
import { chooseMethod, planFit } from '../models/fit-plan.ts';
import {
  type CorpusStream,
  fit,
  type FitOptions,
  type Model,
  type ModelData,
  type Progress,
} from '../models/index.ts';
import { MAX_TOPICS } from '../models/options.ts';
import { heldOutMethod, type MethodName, METHODS } from '../models/registry.ts';
import { buildCorpus } from '../text/build.ts';
import type { TextOptions } from '../text/options.ts';
import { reportFile } from '../views/report.ts';
import { chooseModel, type ModelChoice } from './choose-model.ts';
import type { Counts, Fit, Members, ProjectData, Rows, Settings, Texts } from './data.ts';
import { decodeProject } from './decode.ts';
import { checkTextPlan, chooseTextOptions, refuseTextOptions, suggestTopics } from './defaults.ts';
import { ProjectEncoder } from './encode.ts';
import { leavesMethodOpen, methodSetting, usesOption } from './method-setting.ts';
import { unzip, zip } from './zip.ts';

export interface ProjectOptions {
  readonly name?: string;
  readonly text?: TextOptions;
  /**
   * `from` or `resume` applies to the first fit, and brings its model's text options. Without either, and without a model,
   * a method or an option of some method, the method is 'auto'.
   */
  readonly fit?: Settings['fit'] & Pick<FitOptions, 'model' | 'from' | 'resume'>;
}

export interface ProjectFitOptions extends Pick<FitOptions, 'onProgress' | 'signal' | 'device'> {
  /** true continues from the present fit, whose topics keep their numbers and names. */
  readonly refit?: boolean;
}

/** Fits an input that was prepared with these text options, which its checkpoints then hold for resuming. */
export function fitPrepared(
  input: Corpus | CorpusStream,
  text: TextOptions,
  options: FitOptions,
): Promise<Model> {
  const { tokenizer: _tokenizer, signal: _signal, ...textOptions } = text;
  const withText = (model: Model) => ({ ...model, state: { ...model.state, textOptions } });
  const onProgress = (progress: Progress) =>
    options.onProgress!({ ...progress, model: () => progress.model().then(withText) });
  return fit(input, { ...options, onProgress: options.onProgress && onProgress });
}

/** Records the columns that a table's text came from, so that a model reads the same ones of another table. */
export function recordColumns(
  { text }: Pick<ModelData, 'text'>,
  source: Omit<Texts, 'documents'>,
  from?: ModelData,
): void {
  const { columns, textColumns } = source;
  const isTable =
    columns.length > 1 && textColumns.length > 0 && textColumns.every((name) => columns.includes(name));
  const names = isTable ? textColumns : from?.text?.columns;
  // In place, since the settings object is also the key to a user's tokeniser.
  if (text && names) Object.assign(text, { columns: names });
}

/** The options without those that only other methods take. */
function optionsFor(method: MethodName, options: Settings['fit']): Omit<FitOptions, 'onProgress'> {
  const setting = options.method === 'auto' ? 'auto' : method;
  const kept = Object.entries(options).filter(([name]) => usesOption(setting, name));
  return { ...Object.fromEntries(kept), method };
}

/** One analysis: its texts, their corpus, a model, the topics' names and the checks made. The command and the workbench both drive one. */
export class Project<Documents extends Rows = Rows> {
  /** Replaced on every change, and never altered. */
  data: ProjectData<Documents>;
  /** Whether long texts are cut into passages though nobody asked. */
  readonly isCutUnasked: boolean;
  /** The fit that the present one replaced. */
  #earlier?: Fit;
  /** What the first fit continues or resumes. */
  #origin: Pick<FitOptions, 'from' | 'resume'>;
  /** The corpus of the text options whose JSON is `key`. */
  #prepared?: { key: string; corpus: Promise<Corpus>; control?: AbortController };
  readonly #encoder = new ProjectEncoder();

  constructor(
    data: ProjectData<Documents>,
    origin: Pick<FitOptions, 'from' | 'resume'> = {},
    isCutUnasked = false,
  ) {
    this.data = data;
    this.isCutUnasked = isCutUnasked;
    this.#origin = origin;
    const { fit: made } = data;
    this.#prepared = made && {
      key: JSON.stringify(made.settings.text),
      corpus: Promise.resolve(made.corpus),
    };
  }

  get canUndo(): boolean {
    return this.#earlier !== undefined;
  }

  get #fit(): Fit {
    if (this.data.fit) return this.data.fit;
    throw invalidOption('The project', 'fitted first', 'without topics');
  }

  #change(changes: Partial<ProjectData<Documents>>): void {
    this.data = { ...this.data, ...changes };
  }

  /** Sets the options of the next fit. */
  setSettings(settings: Settings): void {
    this.#change({ settings });
  }

  /** K names; '' for a topic without one. */
  setNames(names: readonly string[]): void {
    const { length } = this.#fit.names;
    if (names.length !== length) throw invalidOption('The number of names', String(length), names.length);
    this.#change({ fit: { ...this.#fit, names } });
  }

  /** The corpus that the present text options give. It is built once for each set of them. */
  corpus(): Promise<Corpus> {
    const { source, settings } = this.data;
    if (source.kind === 'counts') return Promise.resolve(source.corpus);
    const key = JSON.stringify(settings.text);
    if (this.#prepared?.key === key) return this.#prepared.corpus;
    this.stopPreparing();
    const control = new AbortController();
    const corpus = buildCorpus(source.documents, { ...settings.text, signal: control.signal }).then(
      (built) => {
        recordColumns(built, source, this.#origin.resume ?? this.#origin.from);
        return built;
      },
    );
    this.#prepared = { key, control, corpus };
    corpus.catch(() => this.#prepared?.corpus === corpus && (this.#prepared = undefined));
    return corpus;
  }

  /** Gives up a corpus that is being built. */
  stopPreparing(): void {
    this.#prepared?.control?.abort();
  }

  /** The method of a fit with these settings, with the reason where the corpus decides. */
  async #method(
    chosen: Settings['fit'],
    corpus: Corpus,
    options: { readonly topics: number; readonly signal?: AbortSignal },
  ): Promise<ModelChoice | { method: MethodName; reason?: undefined }> {
    const method = methodSetting(chosen);
    return method === 'auto' ? chooseModel(corpus, { ...options, threads: chosen.threads }) : { method };
  }

  /** Fits the corpus with the present settings. The fit that it replaces can be brought back by `undo`. */
  async fit({ refit, ...options }: ProjectFitOptions = {}): Promise<Model> {
    const before = refit ? this.#fit : undefined;
    const { text, fit: chosen } = this.data.settings;
    const corpus = await this.corpus();
    const topics = before?.model.topics ?? chosen.topics ?? suggestTopics(corpus.ids.length);
    const continued = before?.model ?? this.#origin.resume ?? this.#origin.from;
    const { method, reason } =
      continued && chosen.method === 'auto'
        ? { method: continued.training.method, reason: undefined }
        : await this.#method(chosen, corpus, { topics, signal: options.signal });
    // A refit is of the same texts, however their words have changed.
    const origin = before
      ? { from: before.model, ...(METHODS[method].streams && { replace: true }) }
      : this.#origin;
    const fitted = await fitPrepared(corpus, text, {
      ...optionsFor(method, chosen),
      topics,
      ...origin,
      ...options,
    });
    throwIfAborted(options.signal);
    const { training } = fitted;
    const model = reason
      ? { ...fitted, training: { ...training, notes: [reason, ...training.notes] } }
      : fitted;
    const settings = { text, fit: { ...chosen, topics } };
    const names = (refit ? this.#fit : model).names ?? indices(topics).map(() => '');
    this.#earlier = this.data.fit;
    this.#origin = {};
    this.#change({ settings, fit: { corpus, model, settings, names } });
    return model;
  }

  /** Swaps the present fit and the one before it. */
  undo(): void {
    const earlier = this.#earlier;
    if (!earlier) return;
    this.#earlier = this.data.fit;
    this.#change({ fit: earlier, settings: earlier.settings });
  }

  /** Checks which of the present topics come back from other random starts, and keeps the answer for the report. */
  async checkStability(options: StabilityOptions = {}): Promise<Stability> {
    const { model, corpus, settings } = this.#fit;
    const { backend, threads, maxPasses } = settings.fit;
    const stability = await topicStability(model, corpus, { backend, threads, maxPasses, ...options });
    throwIfAborted(options.signal);
    if (this.#fit.model === model) this.#change({ fit: { ...this.#fit, stability } });
    return stability;
  }

  /** Compares numbers of topics under the present settings, and keeps the answer. */
  async searchTopics(options: SearchOptions): Promise<Search> {
    const { sortTopics: _sortTopics, ...chosen } = this.data.settings.fit;
    const corpus = await this.corpus();
    const { grid } = planSearch({ topics: options?.topics });
    const middle = { topics: grid[Math.floor(grid.length / 2)], signal: options.signal };
    const named = leavesMethodOpen(options)
      ? undefined
      : chooseMethod({ model: options.model, method: options.method });
    const { method, reason } = await this.#method(
      chosen.method === 'auto' && named ? { method: named } : chosen,
      corpus,
      middle,
    );
    const found = await searchTopics(corpus, { ...optionsFor(heldOutMethod(method), chosen), ...options });
    const search = reason ? { ...found, reason: `${found.reason} ${reason}` } : found;
    throwIfAborted(options.signal);
    this.#change({ search });
    return search;
  }

  /** The present fit, as the exports and the views take it. */
  results(): Results {
    const { model, corpus, names } = this.#fit;
    const { source } = this.data;
    const named = names.some(Boolean) || model.names ? { ...model, names } : model;
    return { model: named, corpus, source: source.kind === 'texts' ? source : undefined };
  }

  /** Every file that can be made of the present fit, the report first. */
  exports(): ExportFile[] {
    const results = this.results();
    return [reportFile(results, { stability: this.#fit.stability }), ...listExports(results)];
  }

  /** The files that a stored project is made of. A part that has not changed gives the same blob again. */
  members(): Promise<Members> {
    return this.#encoder.encode(this.data);
  }

  /** The whole project, texts included, as a .webtopics file. */
  async save(): Promise<Blob> {
    return zip(await this.members());
  }
}

/**
 * A project on what `readInput` gave. Options that are left out are chosen to suit the input.
 *
 * @example
 * const project = await createProject(await readInput(file), { fit: { topics: 20 } });
 * await project.fit();
 */
export async function createProject(source: Texts | Counts, options: ProjectOptions = {}): Promise<Project> {
  checkKeys('A project', options, ['name', 'text', 'fit']);
  if (source?.kind !== 'texts' && source?.kind !== 'counts')
    throw invalidOption('The source', 'what readInput gives', source);
  const { name = '', text: given = {}, fit: { from, resume, model, ...chosen } = {} } = options;
  const method = chosen.method === 'auto' ? undefined : chosen.method;
  // The number of topics may be chosen later.
  const topics = chosen.topics ?? (resume ?? from)?.topics;
  const plan = planFit({ ...chosen, model, method, topics: topics ?? MAX_TOPICS, from, resume });
  checkTextPlan(given, plan);
  const isOpen = leavesMethodOpen({ ...options.fit, method });
  const fitSettings: Settings['fit'] = { ...chosen, topics, method: isOpen ? 'auto' : plan.method };
  if (source.kind === 'counts') {
    refuseTextOptions(given);
    return new Project({ name, source, settings: { text: {}, fit: fitSettings } }, { from, resume });
  }
  const { documents, text, isCutUnasked } = await chooseTextOptions(source.documents, given, plan);
  return new Project(
    { name, source: { ...source, documents }, settings: { text, fit: fitSettings } },
    { from, resume },
    isCutUnasked,
  );
}

/** Opens a file that `save` or the workbench wrote, in this release or an earlier one. */
export async function openProject(file: InputFile): Promise<Project<readonly InputRow[]>> {
  return new Project(await decodeProject(await unzip(file)));
}
