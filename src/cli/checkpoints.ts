import { existsSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { WebtopicsError } from '../core/errors.ts';
import { saveModel } from '../formats/model-file/index.ts';
import type { Model, Progress } from '../models/index.ts';
import { misuse } from './errors.ts';
import type { Job } from './job.ts';
import { writeWhole } from './output-files.ts';
import { CHECKPOINT } from './output-names.ts';

/** Keeps a recent model of a fit under way in its output folder. */
export class Checkpoints {
  readonly #job: Job;
  readonly #path: string;
  readonly #interval: number;
  #due: number | undefined;
  #announced = false;

  constructor(job: Job, folder: string, seconds: number) {
    this.#job = job;
    this.#path = join(folder, CHECKPOINT);
    this.#interval = 1000 * seconds;
  }

  isAt(path: string): boolean {
    return resolve(path) === resolve(this.#path);
  }

  async open(): Promise<Model> {
    if (!existsSync(this.#path)) throw misuse(`There is no ${this.#path} to resume. Fit without --resume.`);
    const model = await this.#job.model(this.#path);
    // Unlike any other input, a checkpoint is there to be replaced.
    this.#job.inputs.release(this.#path);
    return model;
  }

  mentionUnused(): void {
    if (existsSync(this.#path))
      this.#job.terminal.note(
        `Starting afresh. To continue from ${this.#path} instead, stop and add --resume.`,
      );
  }

  async offer(progress: Progress): Promise<void> {
    this.#due ??= performance.now() + this.#interval;
    if (progress.stage !== 'fit' || performance.now() < this.#due) return;
    const { terminal, signal } = this.#job;
    try {
      await writeWhole(this.#path, [saveModel(await progress.model())], signal);
      if (!this.#announced)
        terminal.note(`Saved ${this.#path}. If this fit is interrupted, repeat the command with --resume.`);
      this.#announced = true;
    } catch (error) {
      // The fit is worth more than its checkpoint, and there may be space again by its end.
      if (!(error instanceof WebtopicsError && error.code === 'write-failed')) throw error;
      terminal.note(`No checkpoint was saved. ${error.message}`);
    }
    this.#due = performance.now() + this.#interval;
  }

  remove(): void {
    rmSync(this.#path, { force: true });
  }
}
