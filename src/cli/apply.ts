import { counted } from '../core/units.ts';
import { sum } from '../core/arrays.ts';
import type { Aligned } from '../corpus/align.ts';
import { documentLengths } from '../corpus/counts.ts';
import { BACKEND_OPTIONS } from '../engine/open.ts';
import type { LoadOptions } from '../formats/model-file/index.ts';
import { evidenceOfEach } from '../models/evidence.ts';
import { checkInferOptions } from '../models/infer.ts';
import type { InferOptions, Model } from '../models/model-types.ts';
import type { Project } from '../project/project.ts';
import { TEXT_OPTIONS } from '../text/options.ts';
import type { Job } from './job.ts';
import { percent, type Terminal } from './terminal.ts';

export const INFER_OPTIONS = { ...BACKEND_OPTIONS, backend: { ...BACKEND_OPTIONS.backend, default: 'wasm' } };
export const LOAD_OPTIONS = { tokenizer: TEXT_OPTIONS.tokenizer };

export interface Prepared {
  readonly model: Model;
  readonly options: InferOptions;
  readonly loading: LoadOptions;
}

/** What `infer` and `evaluate` do before any work: check the options, open the model and find the input. */
export async function prepare(job: Job, modelPath: string, paths: string[]): Promise<Prepared> {
  const options = { ...(await job.options<InferOptions>(INFER_OPTIONS)), signal: job.signal };
  checkInferOptions('infer', options);
  const loading = await job.options<LoadOptions>(LOAD_OPTIONS);
  const model = await job.model(modelPath, loading);
  await job.find(paths);
  return { model, options, loading };
}

/** A project on the input, with this model as its fit. Other input than the model's own is refused. */
export async function adoptInput(job: Job, from: Model, text: LoadOptions): Promise<Project> {
  const project = await job.project({ text, fit: { from } });
  const { training } = await project.adopt({ signal: job.signal });
  job.terminal.note(...training.notes.slice(from.training.notes.length));
  return project;
}

/** Counts what a model could not use of its input. */
export class Coverage {
  #known = 0;
  #unknown = 0;
  #blank = 0;
  #weak = 0;
  #unit = 'document';

  add({ corpus, unknownTokens }: Aligned): this {
    const lengths = documentLengths(corpus);
    this.#known += sum(lengths);
    this.#unknown += sum(unknownTokens);
    this.#blank += lengths.filter((tokens) => tokens === 0).length;
    this.#weak += evidenceOfEach(lengths, unknownTokens).filter(
      (status) => status === 'few_known_words',
    ).length;
    if (corpus.passages) this.#unit = 'passage';
    return this;
  }

  tell(terminal: Terminal): void {
    const share = percent(this.#unknown / (this.#known + this.#unknown));
    if (this.#unknown > 0)
      terminal.note(
        `Left out ${counted(this.#unknown, 'token')} (${share}) of words that the model does not know.`,
      );
    if (this.#blank > 0)
      terminal.note(`${counted(this.#blank, this.#unit)} had no word that the model knows.`);
    if (this.#weak > 0)
      terminal.note(
        `${counted(this.#weak, this.#unit)} had too few words that the model knows to tell the topics (status few_known_words), as happens in another language or subject.`,
      );
  }
}
