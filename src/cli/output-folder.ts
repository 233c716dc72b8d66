import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { checkChoice } from '../core/checks.ts';
import { MODEL_NAME, modelFile, TEXT_EXPORTS, textFiles } from '../formats/write/exports.ts';
import { EXPORT_GROUPS, type ExportFile, type Results } from '../formats/write/results.ts';
import type { Model } from '../models/index.ts';
import { reportFile } from '../views/report.ts';
import { misuse } from './errors.ts';
import { statOf } from './input-files.ts';
import type { Job } from './job.ts';
import { items } from './option-values.ts';
import { checkDestination, writeWhole } from './output-files.ts';
import { CHECKPOINT, OUTPUT_NAMES, REPORT } from './output-names.ts';

/** The `--out` folder of a fit. */
export class OutputFolder {
  readonly #job: Job;
  readonly #path: string;
  readonly #groups = new Set<string>(['standard']);

  constructor(job: Job, path: string, exports = '') {
    [this.#job, this.#path] = [job, path];
    for (const item of items(exports)) {
      const choice = checkChoice('--export', item, [...EXPORT_GROUPS.slice(1), 'all']);
      for (const group of choice === 'all' ? EXPORT_GROUPS : [choice]) this.#groups.add(group);
    }
    if (['ldac', 'uci', 'mm'].some((group) => this.#groups.has(group))) this.#groups.add('vocabulary');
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
    const wanted = TEXT_EXPORTS.filter(({ group }) => this.#groups.has(group)).map(({ name }) => name);
    for (const name of [MODEL_NAME, ...wanted, REPORT, CHECKPOINT])
      checkDestination(join(this.#path, name), inputs);
  }

  /** Writes the model first, and only then asks for the results and writes their exports. Returns the paths. */
  async write(model: Model, onceSaved: () => Promise<Results>): Promise<string[]> {
    const { terminal, signal, inputs } = this.#job;
    const names: string[] = [];
    const write = async (file: ExportFile) => {
      terminal.progress(`Writing ${file.name}`);
      await writeWhole(join(this.#path, file.name), file.chunks(), signal);
      names.push(file.name);
    };
    const tell = () => {
      terminal.note(`Wrote ${names.join(', ')} in ${this.#path}.`);
      const stale = OUTPUT_NAMES.filter((name) => {
        const path = join(this.#path, name);
        return !names.includes(name) && existsSync(path) && inputs.nameOf(path) === undefined;
      });
      if (stale.length > 0)
        terminal.note(`Left there from before, and not of this model: ${stale.join(', ')}.`);
    };

    await write(modelFile(model));
    signal.addEventListener('abort', tell);
    try {
      const results = await onceSaved();
      for (const file of [...textFiles(results), reportFile(results)])
        if (this.#groups.has(file.group)) await write(file);
    } finally {
      signal.removeEventListener('abort', tell);
      tell();
    }
    return names.map((name) => join(this.#path, name));
  }
}
