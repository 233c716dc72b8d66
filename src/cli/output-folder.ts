import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { checkChoice, invalidOption } from '../core/checks.ts';
import { WebtopicsError } from '../core/errors.ts';
import { MODEL_NAME, modelFile, OTHER_EXPORTS, pageFiles, resultFiles } from '../formats/write/exports.ts';
import { EXPORT_GROUPS, type ExportFile, type Results } from '../formats/write/results.ts';
import type { Model } from '../models/index.ts';
import type { ProjectData } from '../project/data.ts';
import type { Project } from '../project/project.ts';
import { isReport, reportFile } from '../views/report.ts';
import { attempt, misuse, systemCode } from './errors.ts';
import { statOf } from './input-files.ts';
import type { Job } from './job.ts';
import { lockFolder } from './folder-lock.ts';
import { splitItems, withFlags } from './flags.ts';
import { checkDestination, writeWhole } from './output-files.ts';
import { CHECKPOINT, EXPORT_NAMES, isUnfinished, partialName, PROJECT_NAME } from './output-names.ts';
import { projectFile } from './project-file.ts';
import { hasOtherNames, NAMES_TABLE } from './name-table.ts';

/** Renames a file. A symbolic link may have led to another disk, which takes a copy. */
function move(source: string, target: string): void {
  try {
    fs.renameSync(source, target);
  } catch (error) {
    if (systemCode(error) !== 'EXDEV') throw error;
    const partial = join(dirname(target), partialName(basename(target)));
    fs.copyFileSync(source, partial);
    fs.renameSync(partial, target);
    fs.rmSync(source);
  }
}

export type OutputFile = Pick<ExportFile, 'name' | 'chunks' | 'notes'>;

/** What the files beside a model are made from. */
export interface Outputs {
  readonly results: Results;
  readonly project: ProjectData;
}

/** Every file that may go beside the model. */
export function filesOf({ results, project }: Outputs): ExportFile[] {
  const report = reportFile(results, { stability: project.fit?.stability });
  return [...resultFiles(results), ...pageFiles(results), report, projectFile(project)];
}

export function outputsOf(project: Project, signal: AbortSignal): Outputs {
  return { results: { ...project.results(), signal }, project: project.data };
}

/** The `--out` folder of a fit. Wherever the command stops, the results in it are those of one fit. */
export class OutputFolder {
  readonly #job: Job;
  readonly #path: string;
  readonly #groups = new Set<string>(['standard']);
  readonly #storesProject: boolean;
  #isLocked = false;

  constructor(job: Job, path: string, { export: exports = '', project = true }: FolderFlags = {}) {
    this.#storesProject = project;
    this.#job = job;
    this.#path = path;
    for (const item of splitItems(exports)) {
      const choice = checkChoice('--export', item, [...EXPORT_GROUPS.slice(1), 'all']);
      for (const group of choice === 'all' ? EXPORT_GROUPS : [choice]) this.#groups.add(group);
    }
    if (['ldac', 'uci', 'mm'].some((group) => this.#groups.has(group))) this.#groups.add('vocabulary');
    // Said first of all, since a model in there may save the user from fitting again.
    const entries = statOf(path)?.isDirectory() ? attempt('read', path, () => fs.readdirSync(path)) : [];
    for (const name of entries.filter(isUnfinished))
      job.terminal.note(
        `${join(path, name)} is from a run that has not finished. Check it before you delete it.`,
      );
  }

  /** Refuses a folder that cannot be written, or where an output would replace an input opened so far. */
  check(): void {
    const { inputs } = this.#job;
    if (statOf(this.#path)?.isDirectory() === false) {
      throw misuse(`--out must be a folder, but ${this.#path} is a file.`);
    }
    if (inputs.roots.includes(inputs.nameOf(this.#path)!)) {
      throw misuse(
        `--out must not be the input folder itself. Give another, such as ${join(this.#path, 'topics')}.`,
      );
    }
    const unwanted: string[] = OTHER_EXPORTS.filter(({ group }) => !this.#groups.has(group)).map(
      ({ name }) => name,
    );
    for (const name of [MODEL_NAME, ...EXPORT_NAMES, CHECKPOINT])
      if (!unwanted.includes(name)) checkDestination(join(this.#path, name), inputs);
  }

  /** Keeps other commands from writing here until this one ends. Writing does so too, but a long fit should know first. */
  lock(): void {
    if (!this.#isLocked) lockFolder(this.#path, this.#job.signal);
    this.#isLocked = true;
  }

  /**
   * Writes the model to a subfolder, and only then asks for the results and adds their exports. When all are whole,
   * they replace the earlier fit's files. Returns their paths.
   */
  async write(model: Model, onceSaved: () => Promise<Outputs | undefined>): Promise<string[]> {
    const isWanted = ({ name, group }: ExportFile) =>
      name === PROJECT_NAME ? this.#storesProject : this.#groups.has(group);
    const { terminal } = this.#job;
    const wantsIndex = this.#groups.has('related');
    async function* files() {
      yield modelFile(model);
      const outputs = await onceSaved();
      if (!outputs) return;
      const wanted = filesOf(outputs).filter(isWanted);
      if (wantsIndex && !wanted.some(({ group }) => group === 'related'))
        terminal.note(
          'related.safetensors was left out. It needs distinct ids, and an input that is not streamed.',
        );
      yield* wanted;
    }
    const losesNames = await hasOtherNames(join(this.#path, NAMES_TABLE), model.names);
    return this.#writeTogether(files(), [MODEL_NAME], (names) => {
      if (losesNames && names.includes(NAMES_TABLE))
        this.#setAside([NAMES_TABLE], 'since it has names or edits that this fit lacks');
      this.#setAsideLeftovers(names);
    });
  }

  /**
   * Replaces some files of the fit that is here, all together. `onceWhole` may still refuse, and names the files to keep
   * in a subfolder. The model and the project are never absent, so a command that is killed can be repeated.
   */
  revise(files: readonly OutputFile[], onceWhole: () => readonly string[]): Promise<string[]> {
    return this.#writeTogether(files, [MODEL_NAME, PROJECT_NAME], () =>
      this.#setAside(onceWhole(), 'so that nothing in there is lost'),
    );
  }

  /** Writes files to a subfolder and then publishes them. The `lasting` ones are replaced without being removed first. */
  async #writeTogether(
    files: Iterable<OutputFile> | AsyncIterable<OutputFile>,
    lasting: readonly string[],
    onceWhole: (names: readonly string[]) => void,
  ): Promise<string[]> {
    const { terminal, signal } = this.#job;
    this.lock();
    const staging = attempt('write', this.#path, () => this.#makeSubfolder('unfinished-fit-'));
    const names: string[] = [];
    const staged: string[] = [];
    const contents: string[] = [];
    const write = async (file: OutputFile) => {
      const { name } = file;
      terminal.progress(`Writing ${name}`);
      // A pipe or a device, such as /dev/null, is written to and never replaced.
      const isDevice = statOf(join(this.#path, name))?.isFile() === false;
      await writeWhole(join(isDevice ? this.#path : staging, name), file.chunks(), signal);
      names.push(name);
      contents.push(...(file.notes ?? []).map((note) => `${name}: ${note}`));
      if (isReport(file)) contents.push((await file.contents()).messages.map(withFlags).join(' '));
      if (!isDevice) staged.push(name);
    };
    const leaveStaging = () => {
      const left = staged.filter((name) => statOf(join(staging, name)));
      if (left.length > 0) terminal.note(`Kept this fit's ${left.join(', ')} in ${staging}.`);
      else if (statOf(staging) && fs.readdirSync(staging).length === 0) fs.rmdirSync(staging);
    };
    signal.addEventListener('abort', leaveStaging);
    try {
      for await (const file of files) {
        await write(file).catch((error: unknown) => {
          // A fit is worth more than its project.
          const isTooLarge = error instanceof WebtopicsError && error.code === 'too-large';
          if (!isTooLarge || file.name !== PROJECT_NAME || lasting.includes(PROJECT_NAME)) throw error;
          terminal.note(`${PROJECT_NAME} was left out. ${error.message}`);
        });
      }
      onceWhole(names);
      this.#publish(staging, staged, lasting);
    } finally {
      signal.removeEventListener('abort', leaveStaging);
      leaveStaging();
    }
    terminal.note(`Wrote ${names.join(', ')} in ${this.#path}.`, ...contents);
    return names.map((name) => join(this.#path, name));
  }

  #makeSubfolder(prefix: string): string {
    fs.mkdirSync(this.#path, { recursive: true });
    return fs.mkdtempSync(join(this.#path, prefix));
  }

  /** An earlier fit's exports that this one does not replace are moved, not deleted: a name is no proof of origin. */
  #setAsideLeftovers(written: readonly string[]): void {
    const { inputs } = this.#job;
    const exists = (name: string) => statOf(join(this.#path, name))?.isFile();
    const leftovers = EXPORT_NAMES.filter(
      (name) => !written.includes(name) && exists(name) && !inputs.nameOf(join(this.#path, name)),
    );
    if (written.some(exists)) this.#setAside(leftovers, 'since they are not of this fit');
  }

  #setAside(names: readonly string[], reason: string): void {
    if (names.length === 0) return;
    attempt('write', this.#path, () => {
      const folder = this.#makeSubfolder('earlier-fit-');
      for (const name of names) fs.renameSync(join(this.#path, name), join(folder, name));
      this.#job.terminal.note(`Moved ${names.join(', ')} to ${folder}, ${reason}.`);
    });
  }

  /** Every earlier export goes before the model is replaced, and the new ones come after. Links and modes stay. */
  #publish(staging: string, staged: readonly string[], lasting: readonly string[]): void {
    const targets = staged.map((name) => {
      const path = join(this.#path, name);
      return attempt('write', path, () => {
        if (!statOf(path)) return path;
        const target = fs.realpathSync(path);
        fs.chmodSync(join(staging, name), fs.statSync(target).mode & 0o777);
        if (!lasting.includes(name)) fs.rmSync(target);
        return target;
      });
    });
    targets.forEach((target, i) => attempt('write', target, () => move(join(staging, staged[i]), target)));
  }
}

export interface FolderFlags {
  readonly out?: string;
  readonly export?: string;
  readonly project?: boolean;
}

/** The folder that the flags ask for, if any. */
export function openFolder(job: Job, flags: FolderFlags): OutputFolder | undefined {
  const { out, export: exports } = flags;
  if (out === '' || out === '-') throw invalidOption('--out', 'the name of a folder', out);
  if (!out && exports) throw misuse('--export needs a folder. Add --out.');
  return out ? new OutputFolder(job, out, flags) : undefined;
}
