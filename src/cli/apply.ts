import { sum } from '../core/arrays.ts';
import { WebtopicsError } from '../core/errors.ts';
import { type Aligned, alignCorpus } from '../corpus/align.ts';
import { documentLengths } from '../corpus/counts.ts';
import type { LoadOptions } from '../formats/model-file/index.ts';
import type { Source } from '../formats/write/index.ts';
import { checkInferOptions } from '../models/infer.ts';
import type { InferOptions, Model } from '../models/model-types.ts';
import { encodeTexts } from '../text/index.ts';
import type { Job } from './job.ts';
import { INFERRING, LOADING } from './option-tables.ts';
import { count, percent } from './terminal.ts';

export interface Prepared {
  readonly model: Model;
  readonly options: InferOptions;
  readonly loading: LoadOptions;
}

/** What `infer` and `evaluate` do before any work: check the options, open the model and find the input. */
export async function prepare(job: Job, modelPath: string, paths: string[]): Promise<Prepared> {
  const options = { ...(await job.options<InferOptions>(INFERRING)), signal: job.signal };
  checkInferOptions('infer', options);
  const loading = await job.options<LoadOptions>(LOADING);
  const model = await job.model(modelPath, loading);
  await job.find(paths);
  return { model, options, loading };
}

/** Reads the input over the model's vocabulary. `passages` cuts texts as the training texts were cut. */
export async function encode(
  job: Job,
  { model, loading }: Prepared,
  passages: boolean,
): Promise<Aligned & { source?: Source }> {
  const input = await job.read();
  const [aligned, source] =
    input.kind === 'texts'
      ? await job.consume(input, (rows) =>
          encodeTexts(rows, model, { ...loading, passages, signal: job.signal }),
        )
      : [alignCorpus(input.corpus, model.vocabulary)];
  const lengths = documentLengths(aligned.corpus);
  if (lengths.length === 0)
    throw new WebtopicsError('empty-corpus', 'The input has no documents. Give at least one.');
  const unknown = sum(aligned.unknownTokens);
  if (unknown > 0) {
    const share = percent(unknown / (sum(lengths) + unknown));
    job.terminal.note(
      `Left out ${count(unknown, 'token')} (${share}) of words that the model does not know.`,
    );
  }
  const blank = lengths.filter((tokens) => tokens === 0).length;
  const unit = aligned.corpus.passages ? 'passage' : 'document';
  if (blank > 0) job.terminal.note(`${count(blank, unit)} had no word that the model knows.`);
  return { ...aligned, source };
}
