import * as v from 'valibot';
import type { Comparison } from '../analysis/effects/options.ts';
import type { Search, SearchOptions, Stability, StabilityOptions } from '../analysis/index.ts';
import { mergeWithGroups, type MergeOptions } from '../analysis/merge-topics.ts';
import { indices } from '../core/arrays.ts';
import { checkKeys, invalidOption } from '../core/checks.ts';
import { copyOptions } from '../core/copy-options.ts';
import { throwIfAborted, WebtopicsError } from '../core/errors.ts';
import { option, say } from '../core/messages.ts';
import { checkOptions } from '../core/options.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { type ExportFile, listExports, type Results } from '../formats/write/index.ts';
import { REPORT_OPTIONS, type ReportOptions } from '../formats/write/report-options.ts';
import { chooseMethod } from '../models/fit-plan.ts';
import type { FitOptions, Model } from '../models/index.ts';
import { SEED_WORDS } from '../models/seed-lists.ts';
import { splitTopic } from '../models/split-topic.ts';
import { reportFile } from '../views/report.ts';
import { readingKey } from './changes.ts';
import { searchUnder, stabilityOf } from './checks.ts';
import type { TrialOptions } from './choose-model.ts';
import { carryNames } from './counterparts.ts';
import type { Fit, Members, NewFit, ProjectData, Rows, Settings, Source } from './data.ts';
import { decodeOtherFit } from './decode.ts';
import { checkSource } from './defaults.ts';
import { encodeProject } from './encode.ts';
import { type FullStage, nextNumber, otherFit, switched, withSource } from './fit-list.ts';
import { adoptModel, makeFit } from './fitting.ts';
import { Preparer, withTokenizer } from './preparing.ts';
import { type Earlier, merging, regrouped, type Renumbering, restored, splitting } from './regroup.ts';
import { ComparisonSchema } from './schema.ts';
import { zip } from './zip.ts';

/** The options of `project.fit`. Those of the model are in the project's settings. */
export interface ProjectFitOptions
  extends Pick<FitOptions, 'onProgress' | 'signal' | 'device'>, Pick<TrialOptions, 'onTrial'> {
  /** true continues from the present fit, whose topics keep their numbers and names. */
  readonly refit?: boolean;
}

/** One analysis: its texts, their corpus, a model, the topics' names and the checks made. The command and the workbench both drive one. */
export class Project<Documents extends Rows = Rows> {
  /** Replaced on every change, and never altered. */
  data: ProjectData<Documents>;
  /** Whether long texts are cut into passages though nobody asked. */
  readonly isCutUnasked: boolean;
  /** What the present fit replaced. */
  #earlier?: FullStage<Documents> & Earlier;
  /** What the first fit continues or resumes. */
  #origin: Pick<FitOptions, 'from' | 'resume'>;
  #preparer: Preparer;

  constructor(
    data: ProjectData<Documents>,
    origin: Pick<FitOptions, 'from' | 'resume'> = {},
    isCutUnasked = false,
  ) {
    this.data = data;
    this.isCutUnasked = isCutUnasked;
    this.#origin = origin;
    this.#preparer = new Preparer(data);
  }

  get canUndo(): boolean {
    return this.#earlier !== undefined;
  }

  get #fit(): Fit {
    if (this.data.fit) return this.data.fit;
    throw invalidOption('The project', 'fitted first', 'without topics');
  }

  get #stage(): FullStage<Documents> {
    const { settings, source, comparison, report } = this.data;
    return { fit: this.#fit, settings, source, choices: { comparison, report } };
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

  /** Renames the project. */
  setName(name: string): void {
    if (typeof name !== 'string') throw invalidOption('The name', 'a string', name);
    this.#change({ name });
  }

  /** Takes the input as it was read in another way. The present fit keeps its own texts, and the next takes these. */
  setSource(source: Source<Documents>): void {
    checkSource(source);
    this.data = withSource(this.data, source);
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
    return this.#preparer.corpus(this.data, this.#origin.resume ?? this.#origin.from, signal);
  }

  /** Gives up a corpus that is being built. */
  stopPreparing(): void {
    this.#preparer.stop();
  }

  /**
   * Fits the corpus with the present settings. Topics that the project has seen before keep their names.
   * The fit that it replaces can be brought back by `undo`.
   */
  async fit({ refit, ...options }: ProjectFitOptions = {}): Promise<Model> {
    const before = refit ? this.#fit : undefined;
    const { settings, nextSource: source = this.data.source } = this.data;
    const corpus = await this.corpus({ signal: options.signal });
    const origin = before ? { from: this.results().model } : this.#origin;
    const made = await makeFit(corpus, settings, { ...origin, ...options }, before);
    // Names and settings are read only now, so that any that were changed during the fit are kept.
    const { fit: present, otherFits = [] } = this.data;
    const known = refit ? present!.names : made.model.names;
    const fit = { ...made, names: made.names.map((name, k) => name || (known?.[k] ?? '')) };
    const { names, origins } =
      present && !refit
        ? await carryNames(fit, present, otherFits, options.signal)
        : { names: fit.names, origins: indices(fit.names.length) };
    throwIfAborted(options.signal);
    const waiting = this.data.settings === settings ? made.settings : this.data.settings;
    this.#install({ fit: { ...fit, names }, settings: waiting, source }, refit ? 'refit' : 'fresh', origins);
    return made.model;
  }

  #install(
    made: Omit<FullStage<Documents>, 'fit'> & { fit: NewFit },
    step: NonNullable<Fit['origin']>['step'],
    origins: readonly number[],
  ): void {
    const present = this.data.fit && this.#stage;
    // A fit uses up the changes that were waiting, and a merge or a split does not.
    const left =
      present && (step === 'fresh' || step === 'refit')
        ? { ...present, settings: present.fit.settings }
        : present;
    const origin = left && { step, from: left.fit.number };
    this.#earlier = left && { ...left, origins, firstNames: made.fit.names };
    this.#origin = {};
    this.data = switched(this.data, left, {
      ...made,
      fit: { ...made.fit, number: nextNumber(this.data), origin },
    });
  }

  /** Takes the model that was given as `from` for the present fit. It must be of these documents or, if streamed, of none. */
  async adopt({ signal }: { readonly signal?: AbortSignal } = {}): Promise<Model> {
    const { from } = this.#origin;
    if (!from) throw invalidOption('from', 'a model, given when the project is created', from);
    const { settings, source } = this.data;
    const fit = await adoptModel(from, await this.corpus({ signal }), settings, signal);
    this.#install({ fit, settings, source }, 'fresh', []);
    return fit.model;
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
    return this.#regroup('merge', before, model, merging(groups, before.model), options.signal);
  }

  /** Divides a topic in two. The new half comes last, and the other topics stay as they are. `undo` takes it back. */
  async splitTopic(
    topic: number,
    options: Omit<ProjectFitOptions, 'refit' | 'onTrial'> = {},
  ): Promise<Model> {
    checkKeys('splitTopic', options, ['onProgress', 'signal', 'device']);
    const before = this.#fit;
    const { backend, threads } = before.settings.fit;
    const model = await splitTopic(before.model, before.corpus, topic, { backend, threads, ...options });
    return this.#regroup('split', before, model, splitting(topic, before.model), options.signal);
  }

  /** Names and settings are read only now, so that any that were changed during the work are kept. */
  #regroup(
    step: 'merge' | 'split',
    before: Fit,
    model: Model,
    renumbering: Renumbering,
    signal?: AbortSignal,
  ): Model {
    throwIfAborted(signal);
    const present = this.#stage;
    if (present.fit.model !== before.model)
      throw new WebtopicsError(
        'invalid-option',
        'The topics changed in the meantime. Wait for one change before the next.',
      );
    this.#install({ ...present, ...regrouped(present, model, renumbering) }, step, renumbering.origins);
    return this.results().model;
  }

  /** Swaps the present fit and the one before it. Names and settings that were given since go along. */
  undo(): void {
    const earlier = this.#earlier;
    if (!earlier) return;
    const present = this.#stage;
    const { origins, ...stage } = restored(present, earlier);
    this.#earlier = { ...present, origins, firstNames: stage.fit.names };
    this.data = switched(
      this.data,
      present,
      { ...earlier, ...stage },
      this.data.nextSource ?? present.source,
    );
  }

  /** From now on, a fit that another replaces stays in `data.otherFits`, and is saved with the project. */
  keepFits(): void {
    if (!this.data.otherFits) this.#change({ otherFits: [] });
  }

  /** Makes one of the other fits the present one, with the names and settings that it was left with. */
  async returnToFit(number: number, { signal }: { readonly signal?: AbortSignal } = {}): Promise<void> {
    const other = otherFit(this.data, number);
    const { fit, source } = await decodeOtherFit(other, this.data.source);
    throwIfAborted(signal);
    // An undo in the meantime may have brought it back already, with later names.
    if (otherFit(this.data, number) !== other) return this.returnToFit(number, { signal });
    const { tokenizer } = this.data.settings.text;
    const data = switched(this.data, this.#stage, {
      fit,
      source: source as Source<Documents>,
      settings: other.settings,
      choices: { comparison: other.comparison, report: other.report },
    });
    const needsTokenizer = tokenizer && fit.model.text?.ownTokenizer;
    this.data = needsTokenizer ? withTokenizer({ ...data, lacksTokenizer: true }, tokenizer) : data;
    this.#earlier = undefined;
    this.stopPreparing();
    this.#preparer = new Preparer(this.data);
  }

  /** Deletes one of the other fits. */
  deleteFit(number: number): void {
    const doomed = otherFit(this.data, number);
    if (this.#earlier?.fit.number === number) this.#earlier = undefined;
    this.#change({ otherFits: this.data.otherFits!.filter((other) => other !== doomed) });
  }

  /** Checks which of the present topics come back from other random starts, and keeps the answer for the report. */
  async checkStability(options: StabilityOptions = {}): Promise<Stability> {
    const { model } = this.#fit;
    const stability = await stabilityOf(this.#fit, this.data.sampled, options);
    throwIfAborted(options.signal);
    if (this.#fit.model === model) this.#change({ fit: { ...this.#fit, stability } });
    return stability;
  }

  /** Compares numbers of topics under the present settings, and keeps the answer or, until there is one, the finished rows. */
  async searchTopics(options: SearchOptions): Promise<Search> {
    const { settings, nextSource: source = this.data.source } = this.data;
    const under = { settings, reading: readingKey(source) };
    const corpus = await this.corpus({ signal: options?.signal });
    const search = await searchUnder(settings, corpus, options, (curve) =>
      this.#change({ unfinishedSearch: { curve, ...under } }),
    );
    throwIfAborted(options.signal);
    this.#change({ search: { ...search, ...under }, unfinishedSearch: undefined });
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
    return encodeProject(this.data);
  }

  /** The whole project, texts included, as a .webtopics file. */
  async save(): Promise<Blob> {
    return zip(await this.members());
  }
}
