import {
  type SearchProgress,
  searchTopics,
  type SeriesProgress,
  topicStability,
} from '../../src/analysis/index.ts';
import { indices } from '../../src/core/arrays.ts';
import { throwIfAborted } from '../../src/core/errors.ts';
import type { Corpus } from '../../src/corpus/corpus.ts';
import { checkDevice, formatDeviceReport } from '../../src/diagnostics/index.ts';
import { fileFrom } from '../../src/formats/index.ts';
import { buildCorpus } from '../../src/text/index.ts';
import { FitExplorer } from '../../src/views/explorer.ts';
import { describeFit } from '../../src/views/overview.ts';
import { decodeProject } from '../project/decode.ts';
import { ProjectEncoder } from '../project/encode.ts';
import type { Fit, Project } from '../project/project.ts';
import type { Settings } from '../project/settings.ts';
import { Shelf } from '../project/shelf.ts';
import { unzip, zip } from '../project/zip.ts';
import { exportAll, exportOne, exportsOf, resultsOf } from './exports.ts';
import { fitModel, type Forming, methodOptions, textOptions, throttled, watchForming } from './fitting.ts';
import { previewCorpus, viewSource } from './preview.ts';
import { type NamedFile, nameOf, type Reading, readSource, suggestSettings, tableFile } from './sources.ts';

export type ProjectView = Awaited<ReturnType<Session['view']>>;

/** The open project and all that is heavy. The page asks for the little that it shows. */
export class Session {
  explorer?: FitExplorer;
  #project!: Project;
  /** The fit that the present one replaced. */
  #earlier?: Fit;
  /** The files last given, and those that the open project was read from. */
  #offered: NamedFile[] = [];
  #files?: NamedFile[];
  /** The corpus of the text settings whose JSON is `key`. */
  #prepared?: { key: string; corpus: Promise<Corpus>; control?: AbortController };
  #task = new AbortController();
  #shelving: Promise<unknown> = Promise.resolve();
  readonly #shelf = new Shelf();
  readonly #encoder = new ProjectEncoder();

  /** One long task runs at a time: a new one ends the last. */
  #begin(): AbortSignal {
    this.#task.abort();
    return (this.#task = new AbortController()).signal;
  }

  cancel(): void {
    this.#task.abort();
  }

  /** Work on the shelf keeps its order, so that a save never lands in the next project. */
  #shelve<T>(work: (shelf: Shelf) => Promise<T>): Promise<T> {
    const done = this.#shelving.then(() => work(this.#shelf));
    this.#shelving = done.catch(() => {});
    return done;
  }

  #show(project: Project): void {
    const { source, fit } = (this.#project = project);
    const textAt = (position: number) =>
      source.kind === 'texts' ? source.documents[position].text : undefined;
    this.explorer = fit && new FitExplorer(resultsOf(project, fit), textAt);
  }

  #adopt(project: Project): void {
    const { fit } = project;
    this.#prepared?.control?.abort();
    this.#prepared = fit && { key: JSON.stringify(fit.settings.text), corpus: Promise.resolve(fit.corpus) };
    this.#earlier = undefined;
    this.#show(project);
  }

  /** A browser that stores nothing can still do the work. */
  #start(project: Project): void {
    this.#shelve((shelf) => shelf.close()).catch(() => {});
    this.#adopt(project);
  }

  async view() {
    const { name, source, settings, fit, search } = this.#project;
    const fitView = fit && {
      settings: fit.settings,
      names: fit.names,
      stability: fit.stability,
      overview: await describeFit(resultsOf(this.#project, fit)),
      exports: exportsOf(this.#project, fit).map(({ name, description, group }) => ({
        name,
        description,
        group,
      })),
      canUndo: this.#earlier !== undefined,
    };
    return { name, settings, search, source: viewSource(source), fit: fitView };
  }

  /** Takes the files to read, in batches, since posting many at once would hold up the page. */
  takeFiles(files: NamedFile[], first: boolean): void {
    if (first) this.#offered = [];
    this.#offered.push(...files);
  }

  /** Starts a project from the files. `again` reads the open project's files in another way, and keeps its settings. */
  async read(reading: Reading, again: boolean, onRead: (texts: number) => unknown): Promise<void> {
    const before = again ? this.#project : undefined;
    if (before?.source.kind === 'texts') this.#files ??= [tableFile(before.source)];
    const [files, signal] = [again ? this.#files! : this.#offered, this.#begin()];
    const report = throttled((texts: number) => void onRead(texts));
    const source = await readSource(files, reading, signal, (texts) => void report(texts));
    throwIfAborted(signal);
    this.#files = files;
    this.#start({
      name: before?.name ?? nameOf(files),
      source,
      settings: before?.settings ?? suggestSettings(source),
    });
  }

  async openProjectFile(): Promise<void> {
    const signal = this.#begin();
    const project = await decodeProject(await unzip(fileFrom(...this.#offered[0])));
    throwIfAborted(signal);
    this.#files = undefined;
    this.#start(project);
  }

  async openShelved(id: string): Promise<void> {
    this.cancel();
    await this.#shelve(async (shelf) => this.#adopt(await shelf.open(id, decodeProject)));
    this.#files = undefined;
  }

  shelved() {
    return this.#shelve(async (shelf) => ({ current: await shelf.current(), others: await shelf.list() }));
  }

  remove(id: string): Promise<void> {
    return this.#shelve((shelf) => shelf.remove(id));
  }

  close(): Promise<void> {
    this.cancel();
    return this.#shelve((shelf) => shelf.close());
  }

  edit(settings: Settings, names?: readonly string[]): void {
    const { fit } = this.#project;
    this.#project = {
      ...this.#project,
      settings,
      fit: fit && names?.length === fit.names.length ? { ...fit, names } : fit,
    };
  }

  save(): Promise<void> {
    const project = this.#project;
    const label = { name: project.name, topics: project.fit?.model.topics };
    return this.#shelve(async (shelf) => shelf.save(await this.#encoder.encode(project), label));
  }

  #corpus(): Promise<Corpus> {
    const { source, settings } = this.#project;
    if (source.kind === 'counts') return Promise.resolve(source.corpus);
    const key = JSON.stringify(settings.text);
    if (this.#prepared?.key !== key) {
      this.#prepared?.control?.abort();
      const control = new AbortController();
      const corpus = buildCorpus(source.documents, { ...textOptions(settings.text), signal: control.signal });
      this.#prepared = { key, control, corpus };
      corpus.catch(() => this.#prepared?.corpus === corpus && (this.#prepared = undefined));
    }
    return this.#prepared.corpus;
  }

  async preview() {
    return previewCorpus(this.#project.source, await this.#corpus());
  }

  /** `refit` continues from the present model, whose topics keep their numbers and names. */
  async fit(refit: boolean, onForming: (forming: Forming) => void): Promise<void> {
    const signal = this.#begin();
    const before = refit ? this.#project.fit : undefined;
    const { text, fit: chosen } = this.#project.settings;
    const topics = before?.model.topics ?? chosen.topics ?? suggestSettings(this.#project.source).fit.topics;
    const seedWords = before
      ? chosen.seedWords.slice(0, before.model.topics)
      : chosen.seedWords.filter((list) => list.length > 0);
    const settings = { text, fit: { ...chosen, seedWords, topics } };
    const corpus = await this.#corpus();
    const model = await fitModel(corpus, settings.fit, {
      from: before?.model,
      signal,
      onProgress: watchForming(onForming),
    });
    throwIfAborted(signal);
    this.#earlier = this.#project.fit;
    const names = before?.names ?? indices(model.topics).map(() => '');
    this.#show({ ...this.#project, settings, fit: { corpus, model, settings, names } });
  }

  /** Swaps the present fit and the one before it. */
  undo(): void {
    this.cancel();
    const fit = this.#earlier!;
    this.#earlier = this.#project.fit;
    this.#show({ ...this.#project, fit, settings: fit.settings });
  }

  async stability(onProgress: (progress: SeriesProgress) => unknown) {
    const signal = this.#begin();
    const { model, corpus, settings } = this.#project.fit!;
    const { backend, maxPasses } = settings.fit;
    const stability = await topicStability(model, corpus, {
      backend,
      maxPasses,
      signal,
      onProgress: throttled((progress) => void onProgress(progress)),
    });
    throwIfAborted(signal);
    this.#project = { ...this.#project, fit: { ...this.#project.fit!, stability } };
    return stability;
  }

  async search(topics: number[], onProgress: (progress: SearchProgress) => unknown) {
    const signal = this.#begin();
    const { fit } = this.#project.settings;
    const search = await searchTopics(await this.#corpus(), {
      ...methodOptions(fit),
      model: fit.method === 'em' ? 'plsa' : 'lda',
      topics,
      signal,
      onProgress: throttled((progress) => void onProgress(progress)),
    });
    throwIfAborted(signal);
    this.#project = { ...this.#project, search };
    return search;
  }

  infer(text: string) {
    return this.explorer!.reading.infer(text);
  }

  /** One export, or all in a zip. */
  export(name?: string): Promise<Blob> {
    const files = exportsOf(this.#project, this.#project.fit!);
    return name === undefined ? exportAll(files) : exportOne(files.find((file) => file.name === name)!);
  }

  async projectFile(): Promise<Blob> {
    return zip(await this.#encoder.encode(this.#project));
  }

  async checkDevice(): Promise<string> {
    return formatDeviceReport(await checkDevice({ signal: this.#begin() }));
  }
}
