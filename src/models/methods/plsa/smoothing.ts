import type { Workspace } from '../../../engine/workspace.ts';
import type { Run } from '../../run.ts';

/** Tokens that are added to the expected counts, so that no probability is 0. */
export type Smoothing = {
  /** Added to each document, and shared evenly among its topics. */
  readonly document: number;
  /** Added to each word of each topic. */
  readonly word: number;
};

const DOCUMENT_TOKENS = 2;
const WORD_TOKENS = 0.005;
/** The most that is added to a topic, as a share of a mean topic's tokens. More would starve the weaker topics. */
const MAX_TOPIC_SHARE = 0.05;

/** The smoothing that a fit begins with. */
export function usualSmoothing({ engine, matrix, data }: Workspace): Smoothing {
  // Counts may be weights under 1, such as tf-idf.
  const tokenWeight = Math.min(data.tokens / matrix.nonZeros, 1);
  const entryTokens = data.tokens / engine.topics / matrix.words;
  return {
    document: DOCUMENT_TOKENS * tokenWeight,
    word: Math.min(WORD_TOKENS * tokenWeight, MAX_TOPIC_SHARE * entryTokens),
  };
}

/**
 * Sets the workspace's priors. The words' prior takes part in every M-step. The documents' is added only to the
 * result, because inside tempered EM it draws short documents, and then all the topics, to the corpus's mean.
 */
export function smooth(run: Run, space: Workspace, smoothing: Smoothing): void {
  const { alpha, eta } = space.priors;
  space.setPriors({
    alpha: alpha.map(() => smoothing.document / alpha.length),
    eta: eta.map(() => smoothing.word),
  });
  run.settings.smoothing = smoothing;
}
