import type { Workspace } from '../../../engine/workspace.ts';

/** Tokens that are added to the expected counts, so that no probability is 0. */
export interface Smoothing {
  /** Added to each document, and shared evenly among its topics. */
  readonly document: number;
  /** Added to each word of each topic. */
  readonly word: number;
}

const DOCUMENT_TOKENS = 2;
const WORD_TOKENS = 0.005;
/** The most that is added to a topic, as a share of a mean topic's tokens. More would starve the weaker topics. */
const MAX_TOPIC_SHARE = 0.05;

/**
 * Gives the workspace priors that smooth it. The words' prior takes part in every M-step. The documents' is added only
 * to the result, because inside tempered EM it draws short documents, and then all the topics, to the corpus's mean.
 */
export function smooth(space: Workspace): Smoothing {
  const { engine, matrix, data, priors } = space;
  // Counts may be weights under 1, such as tf-idf.
  const tokenWeight = Math.min(data.tokens / matrix.nonZeros, 1);
  const entryTokens = data.tokens / engine.topics / matrix.words;
  const document = DOCUMENT_TOKENS * tokenWeight;
  const word = Math.min(WORD_TOKENS * tokenWeight, MAX_TOPIC_SHARE * entryTokens);
  space.setPriors({
    alpha: priors.alpha.map(() => document / engine.topics),
    eta: priors.eta.map(() => word),
  });
  return { document, word };
}
