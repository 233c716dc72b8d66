import type { Comparison, MergeOptions, SearchProgress, SeriesProgress } from '../../src/analysis/index.ts';
import { throwIfAborted } from '../../src/core/errors.ts';
import { checkDevice, formatDeviceReport } from '../../src/diagnostics/index.ts';
import type { ExportFile } from '../../src/formats/index.ts';
import type { ReportOptions } from '../../src/formats/write/report-options.ts';
import { hasWords, toSeedLists, toSeedWords } from '../../src/models/seed-lists.ts';
import type { Settings, UnfinishedSearch } from '../../src/project/data.ts';
import { blobOf, zip } from '../../src/project/zip.ts';
import { FitExplorer } from '../../src/views/explorer.ts';
import { reportFile } from '../../src/views/report.ts';
import { compareWith, listFits } from './fits.ts';
import { type Forming, throttled, watchForming, watchTrial } from './fitting.ts';
import type { KeptProject } from './kept-project.ts';
import { fromProjectFile, fromServer, fromShelf, fromTexts, readAgain } from './opening.ts';
import { previewCorpus } from './preview.ts';
import { type ProjectView, viewInput, viewProject } from './project-view.ts';
import { Shelf } from './shelf.ts';
import type { HeldProject, NamedFile, Reading, Source } from './sources.ts';
import { findUnmatched, placeSeeds } from './word-lists.ts';
import { withFields } from './wording.ts';

const blobOfFile = (file: ExportFile) => blobOf(file.chunks(), file.mediaType);

const watchReading = (signal: AbortSignal, onRead: (texts: number) => unknown) => {
  const report = throttled((texts: number) => void onRead(texts));
  return { signal, onRead: (texts: number) => void report(texts) };
};

/**
 * The open project and all that is heavy. The page asks for the little that it shows.
 *
 * Another project is first made ready, and takes the open one's place only when the page calls `enter`. The page shows
 * it in the same step, so an edit always reaches the project that it was typed in, and a cancelled opening changes nothing.
 */
export class Session {
  explorer?: FitExplorer;
  #open?: KeptProject;
  #ready?: KeptProject;
  #readAgain?: Source;
  /** The files last given. */
  #offered: NamedFile[] = [];
  #task = new AbortController();
  readonly #shelf = new Shelf();

  get #project(): HeldProject {
    if (!this.#open) throw new Error('No project is open.');
    return this.#open.project;
  }

  /** One long task runs at a time: a new one ends the last. */
  #begin(): AbortSignal {
    this.cancel();
    return (this.#task = new AbortController()).signal;
  }

  cancel(): void {
    this.#task.abort();
    this.#ready = this.#readAgain = undefined;
  }

  /** Points the explorer at the project's present fit. */
  #explore(): void {
    const { source, fit } = this.#project.data;
    const textAt = (position: number) =>
      source.kind === 'texts' ? source.documents[position].text : undefined;
    this.explorer = fit && new FitExplorer(this.#project.results(), textAt);
  }

  view(): Promise<ProjectView> {
    return viewProject(this.#open!);
  }

  /** Takes the files to read, in batches, since posting many at once would hold up the page. */
  takeFiles(files: NamedFile[], first: boolean): void {
    if (first) this.#offered = [];
    this.#offered.push(...files);
  }

  async #makeReady(load: (signal: AbortSignal) => Promise<KeptProject>): Promise<ProjectView> {
    const signal = this.#begin();
    const kept = await load(signal);
    throwIfAborted(signal);
    const view = await viewProject(kept);
    throwIfAborted(signal);
    this.#ready = kept;
    return view;
  }

  readyTexts(reading: Reading, onRead: (texts: number) => unknown) {
    return this.#makeReady((signal) =>
      fromTexts([...this.#offered], reading, this.#shelf, watchReading(signal, onRead)),
    );
  }

  readyProjectFile() {
    return this.#makeReady((signal) => fromProjectFile(this.#offered[0], this.#shelf, signal));
  }

  readyShelved(id: string) {
    return this.#makeReady((signal) => fromShelf(id, this.#shelf, signal));
  }

  readyServed(url: string, edits?: string) {
    return this.#makeReady((signal) => fromServer(url, edits, this.#shelf, signal));
  }

  /** Opens the project that was made ready or, after `cancel`, none. */
  enter(): void {
    this.#open?.project.stopPreparing();
    this.#open = this.#ready;
    this.explorer = undefined;
    if (this.#open) this.#explore();
    // A browser that stores nothing can still do the work.
    this.#shelf.setLatest(this.#open?.place.address.project).catch(() => {});
  }

  /** Reads the open project's files in another way. `useReading` then applies that. */
  async readAgain(reading: Reading, onRead: (texts: number) => unknown): Promise<void> {
    const signal = this.#begin();
    const source = await readAgain(this.#open!, reading, watchReading(signal, onRead));
    throwIfAborted(signal);
    this.#readAgain = source;
  }

  /** Takes the texts as they were just read or, after `cancel`, as the present fit has them. */
  useReading() {
    this.#project.setSource(this.#readAgain ?? this.#project.data.source);
    return viewInput(this.#open!);
  }

  shelved() {
    return this.#shelf.list();
  }

  latest() {
    return this.#shelf.latest();
  }

  remove(id: string): Promise<void> {
    return this.#shelf.remove(id);
  }

  rename(name: string): void {
    this.#project.setName(name);
  }

  edit(settings: Settings, names?: readonly string[]): void {
    this.#project.setSettings(settings);
    if (names && names.length === this.#project.data.fit?.names.length) this.#project.setNames(names);
  }

  compare(comparison: Comparison): void {
    this.#project.setComparison(comparison);
  }

  save() {
    return this.#open!.save();
  }

  async standing() {
    return this.#open?.standing();
  }

  async preview() {
    const project = this.#project;
    return previewCorpus(project.data.nextSource ?? project.data.source, await project.corpus());
  }

  async unmatched() {
    const project = this.#project;
    const { settings } = project.data;
    return findUnmatched(await project.corpus(), settings);
  }

  async fit(refit: boolean, onForming: (forming: Forming) => void): Promise<void> {
    const [project, signal] = [this.#project, this.#begin()];
    const { settings } = project.data;
    const seedWords = toSeedWords(placeSeeds(toSeedLists(settings.fit.seedWords), settings.fit.topics));
    if (!refit) project.setSettings({ fit: { ...settings.fit, seedWords } });
    try {
      await project.fit({
        refit,
        signal,
        onProgress: watchForming(onForming),
        onTrial: watchTrial(onForming),
      });
    } catch (error) {
      // The page still shows the seed words where they were.
      project.setSettings(settings);
      throw error;
    }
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

  fits() {
    return listFits(this.#project.data);
  }

  compareWith(number: number) {
    return compareWith(this.#project.data, number);
  }

  async returnToFit(number: number): Promise<void> {
    await this.#project.returnToFit(number, { signal: this.#begin() });
    this.#explore();
  }

  /** Says whether there is still a fit for `undo` to return to. */
  deleteFit(number: number): boolean {
    this.#project.deleteFit(number);
    return this.#project.canUndo;
  }

  stability(report: (progress: SeriesProgress) => unknown) {
    const onProgress = throttled((progress: SeriesProgress) => void report(progress));
    return this.#project.checkStability({ signal: this.#begin(), onProgress });
  }

  async search(
    topics: number[],
    report: (progress: SearchProgress) => unknown,
    onRow: (rows: UnfinishedSearch) => unknown,
  ) {
    const project = this.#project;
    const reportSometimes = throttled((progress: SearchProgress) => void report(progress));
    let told = project.data.unfinishedSearch;
    function onProgress(progress: SearchProgress) {
      const { unfinishedSearch: rows } = project.data;
      if (rows && rows !== told) void onRow((told = rows));
      return reportSometimes(progress);
    }
    const seedWords = toSeedWords(toSeedLists(project.data.settings.fit.seedWords).filter(hasWords));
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
