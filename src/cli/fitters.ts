import type { Corpus } from '../corpus/corpus.ts';
import { fitLda, fitPlsa, fitRatm, type Model, type ModelKind } from '../models/index.ts';
import type { AnyOptions } from '../models/settings.ts';

/** What `--model` chooses from. */
export const FITTERS: Record<ModelKind, (corpus: Corpus, options: AnyOptions) => Promise<Model>> = {
  lda: fitLda,
  plsa: fitPlsa,
  ratm: fitRatm,
};
