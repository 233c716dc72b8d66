import * as v from 'valibot';
import type { Comparison } from '../analysis/effects/options.ts';
import {
  planSearch,
  type Search,
  type SearchOptions,
  searchTopics,
  type Stability,
  type StabilityOptions,
  topicStability,
} from '../analysis/index.ts';
import { mergeWithGroups, type MergeOptions } from '../analysis/merge-topics.ts';
import { indices } from '../core/arrays.ts';
import { checkKeys, invalidOption } from '../core/checks.ts';
import { copyOptions } from '../core/copy-options.ts';
import { throwIfAborted, WebtopicsError } from '../core/errors.ts';
import { option, say } from '../core/messages.ts';
import { checkOptions } from '../core/options.ts';
import { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import type { Tokenizer } from '../corpus/text-settings.ts';
import type { InputFile, InputRow } from '../formats/read/index.ts';
import { type ExportFile, listExports, type Results } from '../formats/write/index.ts';
import { REPORT_OPTIONS, type ReportOptions } from '../formats/write/report-options.ts';
import { chooseMethod, MERGEABLE_TOPICS, planFit } from '../models/fit-plan.ts';
import {
  type CorpusStream,
  fit,
  type FitOptions,
  type Model,
  type ModelData,
  type Progress,
} from '../models/index.ts';
import { createModel, modelData } from '../models/model.ts';
import { checkCorpusOf } from '../models/pairing.ts';
import { heldOutMethod, type MethodName, METHODS } from '../models/registry.ts';
import { SEED_WORDS, type SeedList, toSeedLists, toSeedWords } from '../models/seed-lists.ts';
import { splitTopic } from '../models/split-topic.ts';
import { withRowsOf } from '../models/with-rows.ts';
import { buildCorpus } from '../text/build.ts';
import { alignToModel } from '../text/match.ts';
import { TEXT_OPTIONS, type TextOptions } from '../text/options.ts';
import { ownTokenizers } from '../text/settings.ts';
import { ComparisonSchema } from './schema.ts';
import { reportFile } from '../views/report.ts';
import { chooseModel, type ModelChoice } from './choose-model.ts';
import type { Counts, Fit, Members, ProjectData, Rows, Settings, Texts } from './data.ts';
import { decodeProject } from './decode.ts';
import { checkTextPlan, chooseTextOptions, refuseTextOptions, suggestTopics } from './defaults.ts';
import { ProjectEncoder } from './encode.ts';
import { leavesMethodOpen, methodSetting, usesOption } from './method-setting.ts';
import { merging, regrouped, type Renumbering, restored, splitting, type Stage } from './regroup.ts';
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

export interface OpenProjectOptions {
  /** The user's own tokeniser, if the project had one. */
  readonly tokenizer?: Tokenizer;
}

/** A corpus, with the text options that it is of: their JSON, and the tokeniser that JSON leaves out. */
interface Prepared {
  readonly key: string;
  readonly tokenizer?: Tokenizer;
  readonly corpus: Promise<Corpus>;
  /** While it is being built. */
  control?: AbortController;
}

/** Waits for a promise, or until the signal is aborted. */
function untilAborted<T>(
  promise: Promise<T>,
  signal: AbortSignal | undefined,
  onAbort: () => void,
): Promise<T> {
  if (!signal) return promise;
  let stop!: () => void;
  const aborted = new Promise<void>((resolve) =>
    signal.addEventListener('abort', (stop = () => resolve(onAbort()))),
  );
  return Promise.race([promise, aborted])
    .finally(() => signal.removeEventListener('abort', stop))
    .then(() => {
      throwIfAborted(signal);
      return promise;
    });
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

/** The seeds of a refit, without the names that the last fit was given: the user may have changed those since. */
function seedsOfRefit({ seedWords = [] }: Settings['fit'], before: Fit): SeedList[] {
  if (!SEED_WORDS.accepts(seedWords)) throw invalidOption('seedWords', SEED_WORDS.expected, seedWords);
  const earlier = toSeedLists(before.settings.fit.seedWords);
  return toSeedLists(seedWords).map(({ name, words }, k) => ({
    name: name === earlier[k]?.name ? '' : name,
    words,
  }));
}

const ROWS_INFERRED = 'The model was fitted on a stream, so the topics of these documents were inferred.';

/** One analysis: its texts, their corpus, a model, the topics' names and the checks made. The command and the workbench both drive one. */
export class Project<Documents extends Rows = Rows> {
  /** Replaced on every change, and never altered. */
  data: ProjectData<Documents>;
  /** Whether long texts are cut into passages though nobody asked. */
  readonly isCutUnasked: boolean;
  /** What the present fit replaced. `origins` relates their topics, where the change was a merge or a split. */
  #earlier?: Stage & Partial<Pick<Renumbering, 'origins'>>;
  /** What the first fit continues or resumes. */
  #origin: Pick<FitOptions, 'from' | 'resume'>;
  #prepared?: Prepared;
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
    if (!made) return;
    const { text } = made.settings;
    // A corpus from a tokeniser that is gone is not what the built-in one would give.
    if (made.corpus.text?.ownTokenizer && !text.tokenizer && !data.lacksTokenizer) return;
    this.#prepared = {
      key: JSON.stringify(text),
      tokenizer: text.tokenizer,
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

  get #stage(): Stage {
    return { fit: this.#fit, settings: this.data.settings };
  }

  #change(changes: Partial<ProjectData<Documents>>): void {
    this.data = { ...this.data, ...changes };
  }

  /** Sets the options of the next fit. A part that is left out stays as it is. */
  setSettings(given: Partial<Settings>): void {
    checkKeys('setSettings', given, ['text', 'fit']);
    const { text = this.data.settings.text, fit: chosen = this.data.settings.fit } = copyOptions(given);
    for (const [name, part] of Object.entries({ text, fit: chosen }))
      if (typeof part !== 'object' || part === null) throw invalidOption(name, 'an object of options', part);
    if ((chosen as FitOptions).model !== undefined)
      throw new WebtopicsError(
        'invalid-option',
        say`A project's settings have no ${option('model')}, since the method decides it. Set ${option('method', chooseMethod({ model: (chosen as FitOptions).model }))} instead.`,
      );
    // `copyOptions` shares objects, and seed words may be in some.
    const { seedWords } = chosen;
    const own = SEED_WORDS.accepts(seedWords) ? { ...chosen, seedWords: structuredClone(seedWords) } : chosen;
    this.#change({ settings: { text, fit: own }, ...(text.tokenizer && { lacksTokenizer: false }) });
  }

  /** K names; '' for a topic without one. */
  setNames(names: readonly string[]): void {
    const { length } = this.#fit.names;
    if (names.length !== length) throw invalidOption('The number of names', String(length), names.length);
    this.#change({ fit: { ...this.#fit, names } });
  }

  /** The comparison of columns that the report is to show. */
  setComparison(comparison: Comparison): void {
    const { success, output } = v.safeParse(ComparisonSchema, comparison);
    if (!success)
      throw invalidOption(
        'The comparison',
        "an object such as { by: 'year', split: 'party' }",
        JSON.stringify(comparison),
      );
    this.#change({ comparison: output });
  }

  /** What the report is to hold beyond its defaults. These replace the earlier choices. */
  setReportOptions(options: ReportOptions): void {
    checkOptions('setReportOptions', REPORT_OPTIONS, options);
    this.#change({ report: copyOptions(options) });
  }

  /** The corpus that the present text options give. It is built once for each set of them. */
  async corpus({ signal }: { readonly signal?: AbortSignal } = {}): Promise<Corpus> {
    throwIfAborted(signal);
    const { source, settings, lacksTokenizer } = this.data;
    if (source.kind === 'counts') return source.corpus;
    const [key, { tokenizer }] = [JSON.stringify(settings.text), settings.text];
    const known = this.#prepared;
    // A build that another call began is left running for that call.
    const isKnown = known?.key === key && known.tokenizer === tokenizer && !known.control?.signal.aborted;
    if (isKnown && (!lacksTokenizer || this.data.fit?.corpus.text?.ownTokenizer))
      return untilAborted(known.corpus, signal, () => {});
    if (lacksTokenizer)
      throw new WebtopicsError(
        'invalid-option',
        say`This project's texts were cut by a tokeniser of your own, which its file cannot hold, so they cannot be prepared again. Open it with ${option('tokenizer')}.`,
      );
    this.stopPreparing();
    const control = new AbortController();
    const corpus = buildCorpus(source.documents, { ...settings.text, signal: control.signal }).then(
      (built) => {
        recordColumns(built, source, this.#origin.resume ?? this.#origin.from);
        prepared.control = undefined;
        return built;
      },
    );
    const prepared: Prepared = (this.#prepared = { key, tokenizer, control, corpus });
    corpus.catch(() => this.#prepared === prepared && (this.#prepared = undefined));
    return untilAborted(corpus, signal, () => prepared.control?.abort());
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
    const corpus = await this.corpus({ signal: options.signal });
    const topics = before?.model.topics ?? chosen.topics ?? suggestTopics(corpus.ids.length);
    const continued = before?.model ?? this.#origin.resume ?? this.#origin.from;
    const { method, reason } =
      continued && chosen.method === 'auto'
        ? { method: continued.training.method, reason: undefined }
        : await this.#method(chosen, corpus, { topics, signal: options.signal });
    const seeds = before ? seedsOfRefit(chosen, before) : [];
    // A refit is of the same texts, however their words have changed.
    const origin = before
      ? {
          from: this.results().model,
          starts: undefined,
          seedWords: chosen.seedWords && toSeedWords(seeds),
          ...(METHODS[method].streams && { replace: true }),
        }
      : this.#origin;
    const fitted = await fitPrepared(corpus, text, {
      ...optionsFor(method, chosen),
      topics,
      ...origin,
      ...options,
    });
    // An online update keeps the earlier model's words too, and in their places.
    const isUpdate =
      METHODS[method].streams && fitted.vocabulary.some((word, w) => word !== corpus.vocabulary[w]);
    const kept = isUpdate ? (await alignToModel(corpus, fitted)).corpus : corpus;
    throwIfAborted(options.signal);
    const { training } = fitted;
    const model = reason
      ? { ...fitted, training: { ...training, notes: [reason, ...training.notes] } }
      : fitted;
    const settings = { text, fit: { ...chosen, topics } };
    const known = (refit ? this.#fit : model).names;
    const names = indices(topics).map((k) => seeds[k]?.name || (known?.[k] ?? ''));
    this.#install({ corpus: kept, model, settings, names });
    return model;
  }

  #install(made: Fit): void {
    this.#earlier = this.data.fit && this.#stage;
    this.#origin = {};
    this.#change({ settings: made.settings, fit: made });
  }

  /** Takes the model that was given as `from` for the present fit. It must be of these documents or, if streamed, of none. */
  async adopt({ signal }: { readonly signal?: AbortSignal } = {}): Promise<Model> {
    const { from } = this.#origin;
    if (!from) throw invalidOption('from', 'a model, given when the project is created', from);
    const { settings } = this.data;
    const pacer = new Pacer(signal);
    const { corpus } = await alignToModel(await this.corpus({ signal }), from, pacer);
    let model = createModel(from);
    if (from.documentLengths.length > 0) await checkCorpusOf(from, corpus, pacer);
    else {
      const notes = [...from.training.notes, ROWS_INFERRED];
      model = await withRowsOf({ ...model, training: { ...from.training, notes } }, corpus, signal);
    }
    this.#install({
      corpus,
      model,
      settings,
      names: indices(model.topics).map((k) => model.names?.[k] ?? ''),
    });
    return model;
  }

  /**
   * Joins the topics of each of `groups`, or cuts their tree at `topics`; after a cut the documents are inferred again.
   * Names and seed words go with their topics, and other changes still wait for the next fit. `undo` takes it back.
   */
  async mergeTopics(options: Omit<MergeOptions, 'corpus'>): Promise<Model> {
    checkKeys('mergeTopics', options, ['topics', 'groups', 'signal']);
    const before = this.#fit;
    const corpus = options.groups ? undefined : before.corpus;
    const { model, groups } = await mergeWithGroups(before.model, { ...copyOptions(options), corpus });
    return this.#regroup(before, model, merging(groups, before.model), options.signal);
  }

  /** Divides a topic in two. The new half comes last, and the other topics stay as they are. `undo` takes it back. */
  async splitTopic(topic: number, options: Omit<ProjectFitOptions, 'refit'> = {}): Promise<Model> {
    checkKeys('splitTopic', options, ['onProgress', 'signal', 'device']);
    const before = this.#fit;
    const { backend, threads } = before.settings.fit;
    const model = await splitTopic(before.model, before.corpus, topic, { backend, threads, ...options });
    return this.#regroup(before, model, splitting(topic, before.model), options.signal);
  }

  /** Names and settings are read only now, so that any that were changed during the work are kept. */
  #regroup(before: Fit, model: Model, renumbering: Renumbering, signal?: AbortSignal): Model {
    throwIfAborted(signal);
    const present = this.#stage;
    if (present.fit.model !== before.model)
      throw new WebtopicsError(
        'invalid-option',
        'The topics changed in the meantime. Wait for one change before the next.',
      );
    this.#earlier = { ...present, origins: renumbering.origins };
    this.#change(regrouped(present, model, renumbering));
    return this.results().model;
  }

  /** Swaps the present fit and the one before it. */
  undo(): void {
    const earlier = this.#earlier;
    if (!earlier) return;
    const present = this.#stage;
    const { origins, ...stage } = earlier.origins
      ? restored(present, earlier, earlier.origins)
      : { fit: earlier.fit, settings: earlier.fit.settings, origins: undefined };
    this.#earlier = { ...present, origins };
    this.#change(stage);
  }

  /** Checks which of the present topics come back from other random starts, and keeps the answer for the report. */
  async checkStability(options: StabilityOptions = {}): Promise<Stability> {
    const { model, corpus, settings } = this.#fit;
    if (this.data.sampled && model.training.documents > corpus.ids.length)
      throw new WebtopicsError(
        'invalid-input',
        'Stability needs all the documents, and this project has only a sample, whose fits would find other topics.',
      );
    const { backend, threads, maxPasses } = settings.fit;
    const stability = await topicStability(model, corpus, { backend, threads, maxPasses, ...options });
    throwIfAborted(options.signal);
    if (this.#fit.model === model) this.#change({ fit: { ...this.#fit, stability } });
    return stability;
  }

  /** Compares numbers of topics under the present settings, and keeps the answer. */
  async searchTopics(options: SearchOptions): Promise<Search> {
    const { sortTopics: _sortTopics, ...chosen } = this.data.settings.fit;
    const corpus = await this.corpus({ signal: options?.signal });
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
    const { source, sampled, comparison, report, settings } = this.data;
    const named = names.some(Boolean) || model.names ? { ...model, names } : model;
    return {
      model: named,
      corpus,
      source: source.kind === 'texts' ? source : undefined,
      ...(sampled && { sampled }),
      ...(comparison && { comparison }),
      ...(report && { report }),
      ...(settings.text.stopWords && { removedWords: settings.text.stopWords }),
    };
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
  const plan = planFit({ ...chosen, model, method, topics: topics ?? MERGEABLE_TOPICS, from, resume });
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

/** Puts the user's tokeniser back wherever the project had it. */
export function withTokenizer<Documents extends Rows>(
  data: ProjectData<Documents>,
  tokenizer: Tokenizer,
): ProjectData<Documents> {
  const { lacksTokenizer, ...restored } = data;
  const text = data.fit?.model.text;
  if (!lacksTokenizer && !text?.ownTokenizer)
    throw new WebtopicsError(
      'invalid-option',
      say`This project uses the built-in tokeniser. Leave out ${option('tokenizer')}.`,
    );
  const restore = (settings: Settings) => ({ ...settings, text: { ...settings.text, tokenizer } });
  if (lacksTokenizer) restored.settings = restore(data.settings);
  if (data.fit && text?.ownTokenizer) {
    ownTokenizers.set(text, tokenizer);
    const model = createModel(modelData(data.fit.model), { tokenizer });
    restored.fit = { ...data.fit, model, settings: restore(data.fit.settings) };
  }
  return restored;
}

/** Opens a file that `save` or the workbench wrote, in this release or an earlier one. */
export async function openProject(
  file: InputFile,
  options: OpenProjectOptions = {},
): Promise<Project<readonly InputRow[]>> {
  const { tokenizer } = checkOptions('openProject', { tokenizer: TEXT_OPTIONS.tokenizer }, options);
  const data = await decodeProject(await unzip(file));
  return new Project(tokenizer ? withTokenizer(data, tokenizer) : data);
}
