import { invalidOption } from '../core/checks.ts';
import { WebtopicsError } from '../core/errors.ts';
import type { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { checkModel } from '../models/estimates.ts';
import type { Inference, ModelData } from '../models/model-types.ts';
import { openTextShares, type TextShares } from './text-shares.ts';

export interface PairedTexts {
  /** The model, with a row of `docTopic` for each of the corpus's documents. */
  readonly model: ModelData;
  readonly corpus: Corpus;
  readonly shares: TextShares;
}

const NO_COLUMNS = {};

/** For analyses that need the model as well as the shares. `documents` is its own corpus, or the result of its `infer`. */
export async function pairTexts(
  model: ModelData,
  documents: Corpus | Inference,
  pacer: Pacer,
): Promise<PairedTexts> {
  checkModel('model', model);
  const inference = documents && 'knownTokens' in documents ? documents : undefined;
  const given = inference?.corpus ?? (documents as Corpus);
  if (!given?.ids) throw invalidOption('corpus', 'a corpus, or the result of model.infer', documents);
  if (inference && inference.docTopic.length !== given.ids.length * model.topics)
    throw new WebtopicsError('invalid-option', 'The inference is by a model with another number of topics.');
  const corpus = given.metadata ? given : { ...given, metadata: given.ids.map(() => NO_COLUMNS) };
  const rows = inference && { docTopic: inference.docTopic, documentLengths: inference.knownTokens };
  return {
    model: { ...model, ...rows },
    corpus,
    shares: await openTextShares(inference ?? model, corpus, pacer),
  };
}
