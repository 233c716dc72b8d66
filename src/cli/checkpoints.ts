import { existsSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { WebtopicsError } from '../core/errors.ts';
import { checksum } from '../formats/model-file/checksum.ts';
import { saveModel } from '../formats/model-file/index.ts';
import { viewOf } from '../formats/model-file/container.ts';
import type { Model, Progress } from '../models/index.ts';
import { misuse } from './errors.ts';
import type { Job } from './job.ts';
import { writeWhole } from './output-files.ts';
import { CHECKPOINT } from './output-names.ts';

const hashOf = ({ wordCounts }: Model) => checksum(viewOf(wordCounts), wordCounts.byteLength);

/** Keeps a recent model of a fit under way in its output folder. */
export class Checkpoints {
  readonly #job: Job;
  readonly #path: string;
  readonly #interval: number;
  #due: number | undefined;
  #announced = false;
  #fromHash: number | undefined;
  #isOpened = false;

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
    this.#isOpened = true;
    return model;
  }

  /** Records the model that the fit continues, and refuses to resume with another. */
  setOrigin(from?: Model, resume?: Model): void {
    this.#fromHash = resume ? resume.state?.fromHash : from && hashOf(from);
    if (!from || !resume) return;
    const { continued } = resume.training.settings;
    if (continued && (this.#fromHash ?? hashOf(from)) === hashOf(from)) return;
    throw misuse(
      `--from cannot change when a fit is resumed, and the interrupted fit ${continued ? 'continued another model' : 'did not set it'}. Repeat its options, or leave out --resume to start afresh.`,
    );
  }

  /** For a fit that is not resumed, and so replaces any checkpoint. */
  mentionUnused(): void {
    if (this.#isOpened)
      this.#job.terminal.note(
        `Starting a new fit from the topics of ${this.#path}. To finish the interrupted fit instead, stop and add --resume.`,
      );
    else if (existsSync(this.#path))
      this.#job.terminal.note(
        `Starting afresh. To continue from ${this.#path} instead, stop and add --resume.`,
      );
  }

  async offer(progress: Progress): Promise<void> {
    this.#due ??= performance.now() + this.#interval;
    if (progress.stage !== 'fit' || performance.now() < this.#due) return;
    const { terminal, signal } = this.#job;
    try {
      const model = await progress.model();
      await writeWhole(
        this.#path,
        [saveModel({ ...model, state: { ...model.state, fromHash: this.#fromHash } })],
        signal,
      );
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
