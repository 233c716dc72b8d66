import type { Corpus } from '../corpus/corpus.ts';
import { fitLda, fitPlsa, type Model, type ModelKind } from '../models/index.ts';
import type { AnyOptions } from '../models/settings.ts';

/** What `--model` chooses from. */
export const FITTERS: Partial<Record<ModelKind, (corpus: Corpus, options: AnyOptions) => Promise<Model>>> = {
  lda: fitLda,
  plsa: fitPlsa,
};
