import type { Comparison, MergeOptions, SearchProgress, SeriesProgress } from '../../src/analysis/index.ts';
import { throwIfAborted } from '../../src/core/errors.ts';
import { checkDevice, formatDeviceReport } from '../../src/diagnostics/index.ts';
import { type ExportFile, fileFrom } from '../../src/formats/index.ts';
import type { ReportOptions } from '../../src/formats/write/report-options.ts';
import { hasWords, toSeedLists, toSeedWords } from '../../src/models/seed-lists.ts';
import type { Settings } from '../../src/project/data.ts';
import { decodeProject } from '../../src/project/decode.ts';
import { openProject } from '../../src/project/open.ts';
import { Project } from '../../src/project/project.ts';
import { blobOf, zip } from '../../src/project/zip.ts';
import { FitExplorer } from '../../src/views/explorer.ts';
import { describeFit } from '../../src/views/overview.ts';
import { reportFile } from '../../src/views/report.ts';
import { type Forming, throttled, watchForming, watchTrial } from './fitting.ts';
import { previewCorpus, viewSource } from './preview.ts';
import { ServedFit } from './served-fit.ts';
import { Shelf } from './shelf.ts';
import {
  type HeldProject,
  type NamedFile,
  nameOf,
  type Reading,
  readSource,
  startProject,
  tableFile,
} from './sources.ts';
import { findUnmatched, placeSeeds } from './word-lists.ts';
import { withFields } from './wording.ts';

const blobOfFile = (file: ExportFile) => blobOf(file.chunks(), file.mediaType);

export type ProjectView = Awaited<ReturnType<Session['view']>>;

/** The open project and all that is heavy. The page asks for the little that it shows. */
export class Session {
  explorer?: FitExplorer;
  #project!: HeldProject;
  /** The files last given, and those that the open project was read from. */
  #offered: NamedFile[] = [];
  #files?: NamedFile[];
  #task = new AbortController();
  #shelving: Promise<unknown> = Promise.resolve();
  readonly #shelf = new Shelf();
  /** The project that `webtopics open` gave, which is saved there and never in the browser. */
  #served?: { project: HeldProject; fit: ServedFit };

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

  /** Points the explorer at the project's present fit. */
  #explore(): void {
    const { source, fit } = this.#project.data;
    const textAt = (position: number) =>
      source.kind === 'texts' ? source.documents[position].text : undefined;
    this.explorer = fit && new FitExplorer(this.#project.results(), textAt);
  }

  #adopt(project: HeldProject): void {
    this.#project?.stopPreparing();
    this.#project = project;
    this.#explore();
  }

  /** A browser that stores nothing can still do the work. */
  #start(project: HeldProject): void {
    this.#shelve((shelf) => shelf.close()).catch(() => {});
    this.#adopt(project);
  }

  async view() {
    const project = this.#project;
    const { name, source, settings, fit, search, comparison } = project.data;
    const fitView = fit && {
      settings: fit.settings,
      names: fit.names,
      stability: fit.stability,
      exports: project
        .exports()
        .map(({ name: file, description, group }) => ({ name: file, description, group })),
      canUndo: project.canUndo,
      overview: await describeFit(project.results()),
    };
    return { name, settings, search, comparison, source: viewSource(source), fit: fitView };
  }

  /** Takes the files to read, in batches, since posting many at once would hold up the page. */
  takeFiles(files: NamedFile[], first: boolean): void {
    if (first) this.#offered = [];
    this.#offered.push(...files);
  }

  /** Starts a project from the files. `again` reads the open project's files in another way, and keeps its settings. */
  async read(reading: Reading, again: boolean, onRead: (texts: number) => unknown): Promise<void> {
    const before = again ? this.#project.data : undefined;
    if (before?.source.kind === 'texts') this.#files ??= [tableFile(before.source)];
    const [files, signal] = [again ? this.#files! : this.#offered, this.#begin()];
    const report = throttled((texts: number) => void onRead(texts));
    const source = await readSource(files, reading, signal, (texts) => void report(texts));
    const project = await startProject(before?.name ?? nameOf(files), source, before?.settings);
    throwIfAborted(signal);
    this.#files = files;
    this.#start(project);
  }

  async openProjectFile(): Promise<void> {
    const signal = this.#begin();
    const project = await openProject(fileFrom(...this.#offered[0]));
    throwIfAborted(signal);
    this.#files = undefined;
    this.#start(project);
  }

  async openShelved(id: string): Promise<void> {
    this.cancel();
    await this.#shelve(async (shelf) => this.#adopt(new Project(await shelf.open(id, decodeProject))));
    this.#files = undefined;
  }

  /** Opens the fit that `webtopics open` serves, and says which file its changes go to. */
  async openServed(url: string): Promise<string> {
    const [signal, fit] = [this.#begin(), new ServedFit(url)];
    const { file, place } = await fit.load(signal);
    const project = await openProject(fileFrom('The fit', file));
    throwIfAborted(signal);
    this.#files = undefined;
    this.#served = { project, fit };
    this.#start(project);
    return place;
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
    this.#project.setSettings(settings);
    if (names && names.length === this.#project.data.fit?.names.length) this.#project.setNames(names);
  }

  compare(comparison: Comparison): void {
    this.#project.setComparison(comparison);
  }

  /** Gives the file that it went to, or nothing for the browser's own storage. */
  save(): Promise<string | undefined> {
    const project = this.#project;
    const served = this.#served?.project === project ? this.#served.fit : undefined;
    return this.#shelve(async (shelf) => {
      if (served) return served.save(await project.members());
      const { name, fit } = project.data;
      await shelf.save(await project.members(), { name, topics: fit?.model.topics });
      return undefined;
    });
  }

  async preview() {
    const project = this.#project;
    return previewCorpus(project.data.source, await project.corpus());
  }

  async unmatched() {
    const project = this.#project;
    const { settings } = project.data;
    return findUnmatched(await project.corpus(), settings);
  }

  #placeSeeds(): void {
    const { settings } = this.#project.data;
    const seedWords = toSeedWords(placeSeeds(toSeedLists(settings.fit.seedWords), settings.fit.topics));
    this.#project.setSettings({ ...settings, fit: { ...settings.fit, seedWords } });
  }

  async fit(refit: boolean, onForming: (forming: Forming) => void): Promise<void> {
    const signal = this.#begin();
    if (!refit) this.#placeSeeds();
    await this.#project.fit({
      refit,
      signal,
      onProgress: watchForming(onForming),
      onTrial: watchTrial(onForming),
    });
    this.#explore();
  }

  async merge(options: Pick<MergeOptions, 'topics' | 'groups'>): Promise<void> {
    await this.#project.mergeTopics({ ...options, signal: this.#begin() });
    this.#explore();
  }

  async split(topic: number, onForming: (forming: Forming) => void): Promise<void> {
    await this.#project.splitTopic(topic, { signal: this.#begin(), onProgress: watchForming(onForming) });
    this.#explore();
  }

  undo(): void {
    this.cancel();
    this.#project.undo();
    this.#explore();
  }

  stability(report: (progress: SeriesProgress) => unknown) {
    const onProgress = throttled((progress: SeriesProgress) => void report(progress));
    return this.#project.checkStability({ signal: this.#begin(), onProgress });
  }

  async search(topics: number[], report: (progress: SearchProgress) => unknown) {
    const onProgress = throttled((progress: SearchProgress) => void report(progress));
    const seedWords = toSeedWords(toSeedLists(this.#project.data.settings.fit.seedWords).filter(hasWords));
    const project = this.#project;
    await project.searchTopics({ topics, seedWords, signal: this.#begin(), onProgress });
    return project.data.search;
  }

  async infer(text: string) {
    return (await this.explorer!.reader()).infer(text);
  }

  setReportOptions(changes: ReportOptions): void {
    this.#project.setReportOptions({ ...this.#project.data.report, ...changes });
  }

  async reportContents() {
    const { columns, messages } = await reportFile(this.#project.results()).contents();
    return { options: this.#project.data.report ?? {}, columns, sentences: messages.map(withFields) };
  }

  /** One export, or all in a zip. */
  async export(name?: string): Promise<Blob> {
    const files = this.#project.exports();
    if (name !== undefined) return blobOfFile(files.find((file) => file.name === name)!);
    const members = new Map<string, Blob>();
    for (const file of files) members.set(file.name, await blobOfFile(file));
    return zip(members);
  }

  projectFile(): Promise<Blob> {
    return this.#project.save();
  }

  async checkDevice(): Promise<string> {
    return formatDeviceReport(await checkDevice({ signal: this.#begin() }));
  }
}
